"""What every kind of paraphrase model offers, and the folder that holds one. Imports no model library."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from scoring.model_folders import Family, ModelFiles, opening, read_manifest
from scoring.paraphrase.results import Dimension

if TYPE_CHECKING:
    from scoring.paraphrase.evidence import Evidence

SHIPPED_MODEL = Path(__file__).resolve().parent / "data" / "model"
SHIPPED_MEANING_CHECK = SHIPPED_MODEL.with_name("meaning")
LOADED_MODELS = 4  # the active one, and a few that are being compared with it

# Each kind's module has `load(files, version) -> ParaphraseModel`.
KINDS = {
    "extra-trees": "scoring.paraphrase.trees.model",
    "siamese": "scoring.paraphrase.networks.model",
    "bert": "scoring.paraphrase.networks.model",
}
PARAPHRASE_MODELS = Family(
    "paraphrase model",
    KINDS,
    "Name a folder that `manage train_paraphrase` wrote, copy it again, or train it again.",
)
MEANING_KIND = "meaning"
MEANING_CHECKS = Family(
    "meaning check", [MEANING_KIND], "Reinstall Draftlight, or run `manage train_meaning`."
)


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
    if path == SHIPPED_MODEL:
        return _load_shipped(shipped_version())
    return _load(path, read_manifest(path, PARAPHRASE_MODELS).version)


def shipped_version() -> str:
    """Names the trees and the meaning check together."""
    check = read_manifest(SHIPPED_MEANING_CHECK, MEANING_CHECKS).version
    return f"{read_manifest(SHIPPED_MODEL, PARAPHRASE_MODELS).version}-{check.rpartition('-')[2]}"


def open_folder(folder: Path) -> ModelFiles:
    """Refuses a folder in which any file is missing or damaged."""
    with opening(folder, PARAPHRASE_MODELS) as files:
        return files


@lru_cache(1)
def _load_shipped(version: str) -> ParaphraseModel:
    trees = _load(SHIPPED_MODEL, version)
    return import_module("scoring.paraphrase.meaning.model").CheckedModel(trees, version)


@lru_cache(LOADED_MODELS)
def _load(folder: Path, _version: str) -> ParaphraseModel:
    """The version is part of the cache's key, since a folder can be written again."""
    with opening(folder, PARAPHRASE_MODELS) as files:
        return import_module(KINDS[files.kind]).load(files, files.version)
