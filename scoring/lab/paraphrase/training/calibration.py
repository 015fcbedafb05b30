"""Fits the map from a forest's mean to the 1-6 scale."""

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.results import HIGHEST, LOWEST, QUALITY_MID_FROM, Dimension, standard_cuts
from scoring.paraphrase.trees.model import Scale

MAX_SHIFT = 0.7  # of a cut; less than half the gap between quality's two, so they keep their order
SOFTNESS = 0.15  # counting errors softly keeps a cut from chasing single pairs
STEADYING_ERRORS = 3.0  # a shift of one point must save this many errors, so a small file moves little
# Praising a wrong answer teaches the mistake, so `high` quality is kept rare among pairs rated `low`,
# at the price of some good ones that come out `mid`.
LOW_RATED_HIGH = 0.0125
FEWEST_LOW_PAIRS = 200  # to estimate so small a share
STRICTEST_HIGH = 5.1  # past it, each wrong answer that is stopped costs dozens of good ones their praise


def fit_scale(dimension: Dimension, means: NDArray[np.float64], ratings: NDArray[np.float64]) -> Scale:
    """Each cut between levels goes to the mean that parts those levels best on unseen sources."""
    cuts = standard_cuts(dimension)
    best = [_best_mean(cut, means, ratings >= cut) for cut in cuts]
    low = means[ratings < QUALITY_MID_FROM]
    if dimension == "quality" and len(low) >= FEWEST_LOW_PAIRS:
        best[-1] = float(np.clip(np.quantile(low, 1 - LOW_RATED_HIGH), best[-1], STRICTEST_HIGH))
    return Scale(np.array([LOWEST, *best, HIGHEST]), np.array([LOWEST, *cuts, HIGHEST]))


def _best_mean(cut: float, means: NDArray[np.float64], is_above: NDArray[np.bool_]) -> float:
    shifts = np.linspace(-MAX_SHIFT, MAX_SHIFT, 71)
    placed_above = 1 / (1 + np.exp((cut + shifts[:, None] - means) / SOFTNESS))
    errors = np.abs(placed_above - is_above).sum(axis=1) + STEADYING_ERRORS * np.abs(shifts)
    return float(cut + shifts[errors.argmin()])
