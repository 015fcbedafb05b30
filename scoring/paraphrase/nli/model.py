"""Runs a DeBERTa-v3 NLI model on a pair, in both directions, as int8 on ONNX Runtime."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import fetch_and_export
from scoring.text.onnx import open_shared_session

NLI_REPOSITORY = "cross-encoder/nli-deberta-v3-xsmall"
MODEL_FILE = "model.onnx"
LABELS = ("contradiction", "entailment", "neutral")
TAPPED_LAYERS = (3, 6, 8, 10, 12)
MAX_TOKENS = 254  # of each text; the model was trained on pairs of up to 512
START, SEPARATOR = 1, 2
POSITION_BUCKETS = 256  # on each side; the nearer half are exact distances, the rest grow wider
LONGEST_DISTANCE = 511

NLI_MODEL = CachedModel(
    "nli-deberta-v3-xsmall-int8-1",
    "the NLI model (280 MB)",
    partial(fetch_and_export, NLI_REPOSITORY, f"{__package__}.export"),
)


@dataclass(frozen=True)
class Inference:
    """Direction 0 asks whether the second text follows from the first; direction 1 asks the reverse."""

    logits: NDArray[np.float32]  # directions x LABELS
    states: NDArray[np.float32]  # TAPPED_LAYERS x directions x tokens x width
    lengths: tuple[int, int]  # tokens of the first text and of the second


class NliModel:
    def __init__(self, model: CachedModel = NLI_MODEL) -> None:
        self._session = open_shared_session(model)
        self._tokenizer = _load_tokenizer()

    def infer(self, first: str, second: str) -> Inference:
        one, other = self._tokens(first), self._tokens(second)
        # Both directions share a batch, and nothing else does: dynamic int8 scales by the whole input.
        logits, states = self._run(
            [[START, *one, SEPARATOR, *other, SEPARATOR], [START, *other, SEPARATOR, *one, SEPARATOR]]
        )
        return Inference(logits, states, (len(one), len(other)))

    def read_alone(self, text: str) -> NDArray[np.float32]:
        """TAPPED_LAYERS x the text's tokens x width."""
        return self._run([[START, *self._tokens(text), SEPARATOR]])[1][:, 0, 1:-1]

    def token_ends(self, text: str) -> list[int]:
        """Where in the text each token that the model reads ends."""
        offsets = self._tokenizer.encode(text or ".", add_special_tokens=False).offsets
        return [end for _, end in offsets[:MAX_TOKENS]]

    def _run(self, rows: list[list[int]]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        tokens = np.array(rows, dtype=np.int64)
        logits, *states = self._session.run(
            None, {"tokens": tokens, "positions": _positions(tokens.shape[1])}
        )
        return logits, np.stack(states)

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text or ".", add_special_tokens=False).ids[:MAX_TOKENS]


@cache
def _load_tokenizer() -> Tokenizer:
    """Every DeBERTa-v3 has the same, and a copy takes 100 MB."""
    tokenizer = Tokenizer.from_file(str(NLI_MODEL.path() / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@lru_cache(512)
def _positions(length: int) -> NDArray[np.int64]:
    """The row of DeBERTa's position table for each distance from `length` down to `-length`."""
    distances = np.arange(length, -length - 1, -1)
    exact = POSITION_BUCKETS // 2
    size = np.maximum(np.abs(distances), 1)
    far = np.ceil(np.log(size / exact) / np.log(LONGEST_DISTANCE / exact) * (exact - 1)) + exact
    buckets = np.where(size <= exact, distances, np.sign(distances) * far)
    return (buckets + POSITION_BUCKETS).clip(0, 2 * POSITION_BUCKETS - 1).astype(np.int64)


@cache
def load_nli_model() -> NliModel:
    return NliModel()
