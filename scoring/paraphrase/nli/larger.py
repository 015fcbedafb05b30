"""The larger NLI model, which the meaning check reads. The trees were fitted on the smaller one."""

from functools import cache, partial

from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import fetch_and_export
from scoring.paraphrase.nli.model import NliModel

LARGER_REPOSITORY = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
LARGER_LABELS = ("entailment", "neutral", "contradiction")

LARGER_NLI_MODEL = CachedModel(
    "deberta-v3-base-mnli-fever-anli-int8-1",
    "the larger NLI model (370 MB)",
    partial(fetch_and_export, LARGER_REPOSITORY, f"{__package__}.export_larger"),
)


@cache
def load_larger_nli_model() -> NliModel:
    return NliModel(LARGER_NLI_MODEL)
