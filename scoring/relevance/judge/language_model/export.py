"""Writes a Llama-style model as an int8 ONNX graph. Run it as a module, with the model's folder.

The graph is built from the weights, so no torch is needed. A few of this model's activations are thousands of
times the rest, which ruins ordinary dynamic int8. Here each token has a scale of its own, and the state is
turned by a fixed rotation that spreads such values out and changes no result.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper
from safetensors import deserialize

from scoring.relevance.judge.language_model.model import MAX_POSITIONS, MODEL_FILE
from scoring.text.onnx_graph import RUNTIME_OPS, Array, Graph

WEIGHT_STEPS = 63  # full-range weights overflow on processors without VNNI
STEPS = 127
TAPPED_LAYER = 20  # of 30; later layers turn from what is meant to the next word


class LlamaGraph(Graph):
    def __init__(self, weights: dict[str, Array], config: dict[str, Any]) -> None:
        super().__init__(weights, config)
        self.width = config["hidden_size"]
        self.heads, self.groups = config["num_attention_heads"], config["num_key_value_heads"]
        self.head_width = self.width // self.heads
        noise = np.random.default_rng(0).normal(size=(self.width, self.width))
        self.rotation = np.linalg.qr(noise)[0].astype(np.float32)
        half = self.head_width // 2
        angles = np.arange(MAX_POSITIONS)[:, None] * config["rope_theta"] ** (-np.arange(half) / half)
        self.turns = [self.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def build(self) -> onnx.ModelProto:
        table = self.weights["embed_tokens"]
        state = self.look_up(table @ self.rotation)
        for layer in range(self.config["num_hidden_layers"]):
            state = self.op("Add", state, self.attend(state, f"layers.{layer}"))
            state = self.op("Add", state, self.feed_forward(state, f"layers.{layer}"))
            if layer == TAPPED_LAYER:
                tapped = self.op("MatMul", self.normalise(state), self.rotation.T)
        asked = self.normalise(self.op("Gather", state, "at", axis=1))
        # What all the words share adds the same to every logit, and would waste the eight bits.
        logits = self.linear(asked, (table - table.mean(axis=0)) * self.weights["norm"] @ self.rotation)
        result = self.op("GatherElements", self.op("LogSoftmax", logits, axis=-1), "targets", axis=2)
        inputs = [
            helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "token"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, [1, "token"]),
            helper.make_tensor_value_info("mask", TensorProto.FLOAT, ["token", "token"]),
            helper.make_tensor_value_info("at", TensorProto.INT64, ["asked"]),
            helper.make_tensor_value_info("targets", TensorProto.INT64, [1, "asked", 1]),
        ]
        return self.finished("language", inputs, {"likelihoods": result, "states": tapped})

    def look_up(self, table: Array) -> str:
        scales = abs(table).max(axis=1, keepdims=True) / STEPS
        rows = self.op("Gather", np.round(table / scales).astype(np.int8), "tokens")
        return self.op(
            "Mul", self.op("Cast", rows, to=TensorProto.FLOAT), self.op("Gather", scales, "tokens")
        )

    def attend(self, state: str, layer: str) -> str:
        query, key, value, output = (self.weights[f"{layer}.self_attn.{part}_proj"] for part in "qkvo")
        normal, gain = self.normalise(state), self.weights[f"{layer}.input_layernorm"]
        both = self.linear(normal, np.vstack([query / self.head_width**0.5, key]) * gain @ self.rotation)
        both = self.op("RotaryEmbedding", both, "positions", *self.turns, domain=RUNTIME_OPS)
        every = self.heads + self.groups
        both = self.op("Transpose", self.reshape(both, -1, every, self.head_width), perm=[1, 0, 2])
        queries, keys = (
            self.reshape(self.op("Slice", both, np.array([first]), np.array([last])), *shape)
            for first, last, shape in (
                (0, self.heads, (self.groups, self.heads // self.groups, -1, self.head_width)),
                (self.heads, every, (self.groups, 1, -1, self.head_width)),
            )
        )
        values = self.linear(normal, value * gain @ self.rotation)
        values = self.op(
            "Transpose", self.reshape(values, -1, self.groups, 1, self.head_width), perm=[1, 2, 0, 3]
        )
        scores = self.op("Add", self.op("FusedMatMul", queries, keys, transB=1, domain=RUNTIME_OPS), "mask")
        mixed = self.op(
            "Transpose", self.op("MatMul", self.op("Softmax", scores, axis=-1), values), perm=[2, 0, 1, 3]
        )
        return self.linear(self.reshape(mixed, 1, -1, self.width), self.rotation.T @ output)

    def feed_forward(self, state: str, layer: str) -> str:
        normal, gain = self.normalise(state), self.weights[f"{layer}.post_attention_layernorm"]
        gate, wide = (
            self.linear(normal, self.weights[f"{layer}.mlp.{part}_proj"] * gain @ self.rotation)
            for part in ("gate", "up")
        )
        gated = self.op("Mul", self.op("QuickGelu", gate, alpha=1.0, domain=RUNTIME_OPS), wide)
        return self.linear(gated, self.rotation.T @ self.weights[f"{layer}.mlp.down_proj"])

    def linear(self, state: str, weights: Array) -> str:
        scales = (abs(weights).max(axis=1) / WEIGHT_STEPS + 1e-12).astype(np.float32)
        small = np.round(weights / scales[:, None]).astype(np.int8).T
        step, zero = np.array(1 / STEPS, np.float32), np.array(STEPS + 1, np.uint8)
        largest = self.op("ReduceMax", self.op("Abs", state), axes=[-1])
        rounded = self.op("QuantizeLinear", self.op("Div", state, largest), step, zero)
        product = self.op("MatMulIntegerToFloat", rounded, small, step, scales, zero, domain=RUNTIME_OPS)
        return self.op("Mul", product, largest)

    def normalise(self, state: str) -> str:
        """Without its gain, which the next weights hold, so that the rotation passes through."""
        ones = np.ones(self.width, np.float32)
        return self.op(
            "SimplifiedLayerNormalization", state, ones, epsilon=self.config["rms_norm_eps"], axis=-1
        )

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape))


def read_weights(path: Path) -> dict[str, Array]:
    """They are bfloat16, which numpy lacks: the upper half of a float32."""
    return {
        name.removeprefix("model.").removesuffix(".weight"): (
            (np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
        ).reshape(tensor["shape"])
        for name, tensor in deserialize(path.read_bytes())
    }


def export(folder: Path) -> None:
    """Turns the folder's `model.safetensors` into `MODEL_FILE`."""
    weights = folder / "model.safetensors"
    graph = LlamaGraph(read_weights(weights), json.loads((folder / "config.json").read_bytes()))
    onnx.save(graph.build(), folder / MODEL_FILE)
    weights.unlink()


if __name__ == "__main__":
    export(Path(sys.argv[1]))
