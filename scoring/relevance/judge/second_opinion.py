"""Decides each suspect, from its setting and, where that leaves it open, from the language model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.relevance.judge.context import context_features
from scoring.relevance.judge.reading import SUSPECT_FROM, Reading
from scoring.relevance.judge.surprise import surprise_features
from scoring.relevance.judge.thresholds import Thresholds

CLEARED = -4.0  # the highest margin of a sentence that is no suspect, which no setting highlights
# The language model reads this many suspects, and one more for so many sentences, up to a limit.
ASKED, ONE_MORE_EVERY, MOST_ASKED = 3, 25, 10


@dataclass(frozen=True)
class Regression:
    weights: Mapping[str, float]
    bias: float

    def log_odds(self, features: Mapping[str, float]) -> float:
        return self.bias + sum(weight * float(features[name]) for name, weight in self.weights.items())


@dataclass(frozen=True)
class SecondOpinion:
    quick: Regression  # on the setting alone
    full: Regression

    @classmethod
    def from_manifest(cls, values: Mapping[str, Any]) -> "SecondOpinion":
        return cls(Regression(**values["quick"]), Regression(**values["full"]))

    def decide(
        self, reading: Reading, thresholds: Thresholds, *, is_quick: bool
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each sentence's log-odds of being off topic, and its margin above the normal threshold."""
        count = len(reading.texts)
        off_from = thresholds.suspect_off_from(count, reading.subject.kind)
        log_odds = reading.log_odds.copy()
        margins = np.minimum(reading.margins - SUSPECT_FROM, 0) + CLEARED
        may_ask = 0 if is_quick else min(ASKED + count // ONE_MORE_EVERY, MOST_ASKED)
        for run in reading.suspects():
            features = context_features(reading, run)
            opinion = self.quick.log_odds(features)
            lowest, highest = thresholds.open_between
            if may_ask and lowest <= opinion - off_from <= highest:
                may_ask -= 1
                opinion = self.full.log_odds(features | surprise_features(reading, run))
            milder_by = reading.log_odds[run].max() - reading.log_odds[run]
            log_odds[run] = opinion - thresholds.milder_neighbour_share * milder_by
            margins[run] = log_odds[run] - off_from
        return log_odds, margins
