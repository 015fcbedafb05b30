"""Points that a rule settles better than meaning does: given words, a quotation, two views."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from documents.words import count_words, fold, words
from scoring.relevance.point_cues import OWN_VIEW, whole_words
from scoring.relevance.point_demands import given_words
from scoring.relevance.results import PointResult, Prompt
from scoring.relevance.task.stock_words import STOCK_WORDS
from scoring.text.encoder import load_encoder
from scoring.text.forms import word_forms
from scoring.text.function_words import content_words

SAME_WORDS = 88  # of 100 letters: spelling slips, and no changed word of any length
NEARLY_THE_WORDS = 82
FRAME_WORDS = 8  # a title and a name may come before an opening, and "The end" after an ending
CITED_WORDS = 4  # in a row from the passage
CLEAR_LEAD = 0.04  # in cosine: a side is plainly nearer to one view than to the other
MIN_SIDE_WORDS = 2  # content words of the pupil's own, so that restating a view is not discussing it

_WANTS_QUOTATION = re.compile(r"\bquot(?:e|es|ing|ations?)\b")
_WANTS_ANALYSIS = re.compile(r"analy[sz]|explain|comment|discuss|explore")
_QUOTED = re.compile(r"\"[^\"]*\w[^\"]*\"|(?<!\w)'\w(?:[^']|(?<=\w)'(?=\w))*'(?!\w)")
_CITES = whole_words(r"says?|said|quot\w+|writes|calls?|the (?:words?|line|phrase)|described as")
_INTERPRETS = whole_words(
    r"show\w*|suggest\w*|mean\w*|impl\w+|tells? us|makes?|words?|verbs?|adjectives?|metaphor|simile|imagery"
    r"|alliteration|emphasi\w+|reveal\w*|convey\w*|because|which|highlight\w*|connot\w+|present\w*|like|as if"
)
_IS_VIEW = re.compile(
    r"\b(?:one|other|first|second|opposite|opposing) (?:view|side)\b|\bthe (?:view|case|arguments?) (?:that"
    r"|for|against)\b|\bwhy (?:some|others?)\b"
)
_TURN = whole_words(
    r"other (?:hand|side|people|view|group)|others|however|in contrast|by contrast|on the contrary|conversely"
    r"|opponents|critics|nevertheless|whereas|flip side|^(?:but|yet)|those (?:who|against)"
)
_OWN_VIEW = whole_words(rf"{OWN_VIEW}|in conclusion|to conclude|to sum up|this essay|i will")

Said = Sequence[tuple[int, str]]  # sentences, each after its index in the essay


def settle(points: Sequence[str], prompt: Prompt, everything: Said, usable: Said) -> dict[int, PointResult]:
    """By the point's index. Given words are looked for in `everything`: copying them is what was asked."""
    settled = {}
    for at, point in enumerate(points):
        if given := given_words(fold(point)):
            settled[at] = _given_words(point, *given[0], everything)
        elif _WANTS_QUOTATION.search(fold(point)):
            settled[at] = _quotation(point, prompt, everything)
    views = [at for at, point in enumerate(points) if _IS_VIEW.search(fold(point))]
    if len(views) == 2:
        settled |= zip(views, _two_views([points[at] for at in views], prompt, usable), strict=True)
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


def _two_views(points: Sequence[str], prompt: Prompt, sentences: Said) -> list[PointResult]:
    """Meaning hardly tells for from against, so the evidence of two views is a turn between two arguments."""
    given = {form for word in {*content_words(prompt.text), *STOCK_WORDS} for form in word_forms(word)}
    body: list[tuple[int, str]] = []
    turned, is_turning = [], False  # "On the other hand, there are drawbacks." turns the sentence after it
    for at, text in sentences:
        is_turning |= bool(_TURN.search(fold(text)))
        if len(set(content_words(text)) - given) >= MIN_SIDE_WORDS and not _OWN_VIEW.search(fold(text)):
            body.append((at, text))
            turned.append(is_turning)
            is_turning = False
    if not body:
        return [PointResult(point, None, doubtful=True) for point in points]
    encode = load_encoder().encode
    fits = (
        encode([text for _, text in body]) @ encode([point.partition(": ")[2] or point for point in points]).T
    )
    lead = fits[:, 0] - fits[:, 1]
    first_argument = 1 if body[0][0] == sentences[0][0] else 0  # an opening sentence only introduces
    turns = [place for place in range(first_argument + 1, len(body)) if turned[place]]
    if not turns:
        return _one_side(points, body[first_argument:] or body, fits[first_argument:], sentences)
    turn = min(turns, key=lambda place: abs(place - len(body) / 2))
    sides = [np.arange(first_argument, turn), np.arange(turn, len(body))]
    if lead[sides[1]].mean() - lead[sides[0]].mean() > CLEAR_LEAD:
        sides.reverse()
    return [
        PointResult(point, body[side[(fits[side, view] - 0.02 * side).argmax()]][0])
        for view, (point, side) in enumerate(zip(points, sides, strict=True))
    ]


def _one_side(points: Sequence[str], body: Said, fits: np.ndarray, sentences: Said) -> list[PointResult]:
    results = [PointResult(point, None, doubtful=True) for point in points]
    lead = float((fits[:, 0] - fits[:, 1]).mean()) if len(fits) else 0.0
    if abs(lead) > CLEAR_LEAD:
        view = int(lead < 0)
        never_turns = not any(_TURN.search(fold(text)) or " but " in fold(text) for _, text in sentences)
        results[view] = PointResult(points[view], body[int(fits[:, view].argmax())][0])
        results[1 - view] = PointResult(points[1 - view], None, doubtful=not never_turns)
    return results
