from pathlib import Path
from typing import TYPE_CHECKING

from scoring.errors import ModelUnavailable

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


def open_session(model: Path) -> "InferenceSession":
    """A single-threaded session: a worker process has one core. Call it after any fork."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise ModelUnavailable(f"The model file {model} is missing or damaged: {error}") from error
