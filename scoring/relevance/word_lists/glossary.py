"""What schools teach, topic by topic, with the words that a teacher would want. Imports no model library."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from documents.words import words
from scoring.text.lexicon import load_lexicon

DATA_DIR = Path(__file__).parent / "data"
GLOSSARY_FILES = sorted(DATA_DIR.glob("glossary/*.txt"))

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Name:
    phrases: tuple[Phrase, ...]  # all must be in the text
    is_ambiguous: bool


@dataclass(frozen=True)
class Topic:
    title: str
    subject: str
    names: tuple[Name, ...]
    terms: tuple[str, ...]  # best first

    @property
    def needs_naming(self) -> bool:
        """One king, poem or religion is near another in meaning, and has none of its words."""
        return self.title != self.title.lower()


class Mentions:
    """Finds phrases in a text, whatever their inflection."""

    def __init__(self, text: str) -> None:
        lexicon = load_lexicon()
        self._readings = [
            {word, word.removesuffix("'s"), word.removesuffix("s"), *lexicon.headwords_of(word)}
            for word in phrase_of(text)
        ]
        self._places: dict[str, list[int]] = {}
        for at, readings in enumerate(self._readings):
            for reading in readings:
                self._places.setdefault(reading, []).append(at)

    def of_phrase(self, phrase: Phrase) -> list[range]:
        return [
            range(start, start + len(phrase))
            for start in self._places.get(phrase[0], ())
            if start + len(phrase) <= len(self._readings)
            and all(word in self._readings[at] for at, word in enumerate(phrase, start))
        ]

    def of_name(self, name: Name) -> frozenset[int]:
        """The places of its words; empty unless each of its phrases is there."""
        found = [self.of_phrase(phrase) for phrase in name.phrases]
        return frozenset(at for places in found for at in places[0]) if all(found) else frozenset()

    def has(self, term: str) -> bool:
        return bool(self.of_phrase(phrase_of(term)))


def phrase_of(text: str) -> Phrase:
    return tuple(part for word in words(text) for part in word.split("-"))


@cache
def read_glossary() -> tuple[Topic, ...]:
    topics = []
    for path in GLOSSARY_FILES:
        for line in lines_of(path):
            title, names, terms = line.split(" | ")
            topics.append(Topic(title, path.stem, tuple(map(_name, names.split())), terms_of(terms)))
    return tuple(topics)


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]


def terms_of(listed: str) -> tuple[str, ...]:
    return tuple(term.replace("_", " ") for term in listed.split())


def is_unfit(term: str) -> bool:
    return any(map(_unfit().fullmatch, phrase_of(term)))


@cache
def _unfit() -> re.Pattern[str]:
    return re.compile("|".join(" ".join(lines_of(DATA_DIR / "unfit.txt")).replace("*", ".*").split()))


def _name(written: str) -> Name:
    return Name(tuple(map(phrase_of, written.split("+"))), written.endswith("?"))
