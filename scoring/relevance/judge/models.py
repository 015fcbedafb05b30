"""Loads the files that `manage train_relevance` writes."""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scoring.errors import ModelUnavailable
from scoring.relevance.judge.calibration import Calibration
from scoring.relevance.judge.space import Space
from scoring.relevance.judge.verdict import VerdictModel
from scoring.text.onnx import open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

FORMAT = 1  # raise it whenever a feature changes
SHIPPED_DIR = Path(__file__).parent / "shipped"
ARRAYS_FILE = "arrays.npz"
NETWORK_FILE = "sentences.onnx"
MANIFEST_FILE = "manifest.json"


@dataclass(frozen=True)
class Models:
    space: Space
    sentence_network: "InferenceSession"
    calibration: Calibration  # of the sentence network
    verdict: VerdictModel
    version: str
    caution: float = 0.0  # a school's own: the log-odds that a highlight needs beyond the shipped threshold


@cache
def load_models(folder: Path = SHIPPED_DIR) -> Models:
    mend = "Reinstall Draftlight, or rebuild them with `manage train_relevance`."
    try:
        files = {name: (folder / name).read_bytes() for name in (MANIFEST_FILE, ARRAYS_FILE, NETWORK_FILE)}
        manifest = json.loads(files[MANIFEST_FILE])
        if manifest["format"] != FORMAT:
            raise ModelUnavailable(f"The relevance models in {folder} are for another version. {mend}")
        arrays = dict(np.load(io.BytesIO(files[ARRAYS_FILE])))
        return Models(
            Space.from_arrays(arrays),
            open_session(folder / NETWORK_FILE),
            Calibration(**manifest["calibration"]),
            VerdictModel.from_arrays(arrays),
            f"relevance-{hashlib.sha256(b''.join(files.values())).hexdigest()[:8]}",
        )
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise ModelUnavailable(f"The relevance models in {folder} are missing or damaged. {mend}") from error
