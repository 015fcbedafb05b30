"""Finds where a school's teachers put the cuts between levels."""

from collections.abc import Sequence

import numpy as np

from scoring.adapting.correction import Correction
from scoring.adapting.rated import Scores
from scoring.lab.adapting.resampling import Floats
from scoring.paraphrase.results import DIMENSIONS, standard_cuts

PLACES = np.linspace(1.1, 5.9, 97)  # where a cut may go
MIN_RATINGS = 20  # of a dimension
MIN_CORRELATION = 0.3  # below it the ratings say nothing about where a cut belongs
MIN_MOVE = 0.2  # less is within what another sample of ratings would give
MIN_GAP = 0.2  # between quality's two cuts
NEAR_A_CUT = 1.5  # points; the ratings this close say how much stricter teachers are there
STEADYING_ERRORS = 8.0  # to leave that estimate by one point, a cut must save this many errors
SOFTNESS = 0.1  # counting errors softly keeps a cut from chasing single ratings


def fit_correction(
    predicted: Sequence[Scores], rated: Sequence[Scores], weights: Sequence[float]
) -> Correction:
    cuts = {}
    for dimension in DIMENSIONS:
        rows = [
            (ours[dimension], theirs[dimension], weight)
            for ours, theirs, weight in zip(predicted, rated, weights, strict=True)
            if dimension in theirs
        ]
        if len(rows) < MIN_RATINGS:
            continue
        scores, ratings, counts = np.array(rows, dtype=np.float64).T
        if not (np.ptp(scores) and np.ptp(ratings)) or np.corrcoef(scores, ratings)[0, 1] < MIN_CORRELATION:
            continue
        standard = standard_cuts(dimension)
        places = [_best_place(cut, scores, ratings, counts) for cut in standard]
        if len(places) > 1:
            lower = max(min(places[0], places[1] - MIN_GAP), float(PLACES[0]))
            places = [lower, max(places[1], lower + MIN_GAP)]
        if np.abs(np.subtract(places, standard)).max() >= MIN_MOVE:
            cuts[dimension] = [round(place, 2) for place in places]
    return Correction(cuts)


def _best_place(cut: float, scores: Floats, ratings: Floats, weights: Floats) -> float:
    nearness = np.exp(-(((ratings - cut) / NEAR_A_CUT) ** 2) / 2)
    expected = cut - np.average(ratings - scores, weights=weights * nearness)
    placed_above = 1 / (1 + np.exp((PLACES[:, None] - scores) / SOFTNESS))
    errors = np.abs(placed_above - (ratings >= cut)) @ weights
    return float(PLACES[(errors + STEADYING_ERRORS * np.abs(PLACES - expected)).argmin()])
