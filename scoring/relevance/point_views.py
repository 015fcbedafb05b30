"""Whether both views of a debate are discussed.

Meaning hardly tells for from against, so the evidence of two views is a turn between two arguments.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from documents.words import fold
from scoring.relevance.point_cues import ANNOUNCES, OWN_VIEW, whole_words
from scoring.relevance.results import PointResult, Prompt
from scoring.relevance.task.reading import stock_stems, word_table
from scoring.text.encoder import Vectors, load_encoder

CLEAR_LEAD = 0.05  # in cosine: an argument is plainly nearer to one view than to the other
ONE_SIDED_LEAD = 0.08  # the same for a whole essay, where a mistake would call the wrong view missing
MIN_OWN_WORDS = 2  # so that restating a view is not discussing it
INTRODUCTION_SHARE = 0.35  # of the sentences, at most
LATER_COST = 0.04  # in cosine for each sentence: a side's first sentence usually states it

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
_SUMS_UP = whole_words(r"in conclusion|to conclude|to sum up|to summari[sz]e|all in all")
_OWN_VIEW = whole_words(OWN_VIEW)


class _Argument(NamedTuple):
    at: int
    text: str
    turn: int  # 2 after "on the other hand", 1 after a mere "however"


def is_view(point: str) -> bool:
    return bool(_IS_VIEW.search(fold(point)))


def two_views(points: Sequence[str], prompt: Prompt, sentences: Said) -> list[PointResult]:
    results = [PointResult(point, None, doubtful=True) for point in points]
    if not (body := _arguments(sentences, prompt)):
        return results
    encode = load_encoder().encode
    fits = (
        encode([one.text for one in body]) @ encode([point.partition(": ")[2] or point for point in points]).T
    )
    sides = _sides(body, fits[:, 0] - fits[:, 1])
    for view, side in sides.items():
        best = side[int((fits[side, view] - LATER_COST * np.array(side)).argmax())]
        results[view] = PointResult(points[view], body[best].at)
    if len(sides) == 1 and not any(one.turn or " but " in fold(one.text) for one in body[1:]):
        (other,) = {0, 1} - sides.keys()
        if (fits[:, other] - fits[:, 1 - other]).max() < CLEAR_LEAD:
            results[other] = PointResult(points[other], None)
    return results


def _sides(body: Sequence[_Argument], lead: Vectors) -> dict[int, range]:
    """The arguments for each view that has any. `lead` is how much nearer each is to the first view."""

    def shift(place: int) -> float:
        return float(lead[:place].mean() - lead[place:].mean())

    turns = [
        place
        for place in range(1, len(body))
        if body[place].turn == 2 or (body[place].turn and abs(shift(place)) > CLEAR_LEAD)
    ]
    if turns:
        turn = min(turns, key=lambda place: (-body[place].turn, abs(place - len(body) / 2)))
        first = int(shift(turn) < -CLEAR_LEAD / 2)
        return {first: range(turn), 1 - first: range(turn, len(body))}
    return {int(lead.mean() < 0): range(len(body))} if abs(lead.mean()) > ONE_SIDED_LEAD else {}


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
        turn = max(turn, 2 if _FIRM_TURN.search(folded) else int(bool(_SOFT_TURN.search(folded))))
        if sum(term.stem not in given for term in table.terms(text)) >= MIN_OWN_WORDS and (
            _FIRM_TURN.search(folded) or not _OWN_VIEW.search(folded)
        ):
            body.append(_Argument(at, text, turn))
            turn = 0  # "On the other hand, there are drawbacks." turns the next sentence that says something
    return body
