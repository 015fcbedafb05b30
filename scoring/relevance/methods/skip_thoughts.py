"""Skip-Thoughts' GRU encoder (Kiros et al. 2015), run in numpy so that serving needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from scoring.downloads.cache import cache_dir
from scoring.errors import ModelUnavailable
from scoring.relevance.methods.arrays import load_arrays, save_arrays
from scoring.relevance.methods.base import Matrix, VectorMethod
from scoring.relevance.methods.embeddings import WordSpace
from scoring.relevance.methods.word_table import load_word_table
from scoring.text.terms import terms
from scoring.text.vectors import chosen_word_vectors, load_word_vectors

HOW_TO_TRAIN = "Run `manage train_skip_thoughts TEXT_FILE...`; it takes under 20 minutes on two cores."


def weights_path() -> Path:
    """Named after the word vectors, since the weights are of no use with any others."""
    return cache_dir() / f"skip-thoughts-{chosen_word_vectors().folder_name}.npz"


def word_space() -> WordSpace:
    return WordSpace(load_word_vectors(), load_word_table().words)


def word_inputs(space: WordSpace, known_words: Sequence[str]) -> Matrix:
    """Pretrained vectors, scaled to unit variance. They stand in for the paper's vocabulary expansion."""
    rows = space.rows(known_words)
    return rows * np.float32(rows.shape[1] ** 0.5)


@dataclass(frozen=True, eq=False)
class GruWeights:
    """In torch's layout: the reset, update and candidate gates, stacked."""

    input_weights: Matrix
    input_bias: Matrix
    state_weights: Matrix
    state_bias: Matrix

    def final_state(self, inputs: Matrix) -> Matrix:
        state = np.zeros(self.state_weights.shape[1], dtype=np.float32)
        gates = 2 * len(state)
        for from_input in inputs @ self.input_weights.T + self.input_bias:
            from_state = self.state_weights @ state + self.state_bias
            reset, update = (0.5 + 0.5 * np.tanh((from_input[:gates] + from_state[:gates]) / 2)).reshape(
                2, -1
            )
            state = update * state + (1 - update) * np.tanh(from_input[gates:] + reset * from_state[gates:])
        return state

    def save(self, path: Path) -> None:
        save_arrays(path, vars(self))


class SkipThoughts(VectorMethod):
    def __init__(self, weights: GruWeights) -> None:
        self._weights = weights
        self._space = word_space()

    def embed(self, sentences: Sequence[str]) -> Matrix:
        inputs = (word_inputs(self._space, self._space.known(terms(sentence))) for sentence in sentences)
        return np.array([self._weights.final_state(rows) for rows in inputs])


def load_skip_thoughts() -> SkipThoughts:
    path = weights_path()
    if not path.is_file():
        raise ModelUnavailable(f"skip-thoughts is not trained, and its weights do not ship. {HOW_TO_TRAIN}")
    arrays = load_arrays(path, [field.name for field in fields(GruWeights)], HOW_TO_TRAIN)
    return SkipThoughts(GruWeights(*arrays))
