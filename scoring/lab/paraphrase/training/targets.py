"""Puts three kinds of label on the one 1-6 scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.paraphrase.results import DIMENSIONS, Dimension

# Soft, because a yes is seldom a perfect paraphrase and a no is seldom off the topic.
YES_SCORE, NO_SCORE = 5.6, 2.6
RATING_WEIGHT, SIMILARITY_WEIGHT, YES_OR_NO_WEIGHT = 1.0, 1.0, 0.5


@dataclass(frozen=True, eq=False)
class Targets:
    scores: NDArray[np.float64]  # NaN for a pair with no label on this dimension
    weights: NDArray[np.float64]  # 0 for such a pair
    is_rated: NDArray[np.bool_]  # on this very scale, so it can place the cuts between levels


def targets_of(pairs: Sequence[LabelledPair], dimension: Dimension) -> Targets:
    scores, weights = np.array([_target(pair, dimension) for pair in pairs]).T
    is_rated = [dimension in pair.ratings for pair in pairs]
    return Targets(scores, weights, np.array(is_rated))


def probe_targets(pairs: Sequence[LabelledPair]) -> NDArray[np.float64]:
    """A column for meaning from every label at once, and one for each kind of label alone.

    The column for people's graded similarity, if there is any, comes first.
    """
    meaning = targets_of(pairs, "semantic").scores
    columns = [
        np.where([pair.similarity is not None for pair in pairs], meaning, np.nan),
        meaning,
        np.where([pair.is_paraphrase is not None for pair in pairs], meaning, np.nan),
        *(np.array([pair.ratings.get(dimension, np.nan) for pair in pairs]) for dimension in DIMENSIONS),
    ]
    return np.column_stack([column for column in columns if not np.isnan(column).all()])


def _target(pair: LabelledPair, dimension: Dimension) -> tuple[float, float]:
    if dimension in pair.ratings:
        return pair.ratings[dimension], RATING_WEIGHT
    if dimension == "semantic" and pair.similarity is not None:
        return pair.similarity + 1, SIMILARITY_WEIGHT
    if dimension == "semantic" and pair.is_paraphrase is not None:
        return YES_SCORE if pair.is_paraphrase else NO_SCORE, YES_OR_NO_WEIGHT
    return np.nan, 0.0
