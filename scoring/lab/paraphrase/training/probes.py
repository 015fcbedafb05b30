"""Ridge regressions on the neural state, whose readings become features for the trees."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import Ridge

from scoring.paraphrase.trees.model import Probes

PENALTY = 6000.0  # on standardised columns
# A column's gain loosens its penalty. More weight on the named features fits one corpus's style and
# carries over badly; the encoder's cosine carries over best of all.
NAMED_GAIN, COSINE_GAIN = 0.5, 8.0


def fit_probes(
    names: Sequence[str],
    named: NDArray[np.float32],
    states: NDArray[np.float32],
    targets: NDArray[np.float64],
    folds: NDArray[np.int64],
) -> tuple[Probes, NDArray[np.float32]]:
    """One probe for each column of `targets`, fitted on the rows where that is not NaN.

    Also returns every row's readings by probes that never saw its fold: trees that were fitted on a probe's
    own training rows would trust it too much.
    """
    if not states.size:  # the paper's features alone
        return Probes(np.empty((named.shape[1], 0), np.float32), np.empty(0, np.float32)), states
    standard = np.hstack([named, states])
    centre, spread = standard.mean(axis=0), standard.std(axis=0) + 1e-4
    spread[: named.shape[1]] /= [COSINE_GAIN if name == "encoder.cosine" else NAMED_GAIN for name in names]
    standard = (standard - centre) / spread
    weights = np.zeros((len(centre), targets.shape[1]), dtype=np.float32)
    offsets = np.zeros(targets.shape[1], dtype=np.float32)
    unseen = np.zeros(targets.shape, dtype=np.float32)
    hidden_folds = np.unique(folds)
    labelled = ~np.isnan(targets)
    # Probes with the same rows share one solve.
    for rows in np.unique(labelled, axis=1).T:
        probes = np.flatnonzero((rows == labelled.T).all(axis=1))
        for fold in hidden_folds:
            seen = rows & (folds != fold)
            seen = seen if seen.any() else rows
            slopes, intercepts = _ridge(standard[seen], targets[seen][:, probes].astype(np.float32))
            unseen[np.ix_(folds == fold, probes)] = standard[folds == fold] @ slopes + intercepts
            weights[:, probes] += slopes / spread[:, None] / len(hidden_folds)
            offsets[probes] += intercepts / len(hidden_folds)
    return Probes(weights, offsets - centre @ weights), unseen


def _ridge(rows: NDArray[np.float32], targets: NDArray[np.float32]) -> tuple[NDArray, NDArray]:
    model = Ridge(PENALTY, solver="cholesky", copy_X=False).fit(rows, targets)
    return model.coef_.reshape(targets.shape[1], -1).T, model.intercept_
