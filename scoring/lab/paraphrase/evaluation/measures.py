"""Agreement between two sets of ratings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import rankdata

from scoring.paraphrase.results import Dimension, Level


@dataclass(frozen=True)
class LevelAgreement:
    support: dict[Level, int]
    f1: dict[Level, float]
    weighted_f1: float


def levels_of(dimension: Dimension) -> tuple[Level, ...]:
    return ("low", "mid", "high") if dimension == "quality" else ("low", "high")


def level_agreement(dimension: Dimension, labels: Sequence[Level], rated: Sequence[Level]) -> LevelAgreement:
    support = {level: labels.count(level) for level in levels_of(dimension)}
    hits = Counter(label for label, level in zip(labels, rated, strict=True) if label == level)
    f1 = {level: 2 * hits[level] / max(count + rated.count(level), 1) for level, count in support.items()}
    return LevelAgreement(support, f1, sum(f1[level] * support[level] for level in f1) / len(labels))


def majority_baseline(dimension: Dimension, labels: Sequence[Level]) -> float:
    """The weighted F1 of always giving the commonest level."""
    commonest = Counter(labels).most_common(1)[0][0]
    return level_agreement(dimension, labels, [commonest] * len(labels)).weighted_f1


def pearson(labels: Sequence[float], scores: Sequence[float]) -> float | None:
    if len(set(labels)) < 2 or len(set(scores)) < 2:
        return None
    return float(np.corrcoef(labels, scores)[0, 1])


def auc(labels: Sequence[bool], scores: Sequence[float]) -> float | None:
    """The chance that a yes pair scores above a no pair; a tie counts half."""
    yes = np.array(labels, dtype=bool)
    if yes.all() or not yes.any():
        return None
    wins = rankdata(scores)[yes].sum() - yes.sum() * (yes.sum() + 1) / 2
    return float(wins / yes.sum() / (~yes).sum())
