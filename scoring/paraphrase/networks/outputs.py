"""A network gives each dimension a chance for each point from 1 to 6. This reads a rating from those."""

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.model import Prediction
from scoring.paraphrase.results import DIMENSIONS, Dimension, Level, level_of

POINTS = np.arange(1, 7)
SHOWN_SCORES = np.arange(100, 601) / 100  # scores are shown to two places


def _levels(scores: NDArray[np.generic]) -> dict[Dimension, NDArray[np.str_]]:
    return {name: np.array([level_of(name, score) for score in scores.tolist()]) for name in DIMENSIONS}


_POINT_LEVELS, _SCORE_LEVELS = _levels(POINTS), _levels(SHOWN_SCORES)


def points_of(dimension: Dimension, level: Level) -> NDArray[np.bool_]:
    return _POINT_LEVELS[dimension] == level


def prediction_of(logits: NDArray[np.float32]) -> Prediction:
    """The level is the likeliest one, as in the paper; the score is the expected point, kept inside it."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    scores, doubts = {}, []
    for dimension, chances in zip(DIMENSIONS, odds / odds.sum(axis=1, keepdims=True), strict=True):
        chance, level = max(
            (chances[points_of(dimension, level)].sum(), level) for level in set(_POINT_LEVELS[dimension])
        )
        allowed = SHOWN_SCORES[_SCORE_LEVELS[dimension] == level]
        scores[dimension] = float(np.clip(chances @ POINTS, allowed[0], allowed[-1]))
        doubts.append(1 - chance)
    # 1 when another level is as likely on some dimension, as for the trees.
    return Prediction(scores, float(np.clip(2 * max(doubts), 0, 1)))
