"""Points that a rule settles better than meaning does: given words, a quotation, two views."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from documents.words import count_words, fold, words
from scoring.relevance.point_cues import whole_words
from scoring.relevance.point_demands import given_words
from scoring.relevance.point_views import Said, is_view, two_views
from scoring.relevance.results import PointResult, Prompt

SAME_WORDS = 88  # of 100 letters: spelling slips, and no changed word of any length
NEARLY_THE_WORDS = 82
FRAME_WORDS = 8  # a title and a name may come before an opening, and "The end" after an ending
CITED_WORDS = 4  # in a row from the passage

_WANTS_QUOTATION = re.compile(r"\bquot(?:e|es|ing|ations?)\b")
_WANTS_ANALYSIS = re.compile(r"analy[sz]|explain|comment|discuss|explore")
_QUOTED = re.compile(r"\"[^\"]*\w[^\"]*\"|(?<!\w)'\w(?:[^']|(?<=\w)'(?=\w))*'(?!\w)")
_CITES = whole_words(r"says?|said|quot\w+|writes|calls?|the (?:words?|line|phrase)|described as")
_INTERPRETS = whole_words(
    r"show\w*|suggest\w*|mean\w*|impl\w+|tells? us|makes?|words?|verbs?|adjectives?|metaphor|simile|imagery"
    r"|alliteration|emphasi\w+|reveal\w*|convey\w*|because|which|highlight\w*|connot\w+|present\w*|like|as if"
)


def settle(points: Sequence[str], prompt: Prompt, everything: Said, usable: Said) -> dict[int, PointResult]:
    """By the point's index. Given words are looked for in `everything`: copying them is what was asked."""
    settled = {}
    for at, point in enumerate(points):
        if given := given_words(fold(point)):
            settled[at] = _given_words(point, *given[0], everything)
        elif _WANTS_QUOTATION.search(fold(point)):
            settled[at] = _quotation(point, prompt, everything)
    views = [at for at, point in enumerate(points) if is_view(point)]
    if len(views) == 2:
        settled |= zip(views, two_views([points[at] for at in views], prompt, usable), strict=True)
    return settled


def _given_words(point: str, is_ending: bool, wording: str, sentences: Said) -> PointResult:
    wanted = words(wording)
    written = [(at, word) for at, text in sentences for word in words(text)]
    last_start = max(len(written) - len(wanted), 0)
    likeness = [
        fuzz.ratio(" ".join(wanted), " ".join(word for _, word in written[start : start + len(wanted)]))
        for start in range(last_start + 1)
    ]
    lengths = {at: count_words(text) for at, text in sentences}

    def is_in_place(start: int) -> bool:
        inside = {at for at, _ in written[start : start + len(wanted)]}
        outside = written[start + len(wanted) :] if is_ending else written[:start]
        is_frame = all(at not in inside and lengths[at] <= FRAME_WORDS / 2 for at, _ in outside)
        return is_frame and len(outside) <= FRAME_WORDS

    starts = range(last_start + 1)
    edge = starts[-FRAME_WORDS - 1 :] if is_ending else starts[: FRAME_WORDS + 1]
    for start in edge:
        if likeness[start] >= SAME_WORDS and is_in_place(start):
            return PointResult(point, written[start][0])
    near_edge = starts[-3 * FRAME_WORDS :] if is_ending else starts[: 3 * FRAME_WORDS]
    return PointResult(point, None, doubtful=max(likeness[start] for start in near_edge) >= NEARLY_THE_WORDS)


def _quotation(point: str, prompt: Prompt, sentences: Said) -> PointResult:
    """A title that the prompt names is no quotation. Words cited without their marks may be one."""
    named, doubtful = " ".join(words(prompt.text)), False
    needs_analysis = bool(_WANTS_ANALYSIS.search(fold(point)))
    texts = [fold(text) for _, text in sentences]
    for place, (at, _) in enumerate(sentences):
        nearby = " ".join(texts[place : place + 2])  # a full stop inside the marks ends a sentence
        opened = [found[0] for found in _QUOTED.finditer(nearby) if found.start() < len(texts[place])]
        if any(" ".join(words(quoted)) not in named for quoted in opened):
            if not needs_analysis or _INTERPRETS.search(_QUOTED.sub("", " ".join(texts[place : place + 3]))):
                return PointResult(point, at)
            doubtful = True
        doubtful |= bool(_CITES.search(texts[place])) or _shares_a_phrase(texts[place], prompt.passage)
    return PointResult(point, None, doubtful)


def _shares_a_phrase(sentence: str, passage: str) -> bool:
    tokens, source = words(sentence), _spaced(passage)
    runs = (" ".join(tokens[at : at + CITED_WORDS]) for at in range(len(tokens) - CITED_WORDS + 1))
    return any(f" {run} " in source for run in runs)


@lru_cache(16)
def _spaced(passage: str) -> str:
    return f" {' '.join(words(passage))} "
