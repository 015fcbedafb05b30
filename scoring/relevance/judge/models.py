"""Loads the files that `manage train_relevance` and `manage train_second_opinion` write."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scoring.model_folders import opening
from scoring.relevance.judge.calibration import Calibration
from scoring.relevance.judge.folder import ARRAYS_FILE, JUDGES, NETWORK_FILE, PROBE_FILE, SHIPPED_DIR
from scoring.relevance.judge.second_opinion import SecondOpinion
from scoring.relevance.judge.space import Space
from scoring.relevance.judge.thresholds import DEFAULTS, Thresholds
from scoring.relevance.judge.verdict import VerdictModel
from scoring.text.onnx import open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


@dataclass(frozen=True)
class Models:
    space: Space
    sentence_network: "InferenceSession"
    calibration: Calibration  # of the sentence network
    verdict: VerdictModel
    version: str
    caution: float = 0.0  # a school's own: the log-odds that a highlight needs beyond the shipped threshold
    thresholds: Thresholds = DEFAULTS
    second_opinion: SecondOpinion | None = None  # without one, the sentence network decides


@cache
def load_models(folder: Path = SHIPPED_DIR) -> Models:
    with opening(folder, JUDGES) as files:
        arrays = dict(np.load(io.BytesIO(files[ARRAYS_FILE])))
        second_opinion = None
        if fitted := files.fitted.get("second_opinion"):
            second_opinion = SecondOpinion.from_manifest(fitted, np.load(io.BytesIO(files[PROBE_FILE])))
        return Models(
            Space.from_arrays(arrays),
            open_session(files.path(NETWORK_FILE)),
            Calibration(**files.fitted["calibration"]),
            VerdictModel.from_arrays(arrays),
            files.version,
            thresholds=Thresholds.from_manifest(files.thresholds),
            second_opinion=second_opinion,
        )
