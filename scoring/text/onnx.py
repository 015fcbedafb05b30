"""ONNX Runtime sessions. Each is single-threaded, since a worker process has one core."""

import hashlib
import shutil
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scoring.downloads.cache import CachedModel, cache_dir
from scoring.errors import ModelUnavailable

if TYPE_CHECKING:
    from onnxruntime import InferenceSession, SessionOptions

GRAPH_FILE = "model.onnx"
ERRORS_ONLY = 3  # it would warn that a packed model suits only this kind of processor


def open_session(model: Path) -> "InferenceSession":
    """Call it after any fork."""
    return _open(model, _options())


def open_shared_session(model: CachedModel, file: str = GRAPH_FILE) -> "InferenceSession":
    """The weights are mapped from disk, so all processes on a machine share one copy."""
    from onnxruntime import GraphOptimizationLevel

    options = _options()
    options.graph_optimization_level = GraphOptimizationLevel.ORT_DISABLE_ALL  # packing has done that
    return _open(packed(model, file).path() / GRAPH_FILE, options)


def packed(model: CachedModel, file: str = GRAPH_FILE) -> CachedModel:
    """The model as this runtime lays it out for this processor, which each process would otherwise copy."""
    import onnxruntime
    from numpy._core._multiarray_umath import __cpu_features__

    features = sorted(name for name, is_present in __cpu_features__.items() if is_present)
    processor = hashlib.sha256(" ".join(features).encode()).hexdigest()[:8]
    family = f"{model.folder_name}-packed-{processor}"
    build = partial(_pack, model, file, family)
    name = model.description.partition(" (")[0]
    return CachedModel(f"{family}-{onnxruntime.__version__}", name, build, doing="Preparing")


def _pack(model: CachedModel, file: str, family: str, folder: Path) -> None:
    options = _options()
    options.log_severity_level = ERRORS_ONLY
    options.optimized_model_filepath = str(folder / GRAPH_FILE)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "weights.bin")
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    _open(model.path() / file, options)
    for outdated in cache_dir().glob(f"{family}-*/"):
        if outdated != folder:
            shutil.rmtree(outdated, ignore_errors=True)


def _options() -> "SessionOptions":
    from onnxruntime import SessionOptions

    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # each session would keep the room for its longest text
    return options


def _open(model: Path, options: "SessionOptions") -> "InferenceSession":
    from onnxruntime import InferenceSession

    try:
        return InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise ModelUnavailable(f"The model file {model} is missing or damaged: {error}") from error
