"""Whether both views of a debate are discussed.

Meaning hardly tells for from against, so the evidence of two views is a turn between two arguments.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from documents.words import fold
from scoring.relevance.point_cues import ANNOUNCES, OWN_VIEW, whole_words
from scoring.relevance.point_demands import BOTH_VIEWS
from scoring.relevance.results import PointResult, Prompt
from scoring.relevance.task.reading import stock_stems, word_table
from scoring.text.encoder import load_encoder

CLEAR_SHIFT = 0.05  # in cosine: one side is plainly nearer to a view than the other side is
UNCLEAR_LEAD = (-0.08, 0.3)  # of the first view over the second; lopsided, since the first names the subject
MIN_OWN_WORDS = 2  # so that restating a view is not discussing it
INTRODUCTION_SHARE = 0.35  # of the sentences, at most
LATER_COST = 0.04  # in cosine for each sentence: a side's first sentence usually states it
SOFT, FIRM = 1, 2  # turns: a mere "however", and "on the other hand"

Said = Sequence[tuple[int, str]]  # sentences, each after its index in the essay

_IS_VIEW = re.compile(
    r"\b(?:one|other|first|second|opposite|opposing) (?:view|side)\b|\bwhy (?:some|others?)\b"
    r"|\b(?:view|case|arguments?|reasons) (?:that|for|against|in favour)\b(?! (?:it|this|your))"
)
_NAMES_BOTH = whole_words(
    r"(?:some|many)\b.*\b(?:others?|whether)|both (?:\w+ ){0,2}(?:views?|sides|opinions)"
)
_FIRM_TURN = whole_words(
    r"other (?:hand|side|people|view|group)s?|others|(?:in|by) contrast|on the contrary|conversely|opponents"
    r"|critics|flip side|those (?:who|against)|(?:however|but|yet|nevertheless),? (?:some|many|there are)"
)
_SOFT_TURN = whole_words(r"however|nevertheless|nonetheless|whereas|although|despite|^(?:but|yet)")
_ANY_CONTRAST = re.compile(
    rf"{_FIRM_TURN.pattern}|{_SOFT_TURN.pattern}|\b(?:but|while|though|other|some people)\b"
)
_OPENS_A_SIDE = whole_words(r"one hand|first\w*|to (?:begin|start) with|supporters|those who")
_SUMS_UP = whole_words(r"in conclusion|to conclude|to sum up|to summari[sz]e|all in all")
_OWN_VIEW = whole_words(OWN_VIEW)


class _Argument(NamedTuple):
    at: int
    text: str
    turn: int


def is_view(point: str) -> bool:
    return point in BOTH_VIEWS or bool(_IS_VIEW.search(fold(point)))


def two_views(points: Sequence[str], prompt: Prompt, sentences: Said) -> list[PointResult]:
    body = _arguments(sentences, prompt)
    if not body:
        return [PointResult(point, None, doubtful=True) for point in points]
    stating = _unnamed_views(body) if tuple(points) == BOTH_VIEWS else _named_views(points, body)
    argued = (fold(text) for at, text in sentences if at >= body[0].at)
    is_one_sided = len(stating) == 1 and not any(map(_ANY_CONTRAST.search, argued))
    return [
        PointResult(point, stating[view].at)
        if view in stating
        else PointResult(point, None, not is_one_sided)
        for view, point in enumerate(points)
    ]


def _unnamed_views(body: Sequence[_Argument]) -> dict[int, _Argument]:
    """By the view's index, the argument that states it."""
    turn = _turn(body, [place for place in range(1, len(body)) if body[place].turn == FIRM])
    first = next((one for one in body[:turn] if _OPENS_A_SIDE.search(fold(one.text))), body[0])
    return {0: first} if turn is None else {0: first, 1: body[turn]}


def _named_views(points: Sequence[str], body: Sequence[_Argument]) -> dict[int, _Argument]:
    encode = load_encoder().encode
    fits = (
        encode([one.text for one in body]) @ encode([point.partition(": ")[2] or point for point in points]).T
    )
    lead = fits[:, 0] - fits[:, 1]

    def shift(place: int) -> float:
        return float(lead[:place].mean() - lead[place:].mean())

    def is_turn(place: int) -> bool:
        return body[place].turn == FIRM or (body[place].turn == SOFT and abs(shift(place)) > CLEAR_SHIFT)

    if turn := _turn(body, list(filter(is_turn, range(1, len(body))))):
        first = int(shift(turn) < -CLEAR_SHIFT / 2)
        sides = {first: range(turn), 1 - first: range(turn, len(body))}
    else:
        least, most = UNCLEAR_LEAD
        sides = {} if least < lead.mean() < most else {int(lead.mean() <= least): range(len(body))}
    return {
        view: body[side[int((fits[side, view] - LATER_COST * np.array(side)).argmax())]]
        for view, side in sides.items()
    }


def _turn(body: Sequence[_Argument], places: Sequence[int]) -> int | None:
    def rank(place: int) -> tuple[int, bool, float]:
        return -body[place].turn, "other hand" not in fold(body[place].text), abs(place - len(body) / 2)

    return min(places, key=rank, default=None)


def _arguments(sentences: Said, prompt: Prompt) -> list[_Argument]:
    """The sentences that argue something, between the introduction and the conclusion."""
    texts, table = [fold(text) for _, text in sentences], word_table()
    given = stock_stems() | {term.stem for term in table.terms(prompt.text)}
    start = 1 + max(
        place
        for place, text in enumerate(texts[: int(INTRODUCTION_SHARE * len(texts)) + 1])
        if not place or ANNOUNCES.search(text) or _NAMES_BOTH.search(text)
    )
    body, turn = [], 0
    for (at, text), folded in zip(sentences[start:], texts[start:], strict=True):
        if _SUMS_UP.search(folded):
            break
        turn = max(turn, FIRM if _FIRM_TURN.search(folded) else SOFT if _SOFT_TURN.search(folded) else 0)
        if sum(term.stem not in given for term in table.terms(text)) >= MIN_OWN_WORDS and (
            _FIRM_TURN.search(folded) or not _OWN_VIEW.search(folded)
        ):
            body.append(_Argument(at, text, turn))
            turn = 0  # "On the other hand, there are drawbacks." turns the next sentence that says something
    return body
