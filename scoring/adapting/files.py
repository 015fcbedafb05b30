"""An adapted model is a manifest alone: thresholds that were fitted on top of another model."""

from pathlib import Path
from typing import Any

from scoring.model_folders import ADAPTED, Family, read_manifest, save_model


def write_fit(path: Path, base: str, fields: dict[str, Any]) -> str:
    """Returns the version's name, which follows from the content."""
    return save_model(path.parent, ADAPTED, {}, {}, thresholds=fields, base=base, manifest_name=path.name)


def read_fit(path: Path) -> dict[str, Any]:
    fit = read_manifest(path.parent, Family("adapted model", [ADAPTED], "Adapt again.", path.name))
    return {"version": fit.version, "base": fit.base, **fit.thresholds}
