"""Writes the larger NLI model as int8 ONNX: `python -m scoring.paraphrase.nli.export_larger FOLDER`.

A few of this model's tokens have very large activations. With one int8 scale for a whole input, which suits
the smaller model, they drown the rest and the logits move by 1.8 on average. With a scale for each token they
move by 0.2, at the same speed.
"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto
from safetensors.numpy import load_file

from scoring.paraphrase.nli.export import DebertaGraph
from scoring.paraphrase.nli.model import MODEL_FILE
from scoring.text.onnx_graph import RUNTIME_OPS, Array

WEIGHTS_FILE = (
    "weights.bin"  # apart from the graph, so that ONNX Runtime maps it and workers share its tables
)
WEIGHT_RANGE = 63  # full-range weights overflow on processors without VNNI
TABLE_RANGE = 127


class TokenScaledGraph(DebertaGraph):
    def embed(self) -> str:
        table, scales = _as_int8(self.weights["embeddings.word_embeddings.weight"], TABLE_RANGE)
        rows = self.op("Cast", self.op("Gather", table, "tokens"), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scales[:, None], "tokens"))

    def linear(self, state: str, name: str) -> str:
        if not name.startswith("encoder"):
            return super().linear(state, name)
        weights, scales = _as_int8(self.weights[f"{name}.weight"], WEIGHT_RANGE)
        peaks = self.op("ReduceMax", self.op("Abs", state), axes=[-1])
        product = self.op(
            "DynamicQuantizeMatMul", self.op("Div", state, peaks), weights.T, scales, domain=RUNTIME_OPS
        )
        return self.op("Add", self.op("Mul", product, peaks), self.weights[f"{name}.bias"])


def _as_int8(rows: Array, largest: int) -> tuple[Array, Array]:
    """With a scale for each row."""
    scales = np.abs(rows).max(axis=1).clip(min=1e-9) / largest
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def export(folder: Path) -> None:
    """Turns the folder's `model.safetensors` into `MODEL_FILE` and `WEIGHTS_FILE`."""
    original = folder / "model.safetensors"
    weights = {name: array.astype(np.float32) for name, array in load_file(original).items()}
    graph = TokenScaledGraph(weights, json.loads((folder / "config.json").read_bytes())).build()
    onnx.save(graph, folder / MODEL_FILE, save_as_external_data=True, location=WEIGHTS_FILE)
    shutil.copymode(folder / MODEL_FILE, folder / WEIGHTS_FILE)  # onnx leaves it to its owner alone
    original.unlink()


if __name__ == "__main__":
    export(Path(sys.argv[1]))
