"""Tells English, however misspelt, from other languages and from keyboard mashing."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from scoring.text.function_words import FUNCTION_WORDS, word_set
from scoring.text.lexicon import load_foreign_words, load_lexicon

WordKind = Literal["english", "foreign", "mashed", "unknown"]

MASHED_LETTER_COST = 4.0  # nats a letter; misspellings cost about 3, random keys about 5
SAYABLE_VOWEL_SHARE = 0.4  # Swahili, say, is spelt unlike English but is rich in vowels
LONGEST_WORD = 24  # letters; one token longer than this counts as several words
HELD_KEYS = 4
LETTERS_A_WORD = 6
IDEOGRAPHS_A_WORD = 2

_KEYBOARD_ROW = re.compile(r"qwer|asdf|sdfg|dfgh|fghj|ghjk|hjkl|zxcv|xcvb|cvbn|vbnm|uiop|tyui|abcd")
_SHORT_WORDS = word_set("go oh hi mr ms dr tv")


@dataclass(frozen=True)
class Makeup:
    """How many words of each kind a text has. Numbers are of no kind."""

    english: int = 0
    foreign: int = 0
    mashed: int = 0
    unknown: int = 0  # pronounceable: a name, a misspelling or a less common foreign word

    @property
    def total(self) -> int:
        return self.english + self.foreign + self.mashed + self.unknown


def makeup_of(folded_words: Sequence[str]) -> Makeup:
    counts: Counter[str] = Counter()
    for word in folded_words:
        if word.isalpha() or any(map(str.isalpha, word)):
            counts[word_kind(word)] += _weight(word)
    return Makeup(**counts)


def word_kind(word: str) -> WordKind:
    return _kind(word[: 2 * LONGEST_WORD])


@lru_cache(50_000)
def _kind(word: str) -> WordKind:
    lexicon = load_lexicon()
    if len(word) <= 2 and word.isascii():
        # Nearly any two letters are a word somewhere, and a weak speller's "mi" and "iz" are among them.
        return "english" if word in FUNCTION_WORDS or word in _SHORT_WORDS else "unknown"
    if all(part in lexicon for part in word.removesuffix("'s").split("-")):
        return "english"
    if not word.isascii() or word in load_foreign_words():
        return "foreign"
    # "Sooooo" and "grrrr" are sounds that children write on purpose.
    letters = re.sub(r"(.)\1{2,}", r"\1", re.sub(r"[^a-z]", "", word))
    can_be_said = sum(map(letters.count, "aeiou")) >= SAYABLE_VOWEL_SHARE * len(letters)
    is_mashed = _KEYBOARD_ROW.search(letters) or (
        not can_be_said and _letter_cost(letters) > MASHED_LETTER_COST
    )
    is_held_key = len(word) > LONGEST_WORD and len(set(word)) <= HELD_KEYS
    return "mashed" if is_mashed or is_held_key else "unknown"


def _weight(word: str) -> int:
    """Scripts without spaces, and mashing without them, pack many words' worth into one token."""
    if not word.isascii() and unicodedata.east_asian_width(word[0]) == "W":
        return max(1, len(word) // IDEOGRAPHS_A_WORD)
    return len(word) // LETTERS_A_WORD if len(word) > LONGEST_WORD else 1


def _letter_cost(letters: str) -> float:
    """How surprising each letter is after the two before it, on average, to one who knows English words."""
    triples, pairs = _letter_counts()
    padded = f"  {letters} "
    costs = [
        -math.log((triples[padded[at : at + 3]] + 0.1) / (pairs[padded[at : at + 2]] + 20))
        for at in range(len(padded) - 2)
    ]
    return sum(costs) / len(costs)


@cache
def _letter_counts() -> tuple[Counter[str], Counter[str]]:
    known = (form for word, entry in load_lexicon().entries.items() for form in (word, *entry.forms[-1:]))
    text = "".join(f"  {word} " for word in (*known, *sorted(FUNCTION_WORDS)))
    triples = Counter(text[at : at + 3] for at in range(len(text) - 2))
    pairs: Counter[str] = Counter()
    for triple, count in triples.items():
        pairs[triple[:2]] += count
    return triples, pairs
