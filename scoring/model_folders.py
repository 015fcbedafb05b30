"""Writes and opens the folder of any trained model. Imports no model library.

A folder's manifest has its format, its kind, a checksum of each file, its thresholds, any small fitted
numbers, and how it was trained. A version's name follows from all of that but the last.
"""

import hashlib
import json
import zipfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scoring.errors import BadInput, ModelUnavailable

MANIFEST = "manifest.json"
FORMAT_VERSION = 2
ADAPTED = "adapted"  # the kind of whatever is fitted on top of another model

_FORMAT_1_JUDGE_FILES = ("arrays.npz", "sentences.onnx")
_OTHER_RELEASE = "another version of Draftlight wrote it"


@dataclass(frozen=True)
class Family:
    """Models that do one job. When their inputs change, they get a new kind, and the old one still loads."""

    title: str  # "paraphrase model"
    kinds: Collection[str]
    remedy: str  # what to do when a folder is refused
    manifest: str = MANIFEST  # an adapted model has another, since it may share its base's folder


@dataclass(frozen=True, eq=False)
class ModelFiles(Mapping[str, bytes]):
    """A model folder's files, read only when asked for: serving never needs a network's trainable weights."""

    folder: Path
    kind: str
    checksums: Mapping[str, str]
    training: Mapping[str, Any]
    thresholds: Mapping[str, Any] = field(default_factory=dict)
    fitted: Mapping[str, Any] = field(default_factory=dict)
    base: str = ""  # the version that it was adapted from
    version: str = ""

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


@contextmanager
def opening(folder: Path, family: Family) -> Iterator[ModelFiles]:
    """Checks every file. Build the model inside the block, and a failure there also refuses the folder."""
    files = read_manifest(folder, family)
    with _refusing_damage(folder, family):
        for name, checksum in files.checksums.items():
            with files.path(name).open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
                    raise ValueError(f"{name} is damaged")
        yield files


def read_manifest(folder: Path, family: Family) -> ModelFiles:
    """Checks no file, so it is quick enough for a page."""
    try:
        content = (folder / family.manifest).read_bytes()
    except OSError as error:
        raise ModelUnavailable(
            f"{folder} holds no {family.title} ({family.manifest}: {error.strerror}). {family.remedy}"
        ) from error
    with _refusing_damage(folder, family):
        manifest = json.loads(content)
        if "format_version" not in manifest:
            files = _from_format_1(folder, manifest, content)
        elif manifest["format_version"] in (1, FORMAT_VERSION):
            files = _from_manifest(folder, manifest)
        else:
            raise ValueError(_OTHER_RELEASE)
        if files.kind not in family.kinds:
            raise ValueError(f"it is of the kind {files.kind!r}, so it has another job, or {_OTHER_RELEASE}")
        return files


def save_model(
    folder: Path,
    kind: str,
    files: Mapping[str, bytes],
    training: Mapping[str, Any],
    *,
    thresholds: Mapping[str, Any] | None = None,
    fitted: Mapping[str, Any] | None = None,
    base: str = "",
    manifest_name: str = MANIFEST,
) -> str:
    """Returns the version. The manifest goes last, so a reader refuses a folder that is half written."""
    checksums = {name: _checksum(content) for name, content in files.items()}
    manifest = {"kind": kind, "format_version": FORMAT_VERSION, "checksums": checksums, "base": base}
    text = json.dumps(
        {**manifest, "thresholds": thresholds or {}, "fitted": fitted or {}, "training": training}, indent=2
    )
    prepare_folder(folder)
    try:
        for name, content in {**files, manifest_name: f"{text}\n".encode()}.items():
            partial = folder / f"{name}.partial"
            partial.write_bytes(content)
            partial.replace(folder / name)
    except OSError as error:
        raise BadInput(
            f"Could not write to {folder}: {error.strerror}. Check the folder and the disk."
        ) from error
    return _from_manifest(folder, json.loads(text)).version


def prepare_folder(folder: Path) -> None:
    """Call it before training, so that a wrong path costs no time."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Could not make the folder {folder}: {error.strerror}. Choose another.") from error


def version_on_base(version: str, fitted_on: str, base: str) -> str:
    """What an adapted model's results carry. After an upgrade replaces its base, they are other results."""
    return version if base == fitted_on else f"{version}-on-{base}"


def _from_manifest(folder: Path, manifest: Mapping[str, Any]) -> ModelFiles:
    kind, checksums, base = manifest["kind"], dict(manifest["checksums"]), manifest.get("base", "")
    thresholds, fitted = dict(manifest.get("thresholds", {})), dict(manifest.get("fitted", {}))
    # A model that is only its files has the name that it had in format 1.
    content = [checksums, thresholds, fitted, base] if thresholds or fitted or base else checksums
    version = _version(kind, json.dumps(content, sort_keys=True).encode())
    return ModelFiles(
        folder, kind, checksums, manifest.get("training", {}), thresholds, fitted, base, version
    )


def _from_format_1(folder: Path, manifest: Mapping[str, Any], content: bytes) -> ModelFiles:
    """In format 1 the judge and the adapted models had manifests of their own, with no kind or checksums."""
    if manifest["format"] != 1:
        raise ValueError(_OTHER_RELEASE)
    if "version" in manifest:
        moved = {name: value for name, value in manifest.items() if name not in ("format", "version", "base")}
        return ModelFiles(folder, ADAPTED, {}, {}, moved, {}, manifest["base"], manifest["version"])
    files = {name: (folder / name).read_bytes() for name in _FORMAT_1_JUDGE_FILES}
    return ModelFiles(
        folder,
        "relevance",
        {name: _checksum(file) for name, file in files.items()},
        manifest.get("recipe", {}),
        fitted={"calibration": manifest["calibration"]},
        version=_version("relevance", b"".join([content, *files.values()])),
    )


@contextmanager
def _refusing_damage(folder: Path, family: Family) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        reason = f"{family.manifest} is damaged" if isinstance(error, json.JSONDecodeError) else error
        raise ModelUnavailable(
            f"The {family.title} in {folder} cannot be used: {reason}. {family.remedy}"
        ) from error


def _version(kind: str, content: bytes) -> str:
    return f"{kind}-{_checksum(content)[:8]}"


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
