"""The whole of `manage train_second_opinion`."""

import io
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from tqdm import tqdm

from scoring.errors import BadInput
from scoring.lab.relevance.judge.suspects import Suspect, spliced, suspects_in
from scoring.lab.relevance.judge.tuned import TUNED
from scoring.lab.relevance.pieces import Piece
from scoring.model_folders import opening, prepare_folder, save_model
from scoring.relevance.judge.calibration import sigmoid
from scoring.relevance.judge.context import context_features
from scoring.relevance.judge.folder import JUDGES, PROBE_FILE
from scoring.relevance.judge.models import load_models
from scoring.relevance.judge.second_opinion import PROBE, Regression
from scoring.relevance.judge.surprise import read_window, surprise_features, window_of

MIN_SUSPECTS = 5  # of each sort
FOLDS = 6
PENALTY, PROBE_PENALTY = 5.0, 300.0
# These can only count against a suspect, and all others only for it. Free signs learn the habits of the
# training texts, and did worse on real essays.
COUNT_AGAINST = ("worst", "mean", "words", "essay_loss", "question_loss", "next_loss", PROBE)

Floats = NDArray[np.float64]


def train_second_opinion(pieces: Sequence[Piece], longer: Sequence[Piece], judge: Path, output: Path) -> None:
    """Writes the judge in one folder to the other, with a second opinion. The `longer` also take splices."""
    prepare_folder(output)
    models = load_models(judge)
    suspects = [found for piece in (*pieces, *longer) for found in suspects_in(piece, models)]
    suspects += [found for piece in spliced(longer) for found in suspects_in(piece, models) if found.is_off]
    off = np.array([found.is_off for found in suspects])
    if min(off.sum(), (~off).sum()) < MIN_SUSPECTS:
        raise BadInput("The pieces hold too few tangents, or too few good sentences that look like one.")
    settings = [context_features(found.reading, found.run) for found in suspects]
    read = [read_window(window_of(found.reading, found.run)) for found in tqdm(suspects, disable=None)]
    states = np.array([each.state for each in read], dtype=np.float64)
    rows = [
        setting | surprise_features(each) | {PROBE: score}
        for setting, each, score in zip(settings, read, _held_out(suspects, states, off), strict=True)
    ]
    opinion = {"quick": asdict(fit_regression(settings, off)), "full": asdict(fit_regression(rows, off))}
    probe = io.BytesIO()
    np.save(probe, _fit(states, off, PROBE_PENALTY).astype(np.float32))
    with opening(judge, JUDGES) as files:
        contents = {**files, PROBE_FILE: probe.getvalue()}
    save_model(
        output,
        files.kind,
        contents,
        {**files.training, "suspects": len(off), "off_topic_suspects": int(off.sum())},
        thresholds=asdict(TUNED),
        fitted={**files.fitted, "second_opinion": opinion},
    )


def fit_regression(rows: Sequence[Mapping[str, float]], off: NDArray[np.bool_]) -> Regression:
    names = list(rows[0])
    table = np.array([[row[name] for name in names] for row in rows], dtype=np.float64)
    signs = [(0, None) if name in COUNT_AGAINST else (None, 0) for name in names]
    *weights, bias = _fit(table, off, PENALTY, signs).round(4).tolist()
    return Regression(dict(zip(names, weights, strict=True)), bias)


def _held_out(suspects: Sequence[Suspect], states: Floats, off: NDArray[np.bool_]) -> Floats:
    """The probe's scores on prompts that it has not seen, or the regression would trust it too much."""
    folds = np.array([zlib.crc32(found.piece.prompt_id.encode()) % FOLDS for found in suspects])
    scores = np.zeros(len(off))
    for held in (folds == fold for fold in np.unique(folds)):
        weights = _fit(states[~held], off[~held], PROBE_PENALTY)
        scores[held] = states[held] @ weights[:-1] + weights[-1]
    return scores


def _fit(
    table: Floats,
    off: NDArray[np.bool_],
    penalty: float,
    bounds: Sequence[tuple[int | None, int | None]] = (),
) -> Floats:
    """Logistic regression: a weight for each column, then the bias."""
    is_yes_or_no = np.isin(table, (0, 1)).all(axis=0)
    mean, spread = table.mean(axis=0), np.where(is_yes_or_no, 0.5, table.std(axis=0) + 1e-6)
    design = np.column_stack([(table - mean) / spread, np.ones(len(off))])
    pull = np.append(np.full(len(mean), penalty), 0)

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds = design @ weights
        value = (np.logaddexp(0, log_odds) - off * log_odds).sum() + pull @ weights**2 / 2
        return value, design.T @ (sigmoid(log_odds) - off) + pull * weights

    limits = [*bounds, (None, None)] if bounds else None
    fitted = minimize(loss, np.zeros(len(pull)), jac=True, method="L-BFGS-B", bounds=limits).x
    weights = fitted[:-1] / spread
    return np.append(weights, fitted[-1] - weights @ mean)
