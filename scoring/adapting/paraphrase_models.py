"""A paraphrase version's folder: what `train_paraphrase` wrote, a correction, or both."""

import json
from pathlib import Path

from scoring.adapting.correction import CorrectedModel, Correction
from scoring.adapting.files import read_fit, write_fit
from scoring.adapting.report import NewModel
from scoring.paraphrase.model import MANIFEST, ParaphraseModel, load_model

CORRECTION_FILE = "correction.json"
CORRECTION = "correction"


def load_version(folder: Path | None) -> ParaphraseModel:
    """None is the shipped model, which is also the base of a correction that has no other."""
    if folder is None or not (folder / CORRECTION_FILE).exists():
        return load_model(folder)
    fit = read_fit(folder / CORRECTION_FILE)
    base = load_model(folder if (folder / MANIFEST).exists() else None)
    return CorrectedModel(base, Correction(fit["cuts"]), fit["version"])


def trained_model(folder: Path, base: str = "") -> NewModel:
    """Only the files that its manifest names: whatever else lies in the folder may hold pupils' words."""
    version = load_model(folder).version
    manifest = json.loads((folder / MANIFEST).read_bytes())
    paths = [folder / Path(name).name for name in (MANIFEST, *manifest["checksums"])]
    return NewModel(version, manifest["kind"], base, paths)


def corrected_model(correction: Correction, base: str, base_folder: Path | None, output: Path) -> NewModel:
    """A school's own base goes with it, so that the version stands alone."""
    name = write_fit(output / CORRECTION_FILE, base, {"cuts": correction.cuts})
    if base_folder and (base_folder / MANIFEST).exists():
        return NewModel(name, CORRECTION, base, [output / CORRECTION_FILE, *trained_model(base_folder).paths])
    return NewModel(name, CORRECTION, base, [output / CORRECTION_FILE])
