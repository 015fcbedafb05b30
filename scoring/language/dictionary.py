"""Which spellings are English, how common and how said, and the forms of each word."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from scoring.text.lexicon import read_word_list

HINT_DATA = Path(__file__).parent / "data"
DICTIONARY_FILE = HINT_DATA / "dictionary.tsv.gz"
INFLECTIONS_FILE = HINT_DATA / "inflections.tsv.gz"

Form = Literal["base", "past", "participle", "ing", "s", "singular", "plural", "plain", "more", "most"]
FORMS: dict[str, tuple[Form, ...]] = {
    "verb": ("base", "past", "participle", "ing", "s"),
    "noun": ("singular", "plural"),
    "adj": ("plain", "more", "most"),
}


@dataclass(frozen=True, slots=True)
class Word:
    written: str  # with its capital, if it always has one
    variety: str  # "british", "american", or "" where both write it so
    zipf: float
    sounds: tuple[str, ...]  # none for a word that is accepted but never suggested


class Dictionary:
    def __init__(self) -> None:
        self.words: dict[str, Word] = {}
        for line in read_word_list(DICTIONARY_FILE):
            written, variety, zipf, sounds = line.split("\t")
            self.words[written.lower()] = Word(written, variety, float(zipf), tuple(sounds.split()))
        self._rows: dict[str, list[str]] = defaultdict(list)
        for line in read_word_list(INFLECTIONS_FILE):
            for spelling in dict.fromkeys(line.split()[1:]):
                self._rows[spelling].append(line)

    def __contains__(self, word: str) -> bool:
        return word in self.words

    def zipf(self, word: str) -> float:
        return self.words[word].zipf if word in self.words else 0.0

    def forms_of(self, word: str, kind: str) -> dict[Form, list[str]]:
        """Every form of the commonest verb, noun or adjective that is written so, or nothing."""
        for line in self._rows.get(word, ()):
            row_kind, *slots = line.split("\t")
            if row_kind == kind:
                return {form: slot.split() for form, slot in zip(FORMS[kind], slots, strict=True)}
        return {}

    def is_form(self, word: str, form: Form) -> bool:
        return word in self.forms_of(word, _KINDS[form]).get(form, ())

    def inflect(self, word: str, form: Form) -> str:
        """`inflect("went", "participle")` is "gone". Empty when the word has no such form."""
        return next(iter(self.forms_of(word, _KINDS[form]).get(form, ())), "")


_KINDS = {form: kind for kind, forms in FORMS.items() for form in forms}


@cache
def load_dictionary() -> Dictionary:
    return Dictionary()
