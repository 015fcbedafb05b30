"""From a model's log-odds to a probability. Apart from the models, so that it can be refitted alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

NEWTON_STEPS = 50
PULL_TO_IDENTITY = 1.0  # keeps the fit finite when the examples are few or all alike


def sigmoid(log_odds: ArrayLike) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(np.asarray(log_odds, dtype=np.float64) / 2)


@dataclass(frozen=True)
class Calibration:
    slope: float = 1.0
    intercept: float = 0.0

    def apply(self, log_odds: ArrayLike) -> NDArray[np.float64]:
        """Calibrated log-odds; `sigmoid` makes them probabilities."""
        return self.slope * np.asarray(log_odds, dtype=np.float64) + self.intercept


def fit_calibration(log_odds: ArrayLike, off: ArrayLike) -> Calibration:
    """Platt scaling."""
    labels = np.asarray(off, dtype=np.float64)
    design = np.column_stack([log_odds, np.ones(len(labels))])
    identity = np.array([1.0, 0.0])
    weights = np.zeros(2)  # from here Newton's steps do not overshoot
    for _ in range(NEWTON_STEPS):
        predicted = sigmoid(design @ weights)
        gradient = design.T @ (predicted - labels) + PULL_TO_IDENTITY * (weights - identity)
        curvature = (design.T * predicted * (1 - predicted)) @ design + PULL_TO_IDENTITY * np.eye(2)
        weights -= np.linalg.solve(curvature, gradient)
    return Calibration(*weights.tolist())
