"""Folds and intervals that keep each source, or each essay, whole."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

FOLDS = 5
RESAMPLES = 2000
TAIL = 0.025

Floats = NDArray[np.float64]


def number_groups(keys: Sequence[Hashable]) -> NDArray[np.int64]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def held_out_folds(groups: NDArray[np.int64]) -> list[NDArray[np.bool_]]:
    """A mask for each fold; every row is held out once."""
    return [mask for fold in range(FOLDS) if (mask := groups % FOLDS == fold).any()]


@dataclass(frozen=True)
class Estimate:
    """A figure on the data as they are, and on each resample."""

    draws: Floats
    tail: float

    @property
    def value(self) -> float:
        return float(self.draws[0])

    @property
    def low(self) -> float:
        return float(np.quantile(self.draws[1:], self.tail))

    @property
    def high(self) -> float:
        return float(np.quantile(self.draws[1:], 1 - self.tail))


class Resamples:
    """Draws whole groups. Every figure sees the same draws, so figures can be subtracted."""

    def __init__(self, groups: NDArray[np.int64], weights: ArrayLike = 1.0) -> None:
        self.weights = np.asarray(weights, dtype=np.float64)
        self.groups, self.count = groups, int(groups.max()) + 1
        drawn = np.random.default_rng(0).multinomial(self.count, [1 / self.count] * self.count, RESAMPLES)
        self._times = np.vstack([np.ones(self.count), drawn])
        # With few groups plain percentiles are too narrow, so they are widened (Hesterberg 2015).
        freedom = max(self.count - 1, 1)
        self._tail = float(stats.norm.cdf(np.sqrt(self.count / freedom) * stats.t.ppf(TAIL, freedom)))

    def total(self, values: NDArray[np.generic]) -> Floats:
        """The weighted sum of one value a row: first as it is, then in each resample."""
        return self._times @ np.bincount(self.groups, self.weights * np.asarray(values), self.count)

    def estimate(self, draws: Floats) -> Estimate:
        return Estimate(draws, self._tail)


def share(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 1e-9)
