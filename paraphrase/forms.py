from functools import cached_property
from typing import Any

from django import forms

from accounts.fields import LineField, TextField, one_line
from accounts.revisions import RevisedForm
from classroom.models import MAX_TITLE_CHARS
from documents import count_words, fold
from paraphrase.exercises import MAX_SENTENCES, is_ratable, sentences_of
from paraphrase.models import Exercise
from scoring import MAX_PROMPT_CHARS, split_sentences, suggest_kept_terms

MAX_KEPT_TERMS_CHARS = 1_000
MOST_SUGGESTED_TERMS = 30


def passage_sentences(passage: str) -> list[str]:
    return list(dict.fromkeys(one_line(one.text) for one in split_sentences(passage[:MAX_PROMPT_CHARS])))


class TicksField(forms.MultipleChoiceField):
    """Its choices change as the passage is typed, so a tick that the passage has lost is no error."""

    def clean(self, value: Any) -> list[str]:
        return value


class ExerciseForm(RevisedForm):
    title = LineField(max_length=MAX_TITLE_CHARS, help_text="Pupils see this in their list of work.")
    passage = TextField(
        required=False,
        rows=7,
        max_length=MAX_PROMPT_CHARS,
        help_text="Paste a text, then tick its sentences.",
    )
    ticked = TicksField(label="Sentences to practise", required=False)
    typed = TextField(label="Your own sentences", required=False, rows=3, help_text="One a line.")
    kept_terms = LineField(
        label="Terms that may stay as they are",
        required=False,
        max_length=MAX_KEPT_TERMS_CHARS,
        help_text="With commas between, such as: photosynthesis, carbon dioxide",
    )

    def __init__(self, data: Any, exercise: Exercise | None = None) -> None:
        super().__init__(data)
        if exercise:
            practised = [sentence.text for sentence in sentences_of(exercise.pk)]
            offered = passage_sentences(exercise.passage)
            self.initial = {
                "title": exercise.title,
                "passage": exercise.passage,
                "ticked": [text for text in practised if text in offered],
                "typed": "\n".join(text for text in practised if text not in offered),
                "kept_terms": ", ".join(exercise.kept_terms),
            }

    @cached_property
    def ticks(self) -> list[tuple[str, bool]]:
        ticked = set(self["ticked"].value() or ())
        return [(text, text in ticked) for text in passage_sentences(self["passage"].value() or "")]

    @property
    def sentences(self) -> list[str]:
        typed = [one_line(line) for line in (self["typed"].value() or "").splitlines() if count_words(line)]
        return [text for text, is_ticked in self.ticks if is_ticked] + typed

    @property
    def suggested_terms(self) -> list[str]:
        """Those of the sentences so far that are not kept yet. The form need not be valid."""
        kept = {fold(term) for term in (self["kept_terms"].value() or "").split(",")}
        terms: dict[str, str] = {}
        for sentence in filter(is_ratable, self.sentences[:MAX_SENTENCES]):
            for term in suggest_kept_terms(sentence):
                terms.setdefault(fold(term), term)
        return [term for folded, term in terms.items() if folded not in kept][:MOST_SUGGESTED_TERMS]

    def content(self) -> dict[str, Any]:
        """The arguments of `create_exercise` and `edit_exercise`."""
        data = self.cleaned_data
        return {
            "title": data["title"],
            "passage": data["passage"],
            "sentences": self.sentences,
            "kept_terms": [term.strip() for term in data["kept_terms"].split(",") if count_words(term)],
        }
