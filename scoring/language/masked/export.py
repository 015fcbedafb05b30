"""Writes RoBERTa as an int8 ONNX graph: `python -m scoring.language.masked.export FOLDER`.

The graph is built from the weights, so it needs no torch. The word table stays outside it, because it is
both the first layer and the last, and the last is needed only for the few words being compared.
"""

import json
import logging
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from safetensors.numpy import load_file

from scoring.language.masked.model import COMMON_TOKENS, MODEL_FILE, TABLE_FILE

OPSET = 17
RUNTIME_OPS = "com.microsoft"
FIRST_POSITION = 2  # RoBERTa counts from after its padding token

Array = NDArray[Any]


class RobertaGraph:
    def __init__(self, weights: dict[str, Array], config: dict[str, Any]) -> None:
        self.weights = weights
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.linear_nodes: list[str] = []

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
        results = {"guesses": guesses, "common": common}
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in results.items()]
        inputs = [
            helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["token", table.shape[1]]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["place"]),
        ]
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in results]
        graph = helper.make_graph(self.nodes, "masked", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_OPS, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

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

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], name=output, **attributes))
        return output

    def constant(self, array: Array) -> str:
        name = f"constant_{len(self.constants)}"
        kind = np.float32 if array.dtype.kind == "f" else np.int64
        self.constants.append(numpy_helper.from_array(array.astype(kind), name))
        return name


def export(folder: Path) -> None:
    """Turns the folder's `model.safetensors` into `MODEL_FILE` and `TABLE_FILE`."""
    downloaded = folder / "model.safetensors"
    weights = {name.removeprefix("roberta."): array for name, array in load_file(downloaded).items()}
    table = weights["embeddings.word_embeddings.weight"]
    scales = np.abs(table).max(axis=1) / np.iinfo(np.int8).max
    rows = np.round(table / np.maximum(scales, 1e-12)[:, None]).astype(np.int8)  # one row is all zeros
    np.savez(folder / TABLE_FILE, rows=rows, scales=scales, biases=weights["lm_head.bias"])
    graph = RobertaGraph(weights, json.loads((folder / "config.json").read_bytes()))
    logging.disable(logging.WARNING)  # advice on pre-processing, which a graph this plain does not need
    quantize_dynamic(
        graph.build(),
        folder / MODEL_FILE,
        nodes_to_quantize=graph.linear_nodes,
        per_channel=True,
        reduce_range=True,  # full-range weights overflow on processors without VNNI
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    downloaded.unlink()


if __name__ == "__main__":
    export(Path(sys.argv[1]))
