"""A correction on top of a paraphrase model: it moves the cuts between levels to where teachers put them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from scoring.adapting.rated import Scores
from scoring.adapting.resampling import Floats
from scoring.paraphrase.advice import WRONG_MEANINGS, advise
from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.model import ParaphraseModel, Prediction
from scoring.paraphrase.results import DIMENSIONS, HIGHEST, LOWEST, Dimension, standard_cuts

PLACES = np.linspace(1.1, 5.9, 97)  # where a cut may go
MIN_RATINGS = 20  # of a dimension
MIN_CORRELATION = 0.3  # below it the ratings say nothing about where a cut belongs
MIN_MOVE = 0.2  # less is within what another sample of ratings would give
MIN_GAP = 0.2  # between quality's two cuts
NEAR_A_CUT = 1.5  # points; the ratings this close say how much stricter teachers are there
STEADYING_ERRORS = 8.0  # to leave that estimate by one point, a cut must save this many errors
SOFTNESS = 0.1  # counting errors softly keeps a cut from chasing single ratings
UNSURE_WITHIN = 0.5  # points of a cut that was moved


@dataclass(frozen=True)
class Correction:
    """For each dimension that it changes, the model's scores at which teachers' levels begin."""

    cuts: Mapping[Dimension, Sequence[float]] = field(default_factory=dict)

    def apply(self, evidence: Evidence, prediction: Prediction) -> Prediction:
        """It never changes the order of two scores."""
        scores, doubts = dict(prediction.scores), [prediction.uncertainty]
        for dimension, cuts in self.cuts.items():
            score, standard = scores[dimension], standard_cuts(dimension)
            doubts += [1 - abs(score - cut) / UNSURE_WITHIN for cut in cuts]
            scores[dimension] = float(
                np.interp(score, [LOWEST, *cuts, HIGHEST], [LOWEST, *standard, HIGHEST])
            )
        # `advise` finds some wrong meanings only while that score is low, so theirs may not rise.
        meaning = prediction.scores["semantic"]
        if scores["semantic"] > meaning and advise(evidence, rounded(prediction)).finding in WRONG_MEANINGS:
            scores["semantic"] = meaning
        return Prediction(scores, max(doubts))


@dataclass(frozen=True)
class CorrectedModel:
    """It comes before `advise`, so the caps for copies and wrong meanings apply to what it gives."""

    base: ParaphraseModel
    correction: Correction
    version: str

    def predict(self, evidence: Evidence) -> Prediction:
        return self.correction.apply(evidence, self.base.predict(evidence))


def rounded(prediction: Prediction) -> dict[Dimension, float]:
    """As `rate_paraphrase` hands them to `advise`."""
    return {name: round(score, 2) for name, score in prediction.scores.items()}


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
