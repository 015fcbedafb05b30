"""What a table of similarities between two texts' tokens says about coverage and order."""

import numpy as np
from numpy.typing import NDArray

from scoring.paraphrase.features.sentence import Features, share

NAMES = ("recall", "precision", "worst_kept", "worst_added", "in_order", "crossings", "drift", "start", "end")
EDGE_TOKENS = 3  # about a subject, or a closing phrase


def alignment_features(similarity: NDArray[np.floating]) -> Features:
    """Rows are the source's tokens and columns the paraphrase's."""
    if not similarity.size:
        return dict.fromkeys(NAMES, 0.0)
    rows, columns = similarity.shape
    kept, added = similarity.max(axis=1), similarity.max(axis=0)
    offsets = np.abs((np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns)
    partner = (similarity - 1e-3 * offsets).argmax(axis=1)  # a repeated word pairs with the nearer one
    weight = np.maximum(kept, 0) ** 4  # doubtful partners say little about order
    pair_weight = np.triu(np.outer(weight, weight), 1)
    values = (
        kept.mean(),
        added.mean(),
        np.sort(kept)[:2].mean(),
        np.sort(added)[:2].mean(),
        share(_best_in_order(np.maximum(similarity, 0) ** 2), min((kept**2).sum(), (added**2).sum())),
        share(pair_weight[partner[:, None] > partner].sum(), pair_weight.sum()),
        share(weight @ offsets[np.arange(rows), partner], weight.sum()),
        similarity[:EDGE_TOKENS, :EDGE_TOKENS].max(axis=1).mean(),
        similarity[-EDGE_TOKENS:, -EDGE_TOKENS:].max(axis=1).mean(),
    )
    return dict(zip(NAMES, map(float, values), strict=True))


def _best_in_order(gains: NDArray[np.floating]) -> float:
    """The longest common subsequence, with graded matches."""
    best = np.zeros(gains.shape[1] + 1)
    for row in gains:
        best[1:] = np.maximum.accumulate(np.maximum(best[1:], best[:-1] + row))
    return float(best[-1])
