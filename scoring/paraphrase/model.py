"""What every kind of paraphrase model offers, and the folder that holds one. Imports no model library."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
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
KINDS = {
    "extra-trees": "scoring.paraphrase.trees.model",
    "siamese": "scoring.paraphrase.networks.model",
    "bert": "scoring.paraphrase.networks.model",
}


@dataclass(frozen=True)
class Prediction:
    scores: Mapping[Dimension, float]  # 1 to 6, before any cap
    uncertainty: float  # 0 to 1


class ParaphraseModel(Protocol):
    @property
    def version(self) -> str: ...

    def predict(self, evidence: "Evidence") -> Prediction:
        """Safe to call from several threads."""


@dataclass(frozen=True, eq=False)
class ModelFiles(Mapping[str, bytes]):
    """A model folder's files, read only when asked for: serving never needs a network's trainable weights."""

    folder: Path
    kind: str
    checksums: Mapping[str, str]
    training: Mapping[str, Any]

    def path(self, name: str) -> Path:
        if name not in self.checksums:
            raise KeyError(name)
        return self.folder / Path(name).name

    def __getitem__(self, name: str) -> bytes:
        return self.path(name).read_bytes()

    def __iter__(self) -> Iterator[str]:
        return iter(self.checksums)

    def __len__(self) -> int:
        return len(self.checksums)


def load_model(folder: Path | str | None = None) -> ParaphraseModel:
    """The model in a folder that `train_paraphrase` wrote, or else the shipped one."""
    path = SHIPPED_MODEL if folder is None else Path(folder).resolve()
    return _load(path, _read_manifest(path))


def open_folder(folder: Path) -> ModelFiles:
    """Refuses a folder in which any file is missing or damaged."""
    with _refusing_damage(folder):
        return _checked_files(folder, _read_manifest(folder))


@lru_cache(LOADED_MODELS)
def _load(folder: Path, manifest_bytes: bytes) -> ParaphraseModel:
    with _refusing_damage(folder):
        files = _checked_files(folder, manifest_bytes)
        version = f"{files.kind}-{_checksum(json.dumps(files.checksums, sort_keys=True).encode())[:8]}"
        return import_module(KINDS[files.kind]).load(files, version)


def _read_manifest(folder: Path) -> bytes:
    try:
        return (folder / MANIFEST).read_bytes()
    except OSError as error:
        raise ModelUnavailable(
            f"{folder} holds no paraphrase model ({MANIFEST}: {error.strerror}). "
            "Name a folder that `manage train_paraphrase` wrote."
        ) from error


def _checked_files(folder: Path, manifest_bytes: bytes) -> ModelFiles:
    manifest = json.loads(manifest_bytes)
    if manifest["format_version"] != FORMAT_VERSION or manifest["kind"] not in KINDS:
        raise ValueError("another version of Draftlight wrote it")
    files = ModelFiles(folder, manifest["kind"], manifest["checksums"], manifest.get("training", {}))
    for name in files:
        with files.path(name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != files.checksums[name]:
                raise ValueError(f"{name} is damaged")
    return files


@contextmanager
def _refusing_damage(folder: Path) -> Iterator[None]:
    try:
        yield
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
