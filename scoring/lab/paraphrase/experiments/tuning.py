"""Experiment 2, the paper's tables 3 and 4: fine-tune on a few pairs of the second population."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, stdev

from scoring.lab.paraphrase.evaluation.report import DimensionRow, Report, compare
from scoring.lab.paraphrase.experiments.contenders import Contender
from scoring.lab.paraphrase.experiments.populations import Pairs, Populations
from scoring.lab.paraphrase.experiments.tables import figure, table_lines
from scoring.paraphrase.results import DIMENSIONS, Dimension


@dataclass(frozen=True)
class Split:
    tuning_pairs: int
    before: Report
    after: Report


def run_tuning(
    contender: Contender, populations: Populations, splits: Sequence[tuple[Pairs, Pairs]], seed: int
) -> list[Split]:
    # Rated once, whichever splits a pair is tested in.
    untuned = dict(zip(map(id, populations.tests), contender.scores(populations.tests), strict=True))
    return [
        Split(
            len(tuning),
            compare(tests, [untuned[id(pair)] for pair in tests]),
            compare(tests, contender.tuned_scores(tuning, tests, seed + number)),
        )
        for number, (tuning, tests) in enumerate(splits)
    ]


def tuning_lines(results: Mapping[str, Sequence[Split]]) -> Iterator[str]:
    splits = next(iter(results.values()))
    yield f"Pairs fine-tuned on, in each split: {', '.join(str(each.tuning_pairs) for each in splits)}"
    yield f"Pairs tested: {', '.join(str(each.after.pairs) for each in splits)}"
    yield "Figures are means over the splits, ± their standard deviation."
    yield ""
    for dimension in DIMENSIONS:
        yield from _dimension_lines(dimension, results)


def _dimension_lines(dimension: Dimension, results: Mapping[str, Sequence[Split]]) -> Iterator[str]:
    compared = {
        name: [
            (split.before.table[dimension], split.after.table[dimension])
            for split in splits
            if dimension in split.after.table
        ]
        for name, splits in results.items()
    }
    labelled = [after for _, after in next(iter(compared.values()))]
    if not labelled:
        return
    levels = [
        f"{level} ({mean(row.agreement.support[level] for row in labelled):.0f})"
        for level in labelled[0].agreement.support
    ]
    baseline = figure(mean(row.majority_f1 for row in labelled))
    yield from table_lines(
        f"{dimension}: weighted F1 (majority baseline {baseline}), then F1 for each level (support)",
        [
            ["model", "before", "after", "change", "least to most", *levels],
            *([name, *_cells(rows)] for name, rows in compared.items()),
        ],
    )


def _cells(rows: Sequence[tuple[DimensionRow, DimensionRow]]) -> Iterator[str]:
    befores, afters = [row.agreement for row, _ in rows], [row.agreement for _, row in rows]
    changes = [after.weighted_f1 - before.weighted_f1 for before, after in zip(befores, afters, strict=True)]
    yield from (_spread([each.weighted_f1 for each in side]) for side in (befores, afters))
    yield figure(mean(changes), "+")
    yield f"{figure(min(changes), '+')} to {figure(max(changes), '+')}"
    for level in afters[0].f1:
        yield " → ".join(figure(mean(each.f1[level] for each in side)) for side in (befores, afters))


def _spread(values: Sequence[float]) -> str:
    return figure(mean(values)) + (f" ± {figure(stdev(values))}" if len(set(values)) > 1 else "")
