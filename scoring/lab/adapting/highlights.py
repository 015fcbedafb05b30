"""Moves the point at which a sentence is highlighted to where a school's teachers put it.

The probabilities stay as they are. Most labels here are the old threshold's own, left standing, and Platt
scaling on those would only learn that threshold back as a probability of one half.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.adapting.files import write_fit
from scoring.adapting.judge_models import FIT_FILE, load_version
from scoring.adapting.marked import ReadEssay
from scoring.adapting.rated import RATINGS_PER_CORRECTION
from scoring.adapting.report import Adapted, Measure, NewModel, Report, ReportProgress, Verdict
from scoring.concerns.finder import find_concerns
from scoring.errors import BadInput
from scoring.lab.adapting.resampling import Floats, Resamples, held_out_folds, number_groups, share
from scoring.relevance.judge.models import load_models
from scoring.relevance.own_writing import own_writing
from scoring.text.sentences import split_sentences

KIND = "recalibration"
CAUTIONS = np.linspace(-1.5, 2.0, 71).round(2)  # in log-odds; a prompt's "gentle" is 1.2
FALSE_FLAG_COST = 2.0  # in missed tangents: telling a pupil that a good sentence strays does more harm
MAX_FALSE_FLAGS = 0.03  # of the good sentences; a change may not take them past it
STEADYING_COST = 2.0  # of moving by one log-odd
SOFTNESS = 0.1

ROW = np.dtype([("essay", int), ("margin", float), ("is_off", bool), ("is_marked", bool)])
Rows = NDArray[np.void]


def adapt_highlights(
    essays: Sequence[ReadEssay], folder: Path | None, output: Path, report_progress: ReportProgress
) -> Adapted:
    """`folder` is the version in use, and the newest essay is last."""
    shipped = load_models()
    caution, report = fit_and_measure(read_essays(essays, report_progress), load_version(folder).caution)
    if report.verdict == "unchanged":
        return Adapted(report, None)
    name = write_fit(output / FIT_FILE, shipped.version, {"caution": caution})
    return Adapted(report, NewModel(name, KIND, shipped.version, [output / FIT_FILE]))


def read_essays(essays: Sequence[ReadEssay], report_progress: ReportProgress) -> Rows:
    """A row for each sentence that has a teacher's label and that the threshold decides."""
    rows = []
    for number, essay in enumerate(essays):
        report_progress(number / len(essays))
        rows += [(number, margin, is_off, essay.is_marked) for margin, is_off in _margins(essay)]
    return np.array(rows, dtype=ROW)


def _margins(essay: ReadEssay) -> Iterator[tuple[float, bool]]:
    labels = {**essay.accepted, **essay.corrected}
    if not (sentences := split_sentences(essay.text)):
        return
    own = own_writing(essay.text, sentences, essay.prompt, find_concerns(essay.text, essay.prompt, sentences))
    if not own.counted or (margins := own.judgement(load_models()).margins) is None:
        return
    for found, margin in zip((sentences[at] for at in own.counted), margins, strict=True):
        if (found.start, found.end) in labels:
            yield margin, labels[found.start, found.end]


def fit_and_measure(rows: Rows, current: float) -> tuple[float, Report]:
    """Each marked essay is labelled by a threshold that was fitted without it."""
    marked, loose = rows[rows["is_marked"]], rows[~rows["is_marked"]]
    if len(set(marked["essay"])) < 2:
        raise BadInput("Too few of the marked essays have a prompt that highlights can be judged by.")
    # Corrections in unmarked essays show only the model's mistakes, so they get a small say and no test.
    disputed = ((marked["margin"] >= current) | marked["is_off"]).sum()
    loose = loose[::-1][: disputed // RATINGS_PER_CORRECTION]

    groups, after = number_groups(marked["essay"].tolist()), np.zeros(len(marked), dtype=bool)
    for held_out in held_out_folds(groups):
        after[held_out] = marked["margin"][held_out] >= _fit(marked[~held_out], loose, current)
    report = _compare(Resamples(groups), marked["is_off"], marked["margin"] >= current, after)
    caution = _fit(marked, loose, current)
    return caution, replace(report, verdict="unchanged") if caution == current else report


def _fit(marked: Rows, loose: Rows, current: float) -> float:
    rows, cautions = np.concatenate([marked, loose]), np.append(CAUTIONS, current)
    flagged = 0.5 + 0.5 * np.tanh((rows["margin"] - cautions[:, None]) / SOFTNESS / 2)
    cost = _cost(rows["is_off"], flagged).sum(axis=1) + STEADYING_COST * np.abs(cautions - current)
    good = marked["margin"][~marked["is_off"]]
    false_flags = (good >= cautions[:, None]).sum(axis=1)
    cost[false_flags > max(MAX_FALSE_FLAGS * len(good), false_flags[-1])] = np.inf
    return float(cautions[cost.argmin()])


def _cost(is_off: NDArray[np.bool_], flagged: Floats) -> Floats:
    return np.where(is_off, 1 - flagged, FALSE_FLAG_COST * flagged)


def _compare(
    resamples: Resamples, is_off: NDArray[np.bool_], before: NDArray[np.bool_], after: NDArray[np.bool_]
) -> Report:
    def measure(key: str, among: NDArray[np.bool_]) -> Measure:
        was, now = (share(resamples.total(one & among), resamples.total(among)) for one in (before, after))
        change = resamples.estimate(now - was)
        return Measure(key, float(was[0]), float(now[0]), change.low, change.high, int(among.sum()))

    false_flags, caught = measure("false_flags", ~is_off), measure("caught", is_off)
    old, new = (resamples.total(_cost(is_off, one.astype(np.float64))) for one in (before, after))
    saved = resamples.estimate(old - new)
    verdict: Verdict = "better" if saved.low > 0 else "not_clearly_better"
    if false_flags.after > max(false_flags.before, MAX_FALSE_FLAGS):
        verdict = "worse_in_part"
    return Report(verdict, (false_flags, caught), len(is_off), resamples.count)
