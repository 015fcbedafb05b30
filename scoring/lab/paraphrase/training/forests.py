"""Grows Extra Trees, and packs them for serving."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesRegressor

from scoring.paraphrase.trees.forest import Forest


@dataclass(frozen=True)
class ForestSettings:
    trees: int
    leaf_rows: int
    feature_share: float


def grow_forest(
    table: NDArray[np.float32],
    targets: NDArray[np.float64],
    weights: NDArray[np.float64],
    folds: NDArray[np.int64],
    settings: ForestSettings,
    seed: int,
) -> tuple[Forest, NDArray[np.float64]]:
    """The forest, and for every row the mean of the trees that never saw its fold.

    Each fold is hidden from an equal share of the trees, so the unseen means cost no second fit.
    Rows of weight 0 are only predicted.
    """
    trees, unseen = [], np.zeros(len(table))
    hidden_folds = np.unique(folds)
    for fold in hidden_folds:
        seen = (weights > 0) & (folds != fold)
        seen = seen if seen.any() else weights > 0
        grove = ExtraTreesRegressor(
            settings.trees // len(hidden_folds),
            min_samples_leaf=settings.leaf_rows,
            max_features=settings.feature_share,
            random_state=seed + int(fold),
        ).fit(table[seen], targets[seen], weights[seen])
        unseen[folds == fold] = grove.predict(table[folds == fold])
        trees += grove.estimators_
    return pack(trees), unseen


def pack(estimators: Sequence[ExtraTreesRegressor]) -> Forest:
    trees = [estimator.tree_ for estimator in estimators]
    leaves = np.concatenate([tree.children_left < 0 for tree in trees])
    to_right = np.concatenate([tree.children_right - np.arange(tree.node_count) for tree in trees])
    values = np.concatenate([tree.value[:, 0, 0] for tree in trees])
    numbers = np.where(leaves, values, np.concatenate([tree.threshold for tree in trees]))
    return Forest(
        roots=np.cumsum([0, *(tree.node_count for tree in trees[:-1])]).astype(np.int32),
        column=np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int16),
        # Thresholds are drawn at random, so three digits lose nothing, and the file is far smaller.
        number=numbers.astype(np.float16),
        to_right=np.where(leaves, 0, to_right).astype(np.int32),
    )
