"""A judge version's folder: how far a school's teachers moved the shipped judge's threshold."""

from dataclasses import replace
from pathlib import Path

from scoring.adapting.files import read_fit
from scoring.model_folders import version_on_base
from scoring.relevance.judge.models import Models, load_models

FIT_FILE = "highlights.json"


def load_version(folder: Path | None) -> Models:
    if folder is None:
        return load_models()
    fit, base = read_fit(folder / FIT_FILE), load_models()
    version = version_on_base(fit["version"], fit["base"], base.version)
    return replace(base, caution=fit["caution"], version=version)
