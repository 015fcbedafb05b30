"""Each word's IDF and learned weight, as `manage train_word_weights` writes them."""

import os
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.errors import ModelUnavailable

FORMAT_VERSION = 1
SETTING = "DRAFTLIGHT_WORD_WEIGHTS"
SHIPPED_TABLE = Path(__file__).parents[1] / "data" / "word_weights.npz"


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
        partial = path.with_name(f"{path.name}.partial")
        with partial.open("wb") as file:
            np.savez_compressed(
                file,
                format_version=FORMAT_VERSION,
                words=np.frombuffer("\n".join(self.words).encode(), dtype=np.uint8),
                idfs=self.idfs.astype(np.float16),
                weights=self.weights.astype(np.float16),
                unseen_idf=self.unseen_idf,
            )
        partial.replace(path)


def load_word_table() -> WordTable:
    """The shipped table. The pages always use it, since their models were calibrated with it."""
    return read_word_table(SHIPPED_TABLE)


def chosen_word_table() -> WordTable:
    """The table for the paper's methods: the one that the setting names, or else the shipped one."""
    return read_word_table(Path(os.environ.get(SETTING) or SHIPPED_TABLE).expanduser())


@cache
def read_word_table(path: Path) -> WordTable:
    try:
        with np.load(path) as saved:
            if saved["format_version"] != FORMAT_VERSION:
                raise ValueError(f"its format is version {saved['format_version']}, not {FORMAT_VERSION}")
            return WordTable(
                saved["words"].tobytes().decode().split("\n"),
                saved["idfs"].astype(np.float32),
                saved["weights"].astype(np.float32),
                float(saved["unseen_idf"]),
            )
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelUnavailable(
            f"Could not read the word weights in {path}: {error}\n"
            f"Write them again with `manage train_word_weights`, or unset {SETTING}."
        ) from error
