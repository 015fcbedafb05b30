"""Rates labelled pairs exactly as a pupil's attempt is rated, caps included."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from scoring.lab.paraphrase.evaluation.report import Report, Scores, compare
from scoring.lab.paraphrase.labelled import (
    CORPUS_FILES,
    LabelledPair,
    read_labelled_files,
    read_labelled_pairs,
)
from scoring.lab.paraphrase.public_pairs import read_public_pairs
from scoring.parallel import in_order
from scoring.paraphrase.model import ParaphraseModel
from scoring.paraphrase.rating import rate_paraphrase
from scoring.paraphrase.results import DIMENSIONS


def evaluate(pairs: Sequence[LabelledPair], model: ParaphraseModel, name: str = "Rating") -> Report:
    def scores_of(pair: LabelledPair) -> Scores:
        result = rate_paraphrase(pair.source, pair.paraphrase, pair.kept_terms, model)
        return {dimension: getattr(result, dimension).score for dimension in DIMENSIONS}

    return compare(pairs, list(tqdm(in_order(scores_of, pairs), name, len(pairs), unit="pair", leave=False)))


def evaluate_files(
    paths: Sequence[str], model: ParaphraseModel, public_pairs: Path | None = None
) -> dict[str, Report]:
    """A report for each file, or for the packaged corpus if none is named."""
    sets = {path: _rows_to_test(read_labelled_pairs(path)) for path in paths} or {
        "corpus, test part (model-labelled)": _rows_to_test(read_labelled_files(CORPUS_FILES))
    }
    if public_pairs:
        sets |= read_public_pairs(public_pairs).tests
    return {name: evaluate(pairs, model, name) for name, pairs in sets.items()}


def _rows_to_test(pairs: Sequence[LabelledPair]) -> list[LabelledPair]:
    return [pair for pair in pairs if pair.is_test] or list(pairs)
