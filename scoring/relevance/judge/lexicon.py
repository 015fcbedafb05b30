"""A small table of words, for comparing sentences word by word despite misspellings.

It is a copy of its own, not the site's word vectors: a setting can replace those, and the
calibrated models must keep seeing the numbers that they were trained on.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scoring.text.encoder import Vectors
from scoring.text.function_words import FUNCTION_WORDS, content_words
from scoring.text.sentences import REMEMBERED_SENTENCES
from scoring.text.spelling import Speller

UNKNOWN_RARITY = 0.6  # an unknown word is as often a slip as a name or a technical term
STEM_LETTERS = 6
REMEMBERED_WORDS = 50_000

_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|ly|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"(.)\1+")


@dataclass(frozen=True)
class Term:
    stem: str
    row: int  # in the lexicon's vectors; the last row, all zeros, for an unknown word
    rarity: float  # inverse document frequency, from 0 to 1


class Lexicon:
    def __init__(self, words: Sequence[str], vectors: NDArray[np.int8], rarity: Vectors) -> None:
        """`words` run from the commonest to the rarest."""
        self._row_of = {word: row for row, word in enumerate(words)}
        self._rarity = rarity
        self._speller = Speller(words)
        rows = vectors.astype(np.float32)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
        self.vectors = np.vstack([rows, np.zeros_like(rows[:1])])
        self._term_of = lru_cache(REMEMBERED_WORDS)(self._look_up)
        self._terms_in = lru_cache(REMEMBERED_SENTENCES)(self._find_terms)

    def terms(self, text: str) -> tuple[Term, ...]:
        """The text's content words, once for each stem."""
        return self._terms_in(text)

    def _find_terms(self, text: str) -> tuple[Term, ...]:
        parts = (part for word in content_words(text) for part in word.split("-"))
        return tuple({term.stem: term for term in map(self._term_of, parts) if term}.values())

    def _look_up(self, word: str) -> Term | None:
        if word not in self._row_of and word not in FUNCTION_WORDS:
            word = self._speller.mend(word, same_initial=True)
        if word in FUNCTION_WORDS or len(word) < 2:
            return None
        stem = _DOUBLED.sub(r"\1", _ENDING.sub("", word))[:STEM_LETTERS]
        row = self._row_of.get(word)
        return Term(stem, -1, UNKNOWN_RARITY) if row is None else Term(stem, row, float(self._rarity[row]))
