"""Whether an essay as a whole answers some other prompt: a small network in plain numpy."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from scoring.text.encoder import Vectors


@dataclass(frozen=True)
class VerdictModel:
    hidden_weights: Vectors
    hidden_bias: Vectors
    output_weights: Vectors
    output_bias: Vectors

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray]) -> "VerdictModel":
        return cls(*(arrays[f"verdict_{field.name}"] for field in fields(cls)))

    def to_arrays(self) -> dict[str, NDArray]:
        return {f"verdict_{name}": array for name, array in vars(self).items()}

    def log_odds(self, features: Vectors) -> Vectors:
        """Of being off topic, where half of all essays are; one value for each row of features."""
        hidden = np.tanh(features @ self.hidden_weights + self.hidden_bias)
        return hidden @ self.output_weights + self.output_bias
