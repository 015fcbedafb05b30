"""The shipped models' version names, for a process that must not load them."""

from functools import cache

from scoring.model_folders import read_manifest
from scoring.paraphrase.model import PARAPHRASE_MODELS, SHIPPED_MODEL
from scoring.relevance.judge.folder import JUDGES, SHIPPED_DIR


@cache
def paraphrase_version() -> str:
    return read_manifest(SHIPPED_MODEL, PARAPHRASE_MODELS).version


@cache
def highlights_version() -> str:
    return read_manifest(SHIPPED_DIR, JUDGES).version
