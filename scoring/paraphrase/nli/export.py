"""Writes a DeBERTa-v3 classifier as an int8 ONNX graph: `python -m scoring.paraphrase.nli.export FOLDER`.

The graph is built from the weights, not traced through torch. A traced DeBERTa scores every token against
all 512 relative positions in every layer; this one looks only at the distances that the pair has, and needs
no padding mask. A test holds its output to that of transformers.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper
from safetensors.numpy import load_file

from scoring.paraphrase.nli.model import MODEL_FILE, TAPPED_LAYERS
from scoring.text.onnx_graph import RUNTIME_OPS, Array, Graph

ATTENTION_TERMS = 3  # content to content, content to position, position to content


class DebertaGraph(Graph):
    def __init__(self, weights: dict[str, Array], config: dict[str, Any]) -> None:
        super().__init__({name.removeprefix("deberta."): array for name, array in weights.items()}, config)
        self.heads = config["num_attention_heads"]

    def build(self) -> onnx.ModelProto:
        states = [self.normalise(self.embed(), "embeddings")]
        self.length = self.op("Shape", "tokens", start=1)
        for layer in range(self.config["num_hidden_layers"]):
            states.append(self.layer(states[-1], f"encoder.layer.{layer}"))
        first_token = self.op("Gather", states[-1], np.array(0), axis=1)
        pooled = self.op("Gelu", self.linear(first_token, "pooler.dense"), domain=RUNTIME_OPS)
        results = {"logits": self.linear(pooled, "classifier")}
        results |= {f"layer_{layer}": states[layer] for layer in TAPPED_LAYERS}
        inputs = [
            helper.make_tensor_value_info("tokens", TensorProto.INT64, ["direction", "token"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["distance"]),
        ]
        return self.finished("nli", inputs, results)

    def embed(self) -> str:
        state = self.op("Gather", self.weights["embeddings.word_embeddings.weight"], "tokens")
        self.linear_nodes.append(state)
        return state

    def layer(self, state: str, name: str) -> str:
        attended = self.linear(self.attend(state, f"{name}.attention.self"), f"{name}.attention.output.dense")
        state = self.normalise(self.op("Add", attended, state), f"{name}.attention.output")
        wide = self.op("Gelu", self.linear(state, f"{name}.intermediate.dense"), domain=RUNTIME_OPS)
        narrow = self.linear(wide, f"{name}.output.dense")
        return self.normalise(self.op("Add", narrow, state), f"{name}.output")

    def attend(self, state: str, name: str) -> str:
        query, key, value = (
            self.by_head(self.linear(state, f"{name}.{part}_proj")) for part in ("query", "key", "value")
        )
        to_position = self.by_distance(query, self.position_table(f"{name}.key_proj"))
        from_position = self.by_distance(key, self.position_table(f"{name}.query_proj"), mirrored=True)
        scores = self.op("Add", self.scaled_product(query, key), to_position)
        scores = self.op("Add", scores, self.op("Transpose", from_position, perm=[0, 1, 3, 2]))
        mixed = self.op("MatMul", self.op("Softmax", scores, axis=-1), value)
        return self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))

    def position_table(self, projection: str) -> Array:
        """Heads x positions x width. It depends on no text, so it is worked out here, once."""
        rows = self.weights["encoder.rel_embeddings.weight"]
        rows = rows - rows.mean(axis=1, keepdims=True)
        rows /= np.sqrt(rows.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        rows = rows * self.weights["encoder.LayerNorm.weight"] + self.weights["encoder.LayerNorm.bias"]
        rows = rows @ self.weights[f"{projection}.weight"].T + self.weights[f"{projection}.bias"]
        return rows.reshape(len(rows), self.heads, -1).transpose(1, 0, 2)

    def by_distance(self, tokens: str, table: Array, mirrored: bool = False) -> str:
        """Cell i, j is token i times the table's row for the distance i - j (j - i if mirrored)."""
        if mirrored:  # row r of the table stands for the distance r - len / 2
            table = np.roll(table[:, ::-1], 1, axis=1)
        scores = self.scaled_product(tokens, self.op("Gather", table, "positions", axis=1))
        # `positions` runs from distance n down to -n. Cutting the flat scores into rows that are one
        # cell shorter shifts each row by one more than the last, which is far quicker than a gather.
        flat = self.op("Reshape", scores, np.array([0, 0, -1]))
        flat = self.op("Slice", flat, self.length, np.array([sys.maxsize]), np.array([2]))
        padded = self.op("Concat", np.array([0, 0]), self.length, np.array([-1]), axis=0)
        return self.op("Slice", self.op("Reshape", flat, padded), np.array([0]), self.length, np.array([3]))

    def scaled_product(self, left: str, right: str) -> str:
        scale = (ATTENTION_TERMS * self.config["hidden_size"] / self.heads) ** -0.5
        return self.op("FusedMatMul", left, right, alpha=scale, transB=1, domain=RUNTIME_OPS)

    def by_head(self, state: str) -> str:
        split = self.op("Reshape", state, np.array([0, 0, self.heads, -1]))
        return self.op("Transpose", split, perm=[0, 2, 1, 3])

    def linear(self, state: str, name: str) -> str:
        product = self.op("MatMul", state, self.weights[f"{name}.weight"].T)
        if name.startswith("encoder"):
            self.linear_nodes.append(product)
        return self.op("Add", product, self.weights[f"{name}.bias"])

    def normalise(self, state: str, name: str) -> str:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", state, scale, shift, epsilon=self.config["layer_norm_eps"])


def export(folder: Path) -> None:
    """Turns the folder's `model.safetensors` into `MODEL_FILE`."""
    weights = folder / "model.safetensors"
    graph = DebertaGraph(load_file(weights), json.loads((folder / "config.json").read_bytes()))
    graph.save_as_int8(graph.build(), folder / MODEL_FILE)
    weights.unlink()


if __name__ == "__main__":
    export(Path(sys.argv[1]))
