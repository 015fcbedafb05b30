"""Experiment 1, the paper's tables 1 and 2: train on one population, and test on another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scoring.lab.paraphrase.evaluation.report import Report, compare
from scoring.lab.paraphrase.experiments.contenders import Contender
from scoring.lab.paraphrase.experiments.populations import Populations
from scoring.lab.paraphrase.experiments.tables import figure, table_lines
from scoring.paraphrase.results import Dimension


@dataclass(frozen=True)
class Transfer:
    other: Report  # on the second population
    own: Report | None  # on the first population's test rows


def run_transfer(contender: Contender, populations: Populations) -> Transfer:
    tests, own = populations.tests, populations.own_tests
    other = compare(tests, contender.scores(tests))
    return Transfer(other, compare(own, contender.scores(own)) if own else None)


def transfer_lines(results: Mapping[str, Transfer]) -> Iterator[str]:
    others = {name: result.other for name, result in results.items()}
    owns = {name: result.own for name, result in results.items() if result.own}
    first = next(iter(others.values()))
    yield from _summary_lines(f"Weighted F1 on the second population ({first.pairs:,} pairs)", others)
    for dimension in first.table:
        yield from _level_lines(dimension, others)
    if owns:
        count = next(iter(owns.values())).pairs
        yield from _summary_lines(f"Weighted F1 on the first population's test rows ({count:,} pairs)", owns)


def _summary_lines(title: str, reports: Mapping[str, Report]) -> Iterator[str]:
    first = next(iter(reports.values())).table
    rows = [
        [name, *(figure(row.agreement.weighted_f1) for row in report.table.values())]
        for name, report in reports.items()
    ]
    baseline = ["majority baseline", *(figure(row.majority_f1) for row in first.values())]
    return table_lines(title, [["model", *first], *rows, baseline])


def _level_lines(dimension: Dimension, reports: Mapping[str, Report]) -> Iterator[str]:
    agreements = {name: report.table[dimension].agreement for name, report in reports.items()}
    support = next(iter(agreements.values())).support
    heading = ["model", *(f"{level} ({count})" for level, count in support.items())]
    rows = [[name, *map(figure, agreement.f1.values())] for name, agreement in agreements.items()]
    return table_lines(f"F1 for each level of {dimension} (support)", [heading, *rows])
