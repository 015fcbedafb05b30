"""A logistic regression on named measures, small enough to read in its manifest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Scorecard:
    bias: float
    weights: Mapping[str, float]

    def log_odds(self, measures: Mapping[str, Any]) -> Any:
        """The measures may be numbers, or arrays of one shape."""
        return self.bias + sum(weight * measures[name] for name, weight in self.weights.items())
