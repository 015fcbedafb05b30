"""A correction on top of a paraphrase model: it moves the cuts between levels to where teachers put them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from scoring.paraphrase.advice import WRONG_MEANINGS, advise_on
from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.model import ParaphraseModel, Prediction
from scoring.paraphrase.results import HIGHEST, LOWEST, Dimension, standard_cuts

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
        if scores["semantic"] > meaning and advise_on(evidence, prediction).finding in WRONG_MEANINGS:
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
