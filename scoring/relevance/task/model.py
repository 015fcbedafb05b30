"""Loads what `manage train_answers` writes: a scorecard for each kind of non-answer."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scoring.model_folders import Family, opening
from scoring.relevance.scorecard import Scorecard
from scoring.relevance.task.reading import Reading
from scoring.relevance.task.signs import Manners, Signs

SHIPPED_DIR = Path(__file__).parent / "shipped"
KIND = "answers"
MANNERS_FILE = "manners.npy"
ANSWER_MODELS = Family("answer model", [KIND], "Reinstall Draftlight, or run `manage train_answers`.")

MIN_REWORDINGS = 5  # sentences; a few alike are a short answer and its conclusion
MOST_REWORDED = 300  # words; a longer essay whose sentences are alike is a learner with few words
MIN_EMPTY_WORDS = 40  # a shorter text may lack an answer only because it is short


@dataclass(frozen=True, eq=False)
class AnswerModel:
    manners: Manners
    scorecards: Mapping[str, Scorecard]
    no_from: Mapping[str, float]  # log-odds, for each finding

    def margins(self, reading: Reading, signs: Signs) -> dict[str, float]:
        """Log-odds above `no`, for each finding that this essay could have."""
        return {
            finding: scorecard.log_odds(signs) - self.no_from[finding]
            for finding, scorecard in self.scorecards.items()
            if could_be(finding, reading)
        }


def could_be(finding: str, reading: Reading) -> bool:
    asked = reading.asked
    can_lack = bool(reading.lengths.sum() >= MIN_EMPTY_WORDS) and not asked.lacks_passage
    return {
        "retold": bool(len(asked.passage)) and asked.question.goes_beyond_passage,
        "one_idea": len(reading.terms) >= MIN_REWORDINGS and reading.lengths.sum() <= MOST_REWORDED,
        "template": can_lack,
        "sprinkled": not asked.lacks_passage,
        "subject_only": can_lack and bool(asked.question.move) and not asked.question.wants_retelling,
    }[finding]


@cache
def load_answer_model(folder: Path = SHIPPED_DIR) -> AnswerModel:
    with opening(folder, ANSWER_MODELS) as files:
        scorecards = {finding: Scorecard(**fitted) for finding, fitted in files.fitted.items()}
        return AnswerModel(Manners(*np.load(io.BytesIO(files[MANNERS_FILE]))), scorecards, files.thresholds)
