"""Which of a prompt's points an essay answers, and where.

Calling an answered point missing is the worse error, so weak evidence is enough to count it as answered.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from documents.words import count_words, fold
from scoring.relevance.point_cues import cues_for, needs_formula
from scoring.relevance.point_finder import points_in
from scoring.relevance.results import PointResult, Prompt
from scoring.text.encoder import load_encoder
from scoring.text.function_words import content_words
from scoring.text.sentences import Sentence

# Each weight is relative to the cosine of point and sentence, and was chosen on the training answers.
RIVAL_WEIGHT = 0.3  # a sentence that is as near to the other points is about the prompt, not this point
USUAL_RIVAL_COSINE = 0.15  # stands in where there is only one point
CUE_BONUS = 0.1
NO_CUE_COST = 0.06
NO_FORMULA_COST = 0.4  # nobody thanks, apologises or gives a date without the words for it
FRAGMENT_COST = 0.2  # "Dear Sam," answers nothing
FULL_SENTENCE_WORDS = 7
ORDER_WEIGHT = 0.4  # pupils mostly keep the order asked; this picks the sentence, and makes no point missing
ANSWERED = 0.08  # the highest at which no answered point of the training set is called missing


def find_points(prompt: Prompt) -> tuple[str, ...]:
    """The teacher's points if they have set any, else those in the prompt's text."""
    return points_in(prompt.text) if prompt.points is None else prompt.points


def match_points(
    points: Sequence[str], prompt: Prompt, sentences: Sequence[Sentence], usable: Sequence[bool]
) -> tuple[PointResult, ...]:
    """Only a `usable` sentence can answer a point."""
    candidates = [at for at, is_usable in enumerate(usable) if is_usable]
    if not points or not candidates:
        return tuple(PointResult(point, None) for point in points)
    fit = _fit(points, [sentences[at].text for at in candidates])
    out_of_order = np.abs(_places(len(points))[:, None] - _places(len(candidates)))
    choices = np.where(fit >= ANSWERED, fit - ORDER_WEIGHT * out_of_order, -np.inf)
    return tuple(
        PointResult(point, candidates[int(row.argmax())] if np.isfinite(row.max()) else None)
        for point, row in zip(points, choices, strict=True)
    )


def _fit(points: Sequence[str], texts: Sequence[str]) -> NDArray[np.float64]:
    """How well each sentence (a column) answers each point (a row)."""
    encode = load_encoder().encode
    cosines = (encode(points) @ encode(texts).T).astype(np.float64)
    rivals = (cosines.sum(axis=0) - cosines) / (len(points) - 1) if len(points) > 1 else USUAL_RIVAL_COSINE
    shortfall = np.array([_shortfall(text) for text in texts])
    fit = cosines - RIVAL_WEIGHT * rivals - FRAGMENT_COST * shortfall
    folded = [fold(text) for text in texts]
    for row, point in zip(fit, points, strict=True):
        if cues := cues_for(fold(point)):
            cost = NO_FORMULA_COST if needs_formula(fold(point)) else NO_CUE_COST
            row += [CUE_BONUS if any(cue.search(text) for cue in cues) else -cost for text in folded]
    return fit


def _shortfall(text: str) -> float:
    return max(0, 1 - count_words(text) / FULL_SENTENCE_WORDS) if content_words(text) else 1


def _places(count: int) -> NDArray[np.float64]:
    return (np.arange(count) + 0.5) / count
