"""Agreement between two sets of ratings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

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
    f1 = f1_score(labels, rated, labels=list(support), average=None, zero_division=0)
    weighted = float(np.average(f1, weights=list(support.values())))
    return LevelAgreement(support, dict(zip(support, f1.tolist(), strict=True)), weighted)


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
    return float(roc_auc_score(labels, scores)) if len(set(labels)) == 2 else None
