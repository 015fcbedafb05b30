"""Plays down what all school writing has in common, so that no prompt is near to every sentence."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scoring.relevance.methods.arrays import SHIPPED, load_arrays, save_arrays
from scoring.relevance.methods.base import Matrix, unit

SHIPPED_WHITENING = SHIPPED / "encoder_whitening.npz"


@dataclass(frozen=True, eq=False)
class Whitening:
    centre: Matrix
    transform: Matrix

    def __call__(self, vectors: Matrix) -> Matrix:
        # In double precision, so that a row's rounding does not depend on how many come with it.
        return unit(((vectors - self.centre).astype(np.float64) @ self.transform).astype(np.float32))

    def save(self, path: Path) -> None:
        save_arrays(path, {name: array.astype(np.float16) for name, array in vars(self).items()})


@cache
def load_whitening(path: Path = SHIPPED_WHITENING) -> Whitening:
    arrays = load_arrays(path, ["centre", "transform"], "Reinstall, or run `manage train_whitening`.")
    return Whitening(*(array.astype(np.float32) for array in arrays))
