"""Loads what `manage train_answers` writes: a scorecard for each kind of non-answer."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from scoring.model_folders import Family, opening
from scoring.relevance.scorecard import Scorecard
from scoring.relevance.task.reading import Reading
from scoring.relevance.task.signs import Signs, signs_of
from scoring.text.encoder import Vectors

SHIPPED_DIR = Path(__file__).parent / "shipped"
KIND = "answers"
STOCK_FILE = "stock_sentences.npy"
ANSWER_MODELS = Family("answer model", [KIND], "Reinstall Draftlight, or run `manage train_answers`.")

MIN_REWORDINGS = 5  # sentences; a few alike are a short answer and its conclusion
MIN_TEMPLATE_WORDS = 40


@dataclass(frozen=True, eq=False)
class AnswerModel:
    stock: Vectors  # weights on a sentence's vector, then a bias
    scorecards: Mapping[str, Scorecard]
    no_from: Mapping[str, float]  # log-odds, for each finding

    def signs(self, reading: Reading) -> Signs:
        return signs_of(reading, emptiness(self.stock, reading.vectors))

    def margins(self, reading: Reading, signs: Signs) -> dict[str, float]:
        """Log-odds above `no`, for each finding that this essay could have."""
        return {
            finding: scorecard.log_odds(signs) - self.no_from[finding]
            for finding, scorecard in self.scorecards.items()
            if could_be(finding, reading)
        }


def emptiness(stock: Vectors, sentences: Vectors) -> NDArray[np.float64]:
    return expit(sentences @ stock[:-1] + stock[-1])


def could_be(finding: str, reading: Reading) -> bool:
    asked = reading.asked
    return {
        "retold": bool(len(asked.passage)) and asked.question.goes_beyond_passage,
        "one_idea": len(reading.terms) >= MIN_REWORDINGS,
        "template": reading.lengths.sum() >= MIN_TEMPLATE_WORDS and not asked.lacks_passage,
        "sprinkled": not asked.lacks_passage,
        "subject_only": asked.question.move is not None and not asked.lacks_passage,
    }[finding]


@cache
def load_answer_model(folder: Path = SHIPPED_DIR) -> AnswerModel:
    with opening(folder, ANSWER_MODELS) as files:
        scorecards = {finding: Scorecard(**fitted) for finding, fitted in files.fitted.items()}
        return AnswerModel(np.load(io.BytesIO(files[STOCK_FILE])), scorecards, files.thresholds)
