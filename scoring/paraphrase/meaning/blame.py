"""Which words to show a pupil as the change."""

from collections.abc import Sequence

import numpy as np

from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.reading import ARTICLES, Reading, Word
from scoring.paraphrase.meaning.comparison import Floats

BLAMED_WITHIN = 1.2  # log-odds under the word most to blame, for its neighbours to be marked too
LONGEST_PART = 10  # words

_SMALL_WORDS = ("DET", "ADP", "AUX", "PART", "PRON")
_LEANING = ARTICLES | {"my", "his", "her", "their", "its", "our", "your"}


def blamed_words(text: Reading, odds: Floats) -> tuple[Word, ...]:
    """The word most to blame, with the neighbours that share it. A lone "of" would tell a pupil nothing."""
    start = end = int(odds.argmax())
    least = min(odds[start] - BLAMED_WITHIN, 0.0)
    padded = np.append(odds, -np.inf)  # so that both ends of the text stop the search
    while end - start + 1 < min(LONGEST_PART, len(odds)):
        before, after = padded[start - 1], padded[end + 1]
        is_over = max(before, after) < least
        if is_over and any(word.parsed.pos_ not in _SMALL_WORDS for word in text.words[start : end + 1]):
            break
        if end + 1 < len(odds) and (after >= before or is_over):
            end += 1
        else:
            start -= 1
    if end > start and text.words[end].text in _LEANING:
        end -= 1
    return text.words[start : end + 1]


def clearest(change: Change, suspects: Sequence[Change], is_sure: bool) -> Change:
    """A word list's suspect names both words exactly, so it wins unless the model is sure of other words."""
    for suspect in suspects:
        if set(suspect.attempt) <= set(change.attempt):
            is_paired = set(suspect.source) <= set(change.source)
            return Change(suspect.kind, change.source, change.attempt) if is_paired else suspect
        if not is_sure:
            return suspect
    return change
