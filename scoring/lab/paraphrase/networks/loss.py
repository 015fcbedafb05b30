"""Holds a network's outputs to whichever labels a pair has."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.training.targets import targets_of
from scoring.paraphrase.networks.outputs import POINTS, points_of
from scoring.paraphrase.results import DIMENSIONS, level_of


@dataclass(frozen=True)
class Labels:
    """Pairs x dimensions x points. A dimension without a label allows every point, so it costs nothing."""

    in_level: Tensor
    shares: Tensor  # a rating of 4.5 is half on 4 and half on 5; a yes or a no gives only the level

    @classmethod
    def of(cls, pairs: Sequence[LabelledPair]) -> "Labels":
        shape = (len(pairs), len(DIMENSIONS), len(POINTS))
        in_level, shares = np.ones(shape, dtype=bool), np.zeros(shape, dtype=np.float32)
        for column, dimension in enumerate(DIMENSIONS):
            targets = targets_of(pairs, dimension)
            for row in np.flatnonzero(targets.weights).tolist():
                score = targets.scores[row]
                in_level[row, column] = points_of(dimension, level_of(dimension, score))
                if targets.is_rated[row] or pairs[row].similarity is not None:
                    shares[row, column] = (1 - np.abs(POINTS - score)).clip(0)
        return cls(torch.from_numpy(in_level), torch.from_numpy(shares))

    def loss(self, logits: Tensor, rows: list[int]) -> Tensor:
        """The paper's cross-entropy of the level, plus that of the point, which gives the score."""
        point = (self.shares[rows].to(logits.device) * logits.log_softmax(dim=2)).sum(dim=2)
        return -(self._log_chance_of_level(logits, rows) + point).mean()

    def errors(self, logits: Tensor, rows: list[int]) -> Tensor:
        """A squared error for each label. Unlike the loss, one confident mistake cannot swamp the rest."""
        is_labelled = ~self.in_level[rows].all(dim=2)
        return (1 - self._log_chance_of_level(logits, rows).exp()).square().cpu()[is_labelled]

    def _log_chance_of_level(self, logits: Tensor, rows: list[int]) -> Tensor:
        outside = ~self.in_level[rows].to(logits.device)
        return logits.log_softmax(dim=2).masked_fill(outside, -torch.inf).logsumexp(dim=2)
