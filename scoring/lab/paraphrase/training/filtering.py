"""The paper's filter: constant and highly correlated features are dropped."""

import numpy as np
from numpy.typing import NDArray

MAX_CORRELATION = 0.97


def informative_columns(table: NDArray[np.float32]) -> list[int]:
    """Of two columns that say the same, the later stays: the neural features come last and know most."""
    varying = np.flatnonzero(np.ptp(table, axis=0) > 0)
    if not len(varying):
        return []
    correlation = np.abs(np.atleast_2d(np.corrcoef(table[:, varying], rowvar=False)))
    kept: list[int] = []
    for place in reversed(range(len(varying))):
        if all(correlation[place][other] <= MAX_CORRELATION for other in kept):
            kept.append(place)
    return sorted(int(varying[place]) for place in kept)
