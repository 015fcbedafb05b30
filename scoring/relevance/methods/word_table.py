"""Each word's IDF and learned weight, as `manage train_word_weights` writes them."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.relevance.methods.arrays import SHIPPED, load_arrays, save_arrays

SETTING = "DRAFTLIGHT_WORD_WEIGHTS"
SHIPPED_TABLE = SHIPPED / "word_weights.npz"


@dataclass(frozen=True, eq=False)
class WordTable:
    words: list[str]  # the commonest first
    idfs: NDArray[np.float32]
    weights: NDArray[np.float32]
    unseen_idf: float

    @cached_property
    def rank(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(self.words)}

    def idf(self, word: str) -> float:
        rank = self.rank.get(word)
        return self.unseen_idf if rank is None else float(self.idfs[rank])

    def weight(self, word: str) -> float:
        rank = self.rank.get(word)
        return 1.0 if rank is None else float(self.weights[rank])

    def save(self, path: Path) -> None:
        arrays = {
            "words": np.frombuffer("\n".join(self.words).encode(), dtype=np.uint8),
            "idfs": self.idfs.astype(np.float16),
            "weights": self.weights.astype(np.float16),
            "unseen_idf": self.unseen_idf,
        }
        save_arrays(path, arrays)


def load_word_table() -> WordTable:
    return read_word_table(SHIPPED_TABLE)


def chosen_word_table() -> WordTable:
    """The table for the paper's methods: the one that the setting names, or else the shipped one."""
    return read_word_table(Path(os.environ.get(SETTING) or SHIPPED_TABLE).expanduser())


@cache
def read_word_table(path: Path) -> WordTable:
    mend = f"Write it with `manage train_word_weights`, or unset {SETTING}."
    words, idfs, weights, unseen_idf = load_arrays(path, ["words", "idfs", "weights", "unseen_idf"], mend)
    return WordTable(
        words.tobytes().decode().split("\n"),
        idfs.astype(np.float32),
        weights.astype(np.float32),
        float(unseen_idf),
    )
