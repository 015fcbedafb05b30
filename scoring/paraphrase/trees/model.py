"""Serves the trees: probes turn the neural state into features, and a forest rates each dimension."""

import io
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.features.description import Description, describe
from scoring.paraphrase.model import Prediction
from scoring.paraphrase.results import DIMENSIONS, Dimension, level_of
from scoring.paraphrase.trees.forest import Forest

KIND = "extra-trees"
TREES_FILE = "trees.npz"


@dataclass(frozen=True, eq=False)
class Probes:
    """Linear readings of the named features and the neural state, side by side."""

    weights: NDArray[np.float32]  # inputs x probes
    offsets: NDArray[np.float32]

    def read(self, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        return inputs @ self.weights + self.offsets


@dataclass(frozen=True, eq=False)
class Scale:
    """Stretches a forest's mean, which shuns the ends, so that the fixed cuts between levels fall right."""

    means: NDArray[np.float64]
    scores: NDArray[np.float64]

    def __call__(self, means: Any) -> Any:
        return np.interp(means, self.means, self.scores)


@dataclass(frozen=True, eq=False)
class TreeModel:
    """A forest's row holds the named features, the probes, then the scores of the dimensions before it."""

    feature_names: tuple[str, ...]
    probes: Probes
    probe_share: float  # of the first probe in the meaning; the forest has the rest
    forests: Mapping[Dimension, Forest]
    scales: Mapping[Dimension, Scale]
    version: str = KIND

    @property
    def paper_only(self) -> bool:
        return not self.probes.weights.size

    def predict(self, evidence: Evidence) -> Prediction:
        return self.predict_described(describe(evidence, self.paper_only))

    def predict_described(self, description: Description) -> Prediction:
        named = np.array([description.features[name] for name in self.feature_names], dtype=np.float32)
        readings = self.probes.read(np.concatenate([named, description.state]))
        row = [*named, *readings]
        scores, dissent = {}, []
        for dimension in DIMENSIONS:
            votes = self.forests[dimension].votes(np.array(row, dtype=np.float32))
            if dimension == "semantic" and self.probe_share:
                votes += self.probe_share * (readings[0] - votes)
            scores[dimension] = score = float(self.scales[dimension](votes.mean()))
            levels = [level_of(dimension, vote) for vote in self.scales[dimension](votes).tolist()]
            dissent.append(1 - levels.count(level_of(dimension, score)) / len(levels))
            row.append(score)
        # 1 when half of the trees would give another level on some dimension.
        return Prediction(scores, min(1.0, 2 * max(dissent)))

    def files(self) -> dict[str, bytes]:
        arrays: dict[str, Any] = {"feature_names": self.feature_names, "probe_share": self.probe_share}
        parts: dict[str, Any] = {"probes": self.probes}
        for dimension in DIMENSIONS:
            parts |= {
                f"{dimension}.forest": self.forests[dimension],
                f"{dimension}.scale": self.scales[dimension],
            }
        for prefix, part in parts.items():
            arrays |= {f"{prefix}.{name}": array for name, array in asdict(part).items()}
        packed = io.BytesIO()
        np.savez_compressed(packed, **arrays)
        return {TREES_FILE: packed.getvalue()}


def load(files: Mapping[str, bytes], version: str) -> TreeModel:
    with np.load(io.BytesIO(files[TREES_FILE]), allow_pickle=False) as arrays:

        def part(kind: type, prefix: str) -> Any:
            return kind(*(arrays[f"{prefix}.{field.name}"] for field in fields(kind)))

        return TreeModel(
            tuple(arrays["feature_names"].tolist()),
            part(Probes, "probes"),
            float(arrays["probe_share"]),
            {dimension: part(Forest, f"{dimension}.forest") for dimension in DIMENSIONS},
            {dimension: part(Scale, f"{dimension}.scale") for dimension in DIMENSIONS},
            version,
        )
