"""Reads a child's spelling as the words in which harm is told: "he hits me wen hes drunck"."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from documents.words import WORD, fold
from scoring.text.lexicon import load_lexicon, load_rare_words
from scoring.text.sentences import REMEMBERED_SENTENCES
from scoring.text.sounds import sound_of
from scoring.text.spelling import Speller

REMEMBERED_WORDS = 8192
LONG_WORD = 6  # letters; from here a word may be two edits out
RANK_COST = 0.25  # of an edit, for each tenfold fall in frequency

# Too short to search for, or words in their own right.
_USUAL_SLIPS = dict(
    pair.split(":")
    for pair in """
    mi:my mie:my u:you ur:your wen:when wiv:with wif:with woz:was wos:was wuz:was sed:said sez:says ses:says
    cos:because coz:because cuz:because bc:because thay:they dey:they hiz:his iz:is hav:have wot:what
    wat:what nite:night skool:school ppl:people pics:pictures dint:didn't mumy:mummy dady:daddy
    """.split()
)
_LETTERS = re.compile(r"[a-z]{3,19}")


class Mender:
    def __init__(self, commonest_first: Sequence[str]) -> None:
        self._rank = {word: rank for rank, word in enumerate(commonest_first, 1)}
        self._speller = Speller(commonest_first)
        self._mend_word = lru_cache(REMEMBERED_WORDS)(self._likeliest)
        self._mend_text = lru_cache(REMEMBERED_SENTENCES)(self._mended)

    def mend(self, text: str) -> str:
        """Folded. A text with no slip keeps its letters, so the encoder remembers it from the judge."""
        return self._mend_text(text)

    def _mended(self, text: str) -> str:
        return WORD.sub(lambda word: self._mend_word(word[0]), fold(text))

    def _likeliest(self, word: str) -> str:
        if word in _USUAL_SLIPS:
            return _USUAL_SLIPS[word]
        is_known = word in self._rank or word in load_lexicon() or word in load_rare_words()
        if is_known or not _LETTERS.fullmatch(word):
            return word
        near = self._speller.near(word, 1 + (len(word) >= LONG_WORD), same_initial=True)
        alike = [other for other in self._speller.sounding_like(word) if OSA.distance(word, other) <= 3]
        candidates = sorted({*alike, *(other for other, _ in near)})
        return min(candidates, key=lambda other: self._cost(word, other), default=word)

    def _cost(self, word: str, other: str) -> float:
        edits = OSA.distance(word, other) + OSA.distance(sound_of(word), sound_of(other))
        return edits + RANK_COST * len(str(self._rank[other]))
