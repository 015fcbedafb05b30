"""An exercise as plain data, for the library."""

from collections.abc import Sequence

from django.db import transaction
from django.http import QueryDict

from accounts.fields import many_lines, one_line
from accounts.models import User
from classroom.errors import Refused
from classroom.library.content import Content, cleaned, lines_in, require_known, text_in
from classroom.models import LibraryItem
from documents import count_words
from paraphrase.exercises import MAX_SENTENCES, PARAPHRASE, edit_exercise, require_ratable, set_model_answer
from paraphrase.forms import ExerciseForm
from paraphrase.models import Exercise, Sentence


def to_data(items: Sequence[LibraryItem]) -> dict[int, Content]:
    contents: dict[int, Content] = {
        one.pk: {"title": one.title, "passage": one.passage, "kept_terms": one.kept_terms, "sentences": []}
        for one in Exercise.objects.filter(pk__in=[item.pk for item in items])
    }
    for sentence in Sentence.objects.filter(exercise__in=contents, is_retired=False):
        entry = {"text": sentence.text, "model_answer": sentence.model_answer}
        contents[sentence.exercise_id]["sentences"].append(entry)
    return contents


def from_data(owner: User, content: Content) -> Exercise:
    return store(Exercise(kind=PARAPHRASE, owner=owner), content)


@transaction.atomic
def store(exercise: Exercise, content: Content) -> Exercise:
    require_known(content, ("title", "passage", "kept_terms", "sentences"))
    typed = QueryDict(mutable=True)
    typed.update({name: text_in(content, name) for name in ("title", "passage")})
    typed["kept_terms"] = ",".join(lines_in(content, "kept_terms"))
    form = ExerciseForm(typed)
    cleaned(form)
    answers = _model_answers(content.get("sentences"))
    fields: Content = {**form.content(), "sentences": list(answers)}
    edit_exercise(exercise, **fields)
    for sentence in exercise.sentences.filter(is_retired=False):
        if answers[sentence.text] != sentence.model_answer:
            set_model_answer(sentence, answers[sentence.text])
    return exercise


def _model_answers(entries: object) -> dict[str, str]:
    """By sentence, in order."""
    if not isinstance(entries, list) or not 0 < len(entries) <= MAX_SENTENCES:
        raise Refused(f"sentences must be a list of 1 to {MAX_SENTENCES} sentences.")
    answers = {}
    for number, entry in enumerate(entries, 1):
        try:
            text, answer = _sentence(entry if isinstance(entry, dict) else {"text": entry})
        except Refused as refusal:
            raise Refused(f"sentence {number}: {refusal}") from refusal
        answers[text] = answer
    return answers


def _sentence(entry: Content) -> tuple[str, str]:
    require_known(entry, ("text", "model_answer"))
    text, answer = one_line(text_in(entry, "text")), many_lines(text_in(entry, "model_answer"))
    if not count_words(text):
        raise Refused("text has no words.")
    if answer and not count_words(answer):
        raise Refused("model_answer has no words.")
    require_ratable(text)
    require_ratable(answer or text)
    return text, answer
