"""spaCy's small English pipeline, for tags, lemmas and parses."""

import sys
from functools import cache, partial
from types import ModuleType
from typing import TYPE_CHECKING

from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import SPACY_VERSION, fetch_spacy_pipeline

if TYPE_CHECKING:
    from spacy.language import Language

SPACY_PIPELINE = CachedModel(
    f"en_core_web_sm-{SPACY_VERSION}",
    "spaCy's English pipeline (12 MB)",
    partial(fetch_spacy_pipeline, "en_core_web_sm"),
)


def import_spacy() -> ModuleType:
    """spaCy imports torch whenever it is installed, which would cost each worker 300 MB for nothing."""
    hide_torch = "torch" not in sys.modules
    if hide_torch:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hide_torch:
            del sys.modules["torch"]
    return spacy


@cache
def load_pipeline() -> "Language":
    return import_spacy().load(SPACY_PIPELINE.path(), exclude=["ner"])
