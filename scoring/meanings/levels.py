"""Easier and fewer top words, for young and weak writers."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from documents.words import fold
from scoring.meanings.senses import LEVELS_FILE, built_table
from scoring.relevance.word_lists.glossary import phrase_of, read_glossary
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import load_lexicon

WordLevel = Literal["young", "learner", "any"]

# Steps of difficulty: 1 to 4 are about A1 to B2 of the Common European Framework, and 5 is beyond.
HARDEST_STEP = 5
_ZIPF_OF_STEP = (5.0, 4.5, 4.0, 3.5)  # for a word with no level, the least frequency at each step

# The most words, the step up to which all count as easy, and how many key terms stay however hard they are.
_LIMITS = {"young": (8, 2, 3), "learner": (12, 3, 4)}
KEY_AMONG = 6  # a key term is a subject's term among a list's first words


def easier_words(words: Sequence[str], level: WordLevel) -> tuple[str, ...]:
    """Takes a list that is best first, and keeps its order. A list that is short enough stays whole."""
    if level == "any":
        return tuple(words)
    most, hardest, most_key = _LIMITS[level]
    key = [word for word in words[:KEY_AMONG] if fold(word) in _subject_terms() and step_of(word) > 2]
    by_ease = sorted(words, key=lambda word: (word not in key[:most_key], max(step_of(word), hardest)))
    kept = set(by_ease[:most])
    return tuple(word for word in words if word in kept)


def step_of(term: str) -> int:
    """A phrase is a step harder than its hardest word."""
    steps = [_step_of_word(word) for word in phrase_of(term) if word not in FUNCTION_WORDS]
    return min(max(steps, default=1) + (len(steps) > 1), HARDEST_STEP)


def _step_of_word(word: str) -> int:
    lexicon, levels = load_lexicon(), built_table(LEVELS_FILE)
    if level := levels.get(word) or levels.get(lexicon.headword(word)):
        return int(level)
    entry = lexicon.entries.get(lexicon.headword(word))
    zipf = entry.zipf if entry else 0
    # Left out of a learners' list, so it is a step harder than its frequency says.
    return min(2 + sum(zipf < least for least in _ZIPF_OF_STEP), HARDEST_STEP)


@cache
def _subject_terms() -> frozenset[str]:
    return frozenset(
        fold(term) for topic in read_glossary() if topic.subject != "everyday" for term in topic.terms
    )
