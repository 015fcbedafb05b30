"""Writes RoBERTa as an int8 ONNX graph: `python -m scoring.language.masked.export FOLDER`.

The word table stays outside the graph, because it is both the first layer and the last, and the last is
needed only for the few words being compared.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from safetensors.numpy import load_file

from scoring.language.masked.model import COMMON_TOKENS, MODEL_FILE, TABLE_FILE
from scoring.text.onnx_graph import RUNTIME_OPS, Array, Graph

FIRST_POSITION = 2  # RoBERTa counts from after its padding token


class RobertaGraph(Graph):
    def build(self) -> onnx.ModelProto:
        """From word vectors and the places asked about, to those places' states and common words' logits."""
        positions = self.weights["embeddings.position_embeddings.weight"][FIRST_POSITION:]
        positions = positions + self.weights["embeddings.token_type_embeddings.weight"]
        placed = self.op("Slice", positions, np.array([0]), self.op("Shape", "vectors", end=1))
        state = self.normalise(self.op("Add", "vectors", placed), "embeddings.LayerNorm")
        layers = self.config["num_hidden_layers"]
        for layer in range(layers):
            # No later layer reads the last one's other places, so they are not worked out.
            asking = self.op("Gather", state, "places") if layer == layers - 1 else state
            state = self.layer(asking, state, f"encoder.layer.{layer}")
        wide = self.op("Gelu", self.linear(state, "lm_head.dense"), domain=RUNTIME_OPS)
        guesses = self.normalise(wide, "lm_head.layer_norm")
        table = self.weights["embeddings.word_embeddings.weight"][:COMMON_TOKENS]
        common = self.product(guesses, table, self.weights["lm_head.bias"][:COMMON_TOKENS])
        inputs = [
            helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["token", table.shape[1]]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["place"]),
        ]
        return self.finished("masked", inputs, {"guesses": guesses, "common": common})

    def layer(self, asking: str, state: str, name: str) -> str:
        mixed = self.attend(asking, state, f"{name}.attention.self")
        attended = self.op("Add", self.linear(mixed, f"{name}.attention.output.dense"), asking)
        state = self.normalise(attended, f"{name}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.linear(state, f"{name}.intermediate.dense"), domain=RUNTIME_OPS)
        narrow = self.linear(wide, f"{name}.output.dense")
        return self.normalise(self.op("Add", narrow, state), f"{name}.output.LayerNorm")

    def attend(self, asking: str, state: str, name: str) -> str:
        query = self.by_head(self.linear(asking, f"{name}.query"))
        key, value = (self.by_head(self.linear(state, f"{name}.{part}")) for part in ("key", "value"))
        scale = (self.config["hidden_size"] / self.config["num_attention_heads"]) ** -0.5
        scores = self.op("FusedMatMul", query, key, alpha=scale, transB=1, domain=RUNTIME_OPS)
        mixed = self.op("MatMul", self.op("Softmax", scores, axis=-1), value)
        return self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))

    def by_head(self, state: str) -> str:
        split = self.op("Reshape", state, np.array([0, self.config["num_attention_heads"], -1]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def linear(self, state: str, name: str) -> str:
        return self.product(state, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def product(self, state: str, weight: Array, bias: Array) -> str:
        self.linear_nodes.append(self.op("MatMul", state, weight.T))
        return self.op("Add", self.linear_nodes[-1], bias)

    def normalise(self, state: str, name: str) -> str:
        scale, shift = (self.weights[f"{name}.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", state, scale, shift, epsilon=self.config["layer_norm_eps"])


def export(folder: Path) -> None:
    """Turns the folder's `model.safetensors` into `MODEL_FILE` and `TABLE_FILE`."""
    downloaded = folder / "model.safetensors"
    weights = {name.removeprefix("roberta."): array for name, array in load_file(downloaded).items()}
    table = weights["embeddings.word_embeddings.weight"]
    scales = np.abs(table).max(axis=1) / np.iinfo(np.int8).max
    rows = np.round(table / np.maximum(scales, 1e-12)[:, None]).astype(np.int8)  # one row is all zeros
    np.savez(folder / TABLE_FILE, rows=rows, scales=scales, biases=weights["lm_head.bias"])
    graph = RobertaGraph(weights, json.loads((folder / "config.json").read_bytes()))
    graph.save_as_int8(graph.build(), folder / MODEL_FILE)
    downloaded.unlink()


if __name__ == "__main__":
    export(Path(sys.argv[1]))
