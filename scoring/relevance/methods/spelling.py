"""Mends likely misspellings before a model reads a text. Pupils never see the result."""

from functools import cache, lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from documents.words import WORD, fold
from scoring.relevance.methods.word_table import load_word_table
from scoring.text.lexicon import load_lexicon

MENDED_LENGTHS = range(4, 20)  # a shorter word is one edit from too many others
TWO_EDITS_FROM = 7  # letters
COMMON_WORDS = 25_000  # a word this common is spelt right, and only such a word is a correction
REMEMBERED_WORDS = 50_000


def mend_spelling(text: str) -> str:
    """The folded text, with each unknown word replaced by the commonest of the nearest words."""
    return WORD.sub(lambda word: _mend(word[0]), fold(text))


@lru_cache(REMEMBERED_WORDS)
def _mend(word: str) -> str:
    is_known = word in load_lexicon() or load_word_table().rank.get(word, COMMON_WORDS) < COMMON_WORDS
    if is_known or len(word) not in MENDED_LENGTHS or not word.isalpha():
        return word
    edits = 2 if len(word) >= TWO_EDITS_FROM else 1
    nearest = extractOne(word, _corrections(), scorer=OSA.distance, score_cutoff=edits)
    return nearest[0] if nearest else word


@cache
def _corrections() -> list[str]:
    return [word for word in load_word_table().words[:COMMON_WORDS] if word in load_lexicon()]
