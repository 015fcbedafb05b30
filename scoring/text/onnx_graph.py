"""Builds an ONNX graph straight from a model's weights, so that exporting needs no torch."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

OPSET = 17
RUNTIME_OPS = "com.microsoft"

Array = NDArray[Any]


class Graph:
    def __init__(self, weights: dict[str, Array], config: dict[str, Any]) -> None:
        self.weights, self.config = weights, config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.linear_nodes: list[str] = []  # those that `save_as_int8` quantises

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], name=output, **attributes))
        return output

    def constant(self, array: Array) -> str:
        stored = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(stored, f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def finished(
        self, name: str, inputs: Sequence[onnx.ValueInfoProto], results: Mapping[str, str]
    ) -> onnx.ModelProto:
        self.nodes += [helper.make_node("Identity", [value], [output]) for output, value in results.items()]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None) for output in results]
        graph = helper.make_graph(self.nodes, name, inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_OPS, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def save_as_int8(self, model: onnx.ModelProto, path: Path) -> None:
        from onnxruntime.quantization import quantize_dynamic

        logging.disable(logging.WARNING)  # advice on pre-processing, which a graph this plain does not need
        quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            nodes_to_quantize=self.linear_nodes,
            per_channel=True,
            reduce_range=True,  # full-range weights overflow on processors without VNNI
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
