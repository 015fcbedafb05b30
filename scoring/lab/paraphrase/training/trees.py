"""Fits the `extra-trees` model to described pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.training.calibration import fit_scale
from scoring.lab.paraphrase.training.filtering import informative_columns
from scoring.lab.paraphrase.training.folds import folds_of
from scoring.lab.paraphrase.training.forests import ForestSettings, grow_forest
from scoring.lab.paraphrase.training.probes import fit_probes
from scoring.lab.paraphrase.training.targets import probe_targets, targets_of
from scoring.paraphrase.features.description import Description
from scoring.paraphrase.results import DIMENSIONS, Dimension
from scoring.paraphrase.trees.model import TreeModel

SETTINGS: dict[Dimension, ForestSettings] = {
    "semantic": ForestSettings(trees=100, leaf_rows=5, feature_share=0.3),
    "lexical": ForestSettings(trees=150, leaf_rows=2, feature_share=0.3),
    "syntactic": ForestSettings(trees=200, leaf_rows=2, feature_share=0.3),
    "quality": ForestSettings(trees=200, leaf_rows=2, feature_share=0.3),
}
# Trees pull a meaning toward "same" or "different"; the probe fitted on people's grades restores the shades.
PROBE_SHARE = 0.3


def fit_trees(
    pairs: Sequence[LabelledPair], descriptions: Sequence[Description], seed: int = 0
) -> tuple[TreeModel, NDArray[np.float64]]:
    """The model, and each pair's scores on `DIMENSIONS` by the parts of it that never saw that source."""
    folds = folds_of(pairs)
    names = list(descriptions[0].features)
    table = np.array([[each.features[name] for name in names] for each in descriptions], dtype=np.float32)
    kept = informative_columns(table)
    names = [names[column] for column in kept]
    states = np.stack([each.state for each in descriptions])
    probes, readings = fit_probes(names, table[:, kept], states, probe_targets(pairs), folds)
    table = np.column_stack([table[:, kept], readings])
    is_graded = readings.size and any(pair.similarity is not None for pair in pairs)
    probe_share = PROBE_SHARE if is_graded else 0.0
    forests, scales = {}, {}
    for dimension in tqdm(DIMENSIONS, "Growing trees", unit="forest", leave=False):
        targets = targets_of(pairs, dimension)
        forests[dimension], means = grow_forest(
            table, targets.scores, targets.weights, folds, SETTINGS[dimension], seed
        )
        if dimension == "semantic" and probe_share:
            means += probe_share * (readings[:, 0] - means)
        scales[dimension] = fit_scale(dimension, means[targets.is_rated], targets.scores[targets.is_rated])
        table = np.column_stack([table, scales[dimension](means)]).astype(np.float32)
    model = TreeModel(tuple(names), probes, probe_share, forests, scales)
    return model, table[:, -len(DIMENSIONS) :].astype(np.float64)
