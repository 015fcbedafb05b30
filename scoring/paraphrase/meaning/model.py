"""The shipped model: the trees' ratings, moved to agree with the meaning check.

The trees learnt how alike two sentences are. They rate a changed fact too high, and an idiom too low.
A school's correction comes after this, so its teachers still decide where each level begins.
"""

from dataclasses import dataclass

import numpy as np

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.meaning.check import MeaningCheck, check_meaning
from scoring.paraphrase.meaning.misspellings import misspelt_words
from scoring.paraphrase.model import ParaphraseModel, Prediction
from scoring.paraphrase.results import HIGH_FROM, HIGHEST, JUST_LOW, QUALITY_MID_FROM, Dimension
from scoring.paraphrase.wording import keeps_only_terms

# The trees' rating of the meaning, then what it becomes after each verdict. The order never changes.
# The check has seen few unrelated pairs, so its "kept" does not lift a very low rating to `high`.
SIMILARITY = (1.0, 2.5, 3.0, 4.0, 6.0)
MEANINGS = {
    "kept": (1.0, 2.6, 3.55, 4.5, 6.0),
    "unsure": (1.0, 2.6, 3.2, 4.0, 5.0),
    "left_out": (1.0, 2.5, 2.8, 3.4, 4.4),
    "changed": (1.0, 2.5, 2.85, 3.15, JUST_LOW),
}
SAME_WORDS_FROM = 4.5  # with the same words in another order the trees judge better, so "kept" lifts nothing
# An answer in wholly new words is good in a familiar frame, unless it follows the source slot for slot.
NEW_WORDS_UP_TO, LOOSE_FRAME_UP_TO = 3.0, 4.5
GOOD_QUALITY = 4.6  # the least for an answer that keeps the meaning in its own words and shape
GOOD_SHARE = 0.5  # of the way from there to the top, for the surest


@dataclass(frozen=True)
class CheckedModel:
    base: ParaphraseModel
    version: str

    def predict(self, evidence: Evidence) -> Prediction:
        prediction, check = self.base.predict(evidence), check_meaning(evidence)
        if check is None:
            return prediction
        scores = dict(prediction.scores)
        if check.verdict == "kept" and len(misspelt_words(evidence)) > 1:  # the trees may have misread them
            scores["semantic"] = max(scores["semantic"], HIGH_FROM)
        if check.verdict != "kept" or scores["lexical"] < SAME_WORDS_FROM:
            scores["semantic"] = float(np.interp(scores["semantic"], SIMILARITY, MEANINGS[check.verdict]))
        if check.verdict == "kept" and scores["semantic"] >= HIGH_FROM and not evidence.is_copy:
            scores |= _of_kept_meaning(evidence, check, scores)
        doubt = 1 - abs(2 * check.chance_kept - 1)
        return Prediction(scores, max(prediction.uncertainty, doubt))


def _of_kept_meaning(
    evidence: Evidence, check: MeaningCheck, scores: dict[Dimension, float]
) -> dict[Dimension, float]:
    words, shape, quality = scores["lexical"], scores["syntactic"], scores["quality"]
    if words <= NEW_WORDS_UP_TO and shape <= LOOSE_FRAME_UP_TO:
        shape = min(shape, JUST_LOW)
    if shape < HIGH_FROM and keeps_only_terms(evidence):
        words = min(words, JUST_LOW)
    least = QUALITY_MID_FROM if min(words, shape) < HIGH_FROM else quality
    if max(words, shape) < HIGH_FROM:
        least = GOOD_QUALITY + GOOD_SHARE * (HIGHEST - GOOD_QUALITY) * check.chance_kept
    return {"lexical": words, "syntactic": shape, "quality": max(quality, least)}
