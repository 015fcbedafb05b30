"""The paper's table, and the other figures that a set's labels allow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean

from scoring.lab.paraphrase.evaluation.measures import (
    LevelAgreement,
    auc,
    level_agreement,
    majority_baseline,
    pearson,
)
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.paraphrase.results import DIMENSIONS, Dimension, Level, level_of

NEVER_HIGH_KINDS = {
    "copies": ("copy",),
    "reversed meanings": ("negation", "swapped"),
    "other failed attempts": ("number", "wrong", "opinion", "unrelated", "garbage"),
}

Scores = Mapping[Dimension, float]


@dataclass(frozen=True)
class DimensionRow:
    agreement: LevelAgreement
    majority_f1: float
    pearson: float | None


@dataclass(frozen=True)
class Report:
    pairs: int
    table: dict[Dimension, DimensionRow]
    similarity_pearson: float | None
    paraphrase_auc: float | None
    rated_high: dict[str, tuple[int, int]]  # of the attempts that must never be: how many, out of how many


def compare(pairs: Sequence[LabelledPair], scores: Sequence[Scores]) -> Report:
    scored = list(zip(pairs, scores, strict=True))
    rows = {dimension: _row(dimension, scored) for dimension in DIMENSIONS}
    graded = [(pair.similarity, given["semantic"]) for pair, given in scored if pair.similarity is not None]
    judged = [
        (pair.is_paraphrase, given["semantic"]) for pair, given in scored if pair.is_paraphrase is not None
    ]
    are_high = {
        name: [
            level_of("quality", given["quality"]) == "high" for pair, given in scored if pair.kind in kinds
        ]
        for name, kinds in NEVER_HIGH_KINDS.items()
    }
    return Report(
        len(pairs),
        {dimension: row for dimension, row in rows.items() if row},
        pearson(*zip(*graded, strict=True)) if graded else None,
        auc(*zip(*judged, strict=True)) if judged else None,
        {name: (sum(found), len(found)) for name, found in are_high.items() if found},
    )


def _row(dimension: Dimension, scored: Sequence[tuple[LabelledPair, Scores]]) -> DimensionRow | None:
    known = [(level, given[dimension]) for pair, given in scored if (level := _level(pair, dimension))]
    if not known:
        return None
    labels = [level for level, _ in known]
    rated = [
        (pair.ratings[dimension], given[dimension]) for pair, given in scored if dimension in pair.ratings
    ]
    return DimensionRow(
        level_agreement(dimension, labels, [level_of(dimension, score) for _, score in known]),
        majority_baseline(dimension, labels),
        pearson(*zip(*rated, strict=True)) if rated else None,
    )


def _level(pair: LabelledPair, dimension: Dimension) -> Level | None:
    if dimension in pair.ratings:
        return level_of(dimension, pair.ratings[dimension])
    if dimension == "semantic" and pair.is_paraphrase is not None:
        return "high" if pair.is_paraphrase else "low"
    return None


def report_lines(reports: Mapping[str, Report]) -> Iterator[str]:
    for name, report in reports.items():
        yield f"{name}: {report.pairs:,} pairs"
        yield from _table_lines(report.table)
        if report.similarity_pearson is not None:
            yield f"  meaning, Pearson: {report.similarity_pearson:.3f}"
        if report.paraphrase_auc is not None:
            yield f"  meaning, AUC: {report.paraphrase_auc:.3f}"
        for kind, (high, count) in report.rated_high.items():
            yield f"  {kind} rated high quality: {high} of {count} ({high / count:.1%})"
    graded = [each.similarity_pearson for each in reports.values() if each.similarity_pearson is not None]
    if len(graded) > 1:
        yield f"meaning, mean Pearson of {len(graded)} sets: {mean(graded):.3f}"


def _table_lines(table: Mapping[Dimension, DimensionRow]) -> Iterator[str]:
    if table:
        yield "  dimension  level  support     F1  weighted F1  majority baseline  Pearson"
    for dimension, row in table.items():
        title: str = dimension
        correlation = "-" if row.pearson is None else f"{row.pearson:.3f}"
        summary = f"{row.agreement.weighted_f1:13.3f}{row.majority_f1:19.3f}{correlation:>9}"
        for level, support in row.agreement.support.items():
            yield f"  {title:11}{level:5}{support:9}{row.agreement.f1[level]:7.3f}{summary}"
            title = summary = ""
