"""A paraphrase version's folder: what `train_paraphrase` wrote, a correction, or both."""

from pathlib import Path

from scoring.adapting.correction import CorrectedModel, Correction
from scoring.adapting.files import read_fit, write_fit
from scoring.adapting.report import NewModel
from scoring.model_folders import MANIFEST, version_on_base
from scoring.paraphrase.model import ParaphraseModel, load_model, open_folder

CORRECTION_FILE = "correction.json"
CORRECTION = "correction"


def load_version(folder: Path | None) -> ParaphraseModel:
    """None is the shipped model, which is also the base of a correction that has no other."""
    if folder is None or not (folder / CORRECTION_FILE).exists():
        return load_model(folder)
    fit = read_fit(folder / CORRECTION_FILE)
    base = load_model(folder if (folder / MANIFEST).exists() else None)
    version = version_on_base(fit["version"], fit["base"], base.version)
    return CorrectedModel(base, Correction(fit["cuts"]), version)


def trained_model(folder: Path, base: str = "") -> NewModel:
    """Only the files that its manifest names: whatever else lies in the folder may hold pupils' words."""
    version, files = load_model(folder).version, open_folder(folder)
    return NewModel(version, files.kind, base, [folder / MANIFEST, *map(files.path, files)])


def corrected_model(correction: Correction, base: str, base_folder: Path | None, output: Path) -> NewModel:
    """A school's own base goes with it, so that the version stands alone."""
    name = write_fit(output / CORRECTION_FILE, base, {"cuts": correction.cuts})
    if base_folder and (base_folder / MANIFEST).exists():
        return NewModel(name, CORRECTION, base, [output / CORRECTION_FILE, *trained_model(base_folder).paths])
    return NewModel(name, CORRECTION, base, [output / CORRECTION_FILE])
