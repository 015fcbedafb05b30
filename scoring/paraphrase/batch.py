"""Rates a file of paraphrases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from documents.tables import read_rows
from scoring.parallel import in_order
from scoring.paraphrase.columns import TEXT_HEADINGS, split_terms
from scoring.paraphrase.model import ParaphraseModel
from scoring.paraphrase.rating import check_source, rate_paraphrase
from scoring.paraphrase.results import ParaphraseResult


@dataclass(frozen=True)
class Attempt:
    id: str
    source: str
    paraphrase: str
    kept_terms: tuple[str, ...]


def read_attempts(path: Path | str) -> list[Attempt]:
    """An attempt without an id gets its position in the file, from 1."""
    rows = read_rows(path, ["source", "paraphrase"], ["id", "kept_terms"], aliases=TEXT_HEADINGS)
    attempts = [
        Attempt(row["id"] or str(number), row["source"], row["paraphrase"], split_terms(row["kept_terms"]))
        for number, row in enumerate(rows, start=1)
    ]
    for attempt in attempts:
        check_source(attempt.source, f"The source of pair {attempt.id}")
    return attempts


def rate_attempts(attempts: Sequence[Attempt], model: ParaphraseModel) -> Iterator[ParaphraseResult]:
    return in_order(
        lambda each: rate_paraphrase(each.source, each.paraphrase, each.kept_terms, model), attempts
    )
