"""Decides each suspect, from its setting and, where that leaves it open, from the language model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from documents.words import count_words
from scoring.relevance.judge.context import context_features
from scoring.relevance.judge.reading import SUSPECT_FROM, Reading
from scoring.relevance.judge.surprise import Likelihoods, read_window, surprise_features, window_of
from scoring.relevance.judge.thresholds import Thresholds
from scoring.text.encoder import Vectors

CLEARED = -4.0  # the highest margin of a sentence that is no suspect, which no setting highlights
# The language model reads this many suspects, and one more for so many sentences, up to a limit.
ASKED, ONE_MORE_EVERY, MOST_ASKED = 3, 25, 10
PROBE = "probe"


@dataclass(frozen=True)
class Regression:
    weights: Mapping[str, float]
    bias: float

    def log_odds(self, features: Mapping[str, float]) -> float:
        return self.bias + sum(weight * float(features[name]) for name, weight in self.weights.items())


@dataclass(frozen=True, eq=False)
class SecondOpinion:
    quick: Regression  # on the setting alone
    full: Regression
    probe: Vectors  # weights on the language model's state, then a bias: how much it reads like an aside

    @classmethod
    def from_manifest(cls, values: Mapping[str, Any], probe: Vectors) -> "SecondOpinion":
        return cls(Regression(**values["quick"]), Regression(**values["full"]), probe)

    def decide(
        self, reading: Reading, thresholds: Thresholds, *, is_quick: bool
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each sentence's log-odds of being off topic, and its margin above the normal threshold."""
        count, words = len(reading.texts), sum(map(count_words, reading.texts))
        off_from = thresholds.highlight_from(reading.subject.kind, words, float(np.median(reading.closeness)))
        log_odds = reading.log_odds.copy()
        margins = np.minimum(reading.margins - SUSPECT_FROM, 0) + CLEARED
        may_ask = 0 if is_quick else min(ASKED + count // ONE_MORE_EVERY, MOST_ASKED)
        for run in reading.suspects():
            features = context_features(reading, run)
            opinion = self.quick.log_odds(features)
            lowest, highest = thresholds.open_between
            if may_ask and lowest <= opinion - off_from <= highest:
                may_ask -= 1
                opinion = self._in_full(features, read_window(window_of(reading, run)))
            milder_by = reading.log_odds[run].max() - reading.log_odds[run]
            log_odds[run] = opinion - thresholds.milder_neighbour_share * milder_by
            margins[run] = log_odds[run] - off_from
        return log_odds, margins

    def _in_full(self, setting: Mapping[str, float], found: Likelihoods) -> float:
        probe = found.state @ self.probe[:-1] + self.probe[-1]
        return self.full.log_odds({**setting, **surprise_features(found), PROBE: probe})
