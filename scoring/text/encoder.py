"""Sentence vectors from all-MiniLM-L6-v2, as int8 on ONNX Runtime."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from documents.words import fold
from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import fetch_from_hub
from scoring.notes import noted
from scoring.text.arrays import VECTOR
from scoring.text.onnx import open_shared_session

ENCODER_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
DIMENSIONS = 384
MAX_TOKENS = 256  # the length that the model was trained for; a longer text is read in parts
MAX_PARTS = 32  # enough for the longest prompt
REMEMBERED_SENTENCES = 20_000  # about 35 MB: a lesson's drafts, so a second check encodes only the edits

ENCODER = CachedModel(
    "all-MiniLM-L6-v2-int8",
    "the sentence encoder (23 MB)",
    partial(fetch_from_hub, ENCODER_REPOSITORY, [MODEL_FILE, "tokenizer.json"]),
)

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self) -> None:
        folder = ENCODER.path()
        self._session = open_shared_session(ENCODER, MODEL_FILE)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.vector_of = noted(VECTOR, REMEMBERED_SENTENCES)(self._run)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row for each text."""
        rows = [self.vector_of(fold(text)) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(rows), DIMENSIONS)

    def _run(self, text: str) -> Vectors:
        first, *tokens, last = self._tokenizer.encode(text).ids
        room = MAX_TOKENS - 2
        parts = np.array_split(np.array(tokens, dtype=np.int64), max(1, -(-len(tokens) // room)))
        mean = np.vstack([self._states([first, *part, last]) for part in parts[:MAX_PARTS]]).mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _states(self, tokens: list[int]) -> Vectors:
        # Never a batch: dynamic int8 scales by the whole input, so texts would affect each other.
        ids = np.array([tokens], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0][0]


@cache
def load_encoder() -> Encoder:
    return Encoder()
