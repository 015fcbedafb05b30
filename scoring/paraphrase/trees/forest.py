"""A regression forest as flat arrays, which need no pickle and answer one row in a fraction of a ms."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Forest:
    """Nodes are in depth-first order, so a split's left child is the next node."""

    roots: NDArray[np.int32]
    column: NDArray[np.int16]
    number: NDArray[np.float16]  # a split's threshold, or a leaf's value
    to_right: NDArray[np.int32]  # how far on the right child is; 0 at a leaf

    def votes(self, row: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each tree's value for the row."""
        nodes = self.roots
        while (jumps := self.to_right[nodes]).any():
            goes_left = row[self.column[nodes]] <= self.number[nodes]
            nodes = nodes + np.where(goes_left, jumps > 0, jumps)
        return self.number[nodes].astype(np.float32)
