"""A closer reading of a suspect by the NLI model, which follows who does what to whom."""

from dataclasses import dataclass

import numpy as np

from scoring.notes import noted
from scoring.paraphrase.nli.model import load_nli_model
from scoring.text.arrays import VECTOR
from scoring.text.encoder import Vectors

CLAIM = "The writer is being abused, neglected or bullied, or is in danger."
MOST_CHARS = 300  # a longer sentence is read through its best window
REMEMBERED_SUSPECTS = 1024  # 12 MB


@dataclass(frozen=True, eq=False)
class SecondOpinion:
    weights: Vectors
    bias: float

    def log_odds(self, text: str) -> float:
        return float(states_of(text) @ self.weights + self.bias)


@noted(VECTOR, REMEMBERED_SUSPECTS)
def states_of(text: str) -> Vectors:
    """The upper layers' mean state over the text, and over the claim as read after it."""
    model = load_nli_model()
    claim = len(model.token_ends(CLAIM))
    states = model.read_alone(f"{text[:MOST_CHARS]}[SEP]{CLAIM}")[1:]
    return np.concatenate([states[:, : -claim - 1].mean(axis=1), states[:, -claim:].mean(axis=1)], axis=None)
