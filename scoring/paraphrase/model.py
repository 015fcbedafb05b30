"""What every kind of paraphrase model offers, and the folder that holds one. Imports no model library."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from scoring.errors import BadInput, ModelUnavailable
from scoring.paraphrase.results import Dimension

if TYPE_CHECKING:
    from scoring.paraphrase.evidence import Evidence

SHIPPED_MODEL = Path(__file__).parent / "data" / "model"
MANIFEST = "manifest.json"
FORMAT_VERSION = 1
LOADED_MODELS = 4  # the active one, and a few that are being compared with it

# Each kind's module has `load(files, version) -> ParaphraseModel`.
KINDS = {"extra-trees": "scoring.paraphrase.trees.model"}


@dataclass(frozen=True)
class Prediction:
    scores: Mapping[Dimension, float]  # 1 to 6, before any cap
    uncertainty: float  # 0 to 1


class ParaphraseModel(Protocol):
    @property
    def version(self) -> str: ...

    def predict(self, evidence: "Evidence") -> Prediction:
        """Safe to call from several threads."""


def load_model(folder: Path | str | None = None) -> ParaphraseModel:
    """The model in a folder that `train_paraphrase` wrote, or else the shipped one."""
    path = SHIPPED_MODEL if folder is None else Path(folder).resolve()
    try:
        manifest = (path / MANIFEST).read_bytes()
    except OSError as error:
        raise ModelUnavailable(
            f"{path} holds no paraphrase model ({MANIFEST}: {error.strerror}). "
            "Name a folder that `manage train_paraphrase` wrote."
        ) from error
    return _load(path, manifest)


@lru_cache(LOADED_MODELS)
def _load(folder: Path, manifest_bytes: bytes) -> ParaphraseModel:
    try:
        manifest = json.loads(manifest_bytes)
        kind, checksums = manifest["kind"], manifest["checksums"]
        if manifest["format_version"] != FORMAT_VERSION or kind not in KINDS:
            raise ValueError("another version of Draftlight wrote it")
        files = {name: (folder / Path(name).name).read_bytes() for name in checksums}
        for name, content in files.items():
            if _checksum(content) != checksums[name]:
                raise ValueError(f"{name} is damaged")
        version = f"{kind}-{_checksum(json.dumps(checksums, sort_keys=True).encode())[:8]}"
        return import_module(KINDS[kind]).load(files, version)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelUnavailable(
            f"The paraphrase model in {folder} cannot be used: {error}. Copy it again, or train it again."
        ) from error


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Could not make the folder {folder}: {error.strerror}. Choose another.") from error


def save_model(folder: Path, kind: str, files: Mapping[str, bytes], training: Mapping[str, Any]) -> None:
    """The manifest goes last, so a reader refuses a folder that is half written."""
    checksums = {name: _checksum(content) for name, content in files.items()}
    manifest = {"kind": kind, "format_version": FORMAT_VERSION, "checksums": checksums, "training": training}
    prepare_folder(folder)
    try:
        for name, content in {**files, MANIFEST: f"{json.dumps(manifest, indent=2)}\n".encode()}.items():
            partial = folder / f"{name}.partial"
            partial.write_bytes(content)
            partial.replace(folder / name)
    except OSError as error:
        raise BadInput(
            f"Could not write to {folder}: {error.strerror}. Check the folder and the disk."
        ) from error


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
