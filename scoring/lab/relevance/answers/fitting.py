"""Fits a scorecard whose weights keep the signs that they are given."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from scoring.relevance.scorecard import Scorecard

DECIMALS = 4


def fit_scorecard(
    rows: Sequence[Mapping[str, float]], labels: Sequence[bool], directions: str, penalty: float = 1.0
) -> Scorecard:
    """`directions` reads "+alike -fresh_words". With few examples, a free sign would fit their accidents."""
    names = [direction[1:] for direction in directions.split()]
    bounds = [(0, None) if direction[0] == "+" else (None, 0) for direction in directions.split()]
    measures, wanted = (
        np.array([[row[name] for name in names] for row in rows]),
        np.array(labels, dtype=float),
    )
    centre, spread = measures.mean(axis=0), measures.std(axis=0) + 1e-6
    scaled = np.column_stack([(measures - centre) / spread, np.ones(len(rows))])
    penalties = np.array([penalty] * len(names) + [0])

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = scaled @ weights
        loss = (np.logaddexp(0, log_odds) - wanted * log_odds).sum() + penalties @ weights**2 / 2
        return loss, scaled.T @ (expit(log_odds) - wanted) + penalties * weights

    fitted = minimize(cost, np.zeros(len(penalties)), jac=True, bounds=[*bounds, (None, None)]).x
    weights = fitted[:-1] / spread
    return Scorecard(
        round(float(fitted[-1] - weights @ centre), DECIMALS),
        {name: round(float(weight), DECIMALS) for name, weight in zip(names, weights, strict=True) if weight},
    )
