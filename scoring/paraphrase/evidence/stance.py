"""Answers that are no attempt at the sentence: an opinion, a plea for help, garbage, another language."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from scoring.paraphrase.evidence.reading import Reading
from scoring.paraphrase.evidence.tokens import Token
from scoring.text.function_words import word_set
from scoring.text.language import word_kind

Unreadable = Literal["", "empty", "garbage", "other_language"]

ENGLISH_SHARE = 0.5  # of the words; the worst speller in the corpus stays above it once respelt
STUTTER_SHARE = 0.25
VARIETY = 0.4  # different words for each word, in a short text; "cat cat cat" has less

_STRESSED = word_set("very really so super long many far much way")
_FEELING = re.compile(
    r"\b(?:i|we) (?:(?:do|did|would|really|not|just|also|so|never|always|kind|of|kinda) )*"
    r"(?:like|liked|love|loved|hate|hated|prefer|wish|want|hope|enjoy|agree|disagree|feel|care|think|bet)\b"
    r"|\bmy (?:favou?rite|opinion)\b"
    r"|\b(?:scares?|bores?|annoys?) me\b|\bi am (?:so )?(?:scared|afraid|glad)\b"
)
_JUDGING = word_set("""
    cool cute boring bored awesome amazing gross disgusting yummy delicious tasty weird creepy scary fun
    funny stupid dumb silly best worst interesting beautiful pretty ugly annoying favorite favourite nice
    unfair fair should lame overrated crazy sad great terrible horrible lucky yuck wow
""")
_ONESELF = word_set("i me my mine")
_STUCK = re.compile(
    r"\bi (?:do|did|can) not (?:really )?(?:know|no|understand|get (?:it|this)|do (?:it|this))\b"
    r"|\b(?:dunno|no idea|help me|too hard|what does (?:it|this) mean)\b"
)


def unreadable(attempt: Sequence[Token], corrected: Sequence[Token], source: Sequence[Token]) -> Unreadable:
    known = {token.text for token in source}
    written = [token.text for token in corrected if token.is_word]
    if not written:
        return "empty"
    lettered = [token for token in attempt if any(map(str.isalpha, token.text))]
    read_as = {token.start: token.text for token in corrected}
    kinds = ["english" if read_as.get(token.start) in known else word_kind(token.text) for token in lettered]
    english, foreign, mashed = (kinds.count(kind) for kind in ("english", "foreign", "mashed"))
    respelt = sum(word in known or word_kind(word) == "english" for word in written)
    is_other_script = (
        any(not token.text.isascii() and len(token.text) > 3 for token in lettered) and not english
    )
    if foreign > mashed and (is_other_script or (foreign >= 2 and english <= ENGLISH_SHARE * len(kinds))):
        return "other_language"
    if (
        respelt < ENGLISH_SHARE * len(written)
        or mashed > english
        or (not english and len(kinds) < 4 and not known.intersection(written))
        or len(set(written)) < VARIETY * min(len(written), 2 * len(known), 20)
        or _stutters(written) > _stutters([token.text for token in source]) + STUTTER_SHARE
    ):
        return "garbage"
    return ""


def _stutters(written: Sequence[str]) -> float:
    """The share of words that repeat the word before, other than for stress: "very very"."""
    repeats = sum(first == second and first not in _STRESSED for first, second in pairwise(written))
    return repeats / len(written) if repeats > 1 else 0.0


def opinion_strength(source: Reading, attempt: Reading) -> int:
    """2 for "I love...", 1 for a judging word such as "boring", 0 if the source has the like."""
    theirs = {word.text for word in source.words}
    if _FEELING.search(_joined(attempt)) and not theirs & {"i", "we", "my", "me", "our", "us"}:
        return 2
    return int(any(word.text in _JUDGING for word in attempt.words) and not theirs & _JUDGING)


def is_personal(source: Reading, attempt: Reading) -> bool:
    """The attempt brings in its writer or a judgement ("the coolest"), and the source has neither."""

    def speaks_up(text: Reading) -> bool:
        return any(word.text in _ONESELF or word.stems & _JUDGING for word in text.words)

    return speaks_up(attempt) and not speaks_up(source)


def is_stuck(source: Reading, attempt: Reading) -> bool:
    return bool(_STUCK.search(_joined(attempt))) and not _STUCK.search(_joined(source))


def _joined(text: Reading) -> str:
    return " ".join(word.text for word in text.words)
