"""Writes a network as an ONNX graph that rates one pair."""

import logging
import tempfile
import warnings
from pathlib import Path

import numpy as np
import torch

from scoring.errors import ModelUnavailable
from scoring.lab.paraphrase.networks.network import Network
from scoring.text.onnx import open_session

OPSET = 17
TRACED_PAIR = ("Ice melts in the sun.", "The sun turns ice into water.")
CHECKED_PAIR = ("Owls hunt mice at night because they can see well in the dark.", "Owls hunt at night.")
TOLERANCE = 0.01  # of a logit


def export_graph(network: Network, quantised: bool) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch) / "graph.onnx"
        try:
            _trace(network.eval(), graph)
            _check(network, graph)
        except Exception as error:  # each encoder fails in a way of its own
            reason = (str(error).strip() or repr(error)).splitlines()[0]
            raise ModelUnavailable(f"Could not export this network to ONNX: {reason}") from error
        if quantised:
            _quantise(graph)
        return graph.read_bytes()


def _trace(network: Network, graph: Path) -> None:
    example = network.batch([network.read_pair(*TRACED_PAIR)])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about what tracing may get wrong, which `_check` settles
        torch.onnx.export(
            network,
            tuple(example.values()),
            graph,
            input_names=list(example),
            dynamic_axes={name: {1: f"{name}_length"} for name in example},
            opset_version=OPSET,
            dynamo=False,  # the newer exporter needs another library
        )


@torch.no_grad()
def _check(network: Network, graph: Path) -> None:
    """Tracing can fix the example's length into the graph, so another length must give torch's answer."""
    inputs = network.batch([network.read_pair(*CHECKED_PAIR)])
    session = open_session(graph)
    (logits,) = session.run(None, {each.name: inputs[each.name].numpy() for each in session.get_inputs()})
    if not np.allclose(logits, network(**inputs).numpy(), atol=TOLERANCE):
        raise ValueError("its ratings changed on the way. Choose another encoder.")


def _quantise(graph: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    logging.disable(logging.WARNING)  # advice on pre-processing, which ONNX Runtime does as it loads
    try:
        quantize_dynamic(
            graph,
            graph,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,  # full-range weights overflow on processors without VNNI
        )
    finally:
        logging.disable(logging.NOTSET)
