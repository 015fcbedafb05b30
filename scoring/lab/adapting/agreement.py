"""Whether a new paraphrase model agrees with the teachers better than the current one."""

from collections.abc import Sequence
from itertools import product
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import precision_recall_fscore_support

from scoring.adapting.rated import RatedPair, Scores, source_key
from scoring.adapting.report import Measure, Report, Verdict
from scoring.lab.adapting.resampling import Floats, Resamples, number_groups, share
from scoring.paraphrase.results import DIMENSIONS, Dimension, Level, level_of

LEVELS = get_args(Level)
WORTHWHILE_GAIN = 0.01  # in the mean weighted F1
REAL_LOSS = 0.02  # on one dimension


def compare(pairs: Sequence[RatedPair], before: Sequence[Scores], after: Sequence[Scores]) -> Report:
    """Against the blind ratings. `after` must come from a model that has seen none of these sources."""
    kept = [at for at, pair in enumerate(pairs) if pair.blind]
    sources = number_groups([source_key(pairs[at].source) for at in kept])
    resamples = Resamples(sources, [pairs[at].weight for at in kept])
    measures, gains, follows_teachers = [], [], False
    for dimension in DIMENSIONS:
        teachers = np.array([pairs[at].blind.get(dimension, np.nan) for at in kept])
        if not (rated := ~np.isnan(teachers)).any():
            continue
        old, new = (np.array([scores[at][dimension] for at in kept]) for scores in (before, after))
        was, now = (_weighted_f1(resamples, dimension, rated, teachers, scores) for scores in (old, new))
        gain = resamples.estimate(now - was)
        measures.append(
            Measure(dimension, float(was[0]), float(now[0]), gain.low, gain.high, int(rated.sum()))
        )
        # F1 also rises by copying how often teachers give each level, which teaches a pupil nothing.
        follows = resamples.estimate(_correlation(resamples, rated, teachers, new)).low > 0
        gains.append(gain.draws if follows else np.minimum(gain.draws, 0))
        follows_teachers |= follows

    overall = resamples.estimate(np.mean(gains, axis=0))
    verdict: Verdict = "not_clearly_better"
    if not follows_teachers:
        verdict = "chance"
    elif any(one.high < 0 and one.change <= -REAL_LOSS for one in measures):
        verdict = "worse_in_part"
    elif overall.low > 0 and overall.value >= WORTHWHILE_GAIN:
        verdict = "better"
    return Report(verdict, tuple(measures), len(kept), resamples.count)


def _weighted_f1(
    resamples: Resamples, dimension: Dimension, rated: NDArray[np.bool_], teachers: Floats, scores: Floats
) -> Floats:
    theirs, ours = (np.array([level_of(dimension, score) for score in row]) for row in (teachers, scores))
    cells = list(product(range(len(LEVELS)), repeat=2))
    counts = np.array(
        [resamples.total(rated & (theirs == LEVELS[a]) & (ours == LEVELS[b])) for a, b in cells]
    )
    # Each resample's levels count as classes of their own, so that one call scores all the resamples.
    first_class = len(LEVELS) * np.arange(counts.shape[1])
    wanted, given = (np.add.outer(side, first_class).ravel() for side in zip(*cells, strict=True))
    _, _, f1, support = precision_recall_fscore_support(
        wanted, given, sample_weight=counts.ravel(), zero_division=0
    )
    return share((f1 * support).reshape(-1, len(LEVELS)).sum(axis=1), counts.sum(axis=0))


def _correlation(resamples: Resamples, rated: NDArray[np.bool_], teachers: Floats, scores: Floats) -> Floats:
    """Zero where either never varies."""

    def mean(values: Floats) -> Floats:
        return share(resamples.total(np.where(rated, values, 0)), resamples.total(rated))

    def covariance(one: Floats, other: Floats) -> Floats:
        return mean(one * other) - mean(one) * mean(other)

    variances = (covariance(teachers, teachers) * covariance(scores, scores)).clip(0).round(9)
    return share(covariance(teachers, scores), np.sqrt(variances))
