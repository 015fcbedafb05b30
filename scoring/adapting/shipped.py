"""The shipped models' version names, for a process that must not load them."""

from functools import cache

from scoring.model_folders import read_manifest
from scoring.paraphrase.model import shipped_version
from scoring.relevance.judge.folder import JUDGES, SHIPPED_DIR


@cache
def paraphrase_version() -> str:
    return shipped_version()


@cache
def highlights_version() -> str:
    return read_manifest(SHIPPED_DIR, JUDGES).version
