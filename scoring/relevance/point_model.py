"""Loads what `manage train_answers` writes for points, and weighs the evidence for each."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scoring.model_folders import Family, opening
from scoring.relevance.point_evidence import pair_measures, point_measures
from scoring.relevance.results import Prompt
from scoring.relevance.scorecard import Scorecard
from scoring.text.encoder import Vectors

SHIPPED_DIR = Path(__file__).parent / "data" / "points"
KIND = "points"
MAP_FILE = "answer_map.npy"
POINT_MODELS = Family("point model", [KIND], "Reinstall Draftlight, or run `manage train_answers`.")


@dataclass(frozen=True, eq=False)
class PointModel:
    answer_map: Vectors
    pair: Scorecard  # does this sentence answer this point?
    right: Scorecard  # does the best sentence, given what the other points claim?
    present: Scorecard  # does any sentence?
    answered_from: float  # log-odds of `right`
    missing_below: float  # log-odds of `present`


def best_sentences(
    points: Sequence[str], prompt: Prompt, texts: Sequence[str], answer_map: Vectors, pair: Scorecard
) -> list[tuple[int, dict[str, float]]]:
    """For each point, the likeliest of `texts` and its measures."""
    pairs = pair_measures(points, prompt, texts, answer_map)
    fit = pair.log_odds(pairs)
    chosen = fit.argmax(axis=1).tolist()
    return [(best, point_measures(pairs, fit, point, best)) for point, best in enumerate(chosen)]


@cache
def load_point_model(folder: Path = SHIPPED_DIR) -> PointModel:
    with opening(folder, POINT_MODELS) as files:
        return PointModel(
            np.load(io.BytesIO(files[MAP_FILE])).astype(np.float32),
            pair=Scorecard(**files.fitted["pair"]),
            right=Scorecard(**files.fitted["right"]),
            present=Scorecard(**files.fitted["present"]),
            **files.thresholds,
        )
