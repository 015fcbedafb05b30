"""From the evidence, the meaning check and a model's ratings to one step, and ratings that agree with it."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.marks import marks_of
from scoring.paraphrase.meaning.check import MeaningCheck, check_meaning
from scoring.paraphrase.messages import FINDINGS, MESSAGES
from scoring.paraphrase.model import Prediction
from scoring.paraphrase.results import HIGH_FROM, JUST_LOW, QUALITY_HIGH_ABOVE, Dimension, Mark
from scoring.paraphrase.steps.checked import checked_step, unsure_step
from scoring.paraphrase.steps.form import form_step
from scoring.paraphrase.steps.rated import certain_step, is_unchanged, not_an_attempt, rated_step
from scoring.paraphrase.steps.step import Step

WRONG_MEANING = 3.0  # the rubric's meaning for one wrong fact
WRONG_QUALITY = 2.0  # the rubric's quality for a near copy or a wrong meaning
MID_QUALITY = 4.0
COPIED_FORM = 5.0  # the rubric's wording and structure for "all but a word or two"

CHANGED_MEANINGS = ("negation", "swapped", "number", "thing", "time", "hedge", "added", "detail")
WRONG_MEANINGS = (*CHANGED_MEANINGS, "opinion", "unrelated", "stuck")
NO_ANSWERS = ("empty", "garbage", "shuffled", "other_language")


@dataclass(frozen=True)
class Advice:
    scores: dict[Dimension, float]
    finding: str
    feedback: tuple[str, ...]
    hint: str
    source_marks: tuple[Mark, ...]
    paraphrase_marks: tuple[Mark, ...]


def advise_on(evidence: Evidence, prediction: Prediction, copies_model: bool = False) -> Advice:
    """What a pupil gets. Scores are rounded first, so that the advice, the level and the score all agree."""
    scores = {name: round(score, 2) for name, score in prediction.scores.items()}
    return advise(evidence, scores, copies_model, check_meaning(evidence))


def advise(
    evidence: Evidence,
    scores: Mapping[Dimension, float],
    copies_model: bool = False,
    check: MeaningCheck | None = None,
) -> Advice:
    step = Step("copied_model") if copies_model else _next_step(evidence, scores, check)
    finding = FINDINGS.get(step.message, step.message)
    feedback, hint = (text.format(*step.quotes) for text in MESSAGES[step.message])
    marked = dict.fromkeys(step.marked, step.mark)
    theirs, ours = (marks_of(evidence, text, marked=marked) for text in (evidence.source, evidence.attempt))
    return Advice(_capped(evidence, finding, scores), finding, (feedback,), hint, theirs, ours)


def _next_step(evidence: Evidence, scores: Mapping[Dimension, float], check: MeaningCheck | None) -> Step:
    if check and check.form == "shuffled":
        return Step("shuffled")
    if step := not_an_attempt(evidence, scores) or certain_step(evidence):
        return step
    if check is None:
        return rated_step(evidence, scores) or form_step(evidence, scores, None)
    if evidence.is_copy and is_unchanged(evidence):
        return form_step(evidence, scores, check)
    if check.verdict != "kept":
        return checked_step(evidence, check)
    if scores["semantic"] < HIGH_FROM:  # the model and the check disagree
        return unsure_step(evidence, check)
    return form_step(evidence, scores, check)


def _capped(evidence: Evidence, finding: str, scores: Mapping[Dimension, float]) -> dict[Dimension, float]:
    if finding in NO_ANSWERS:
        return dict.fromkeys(scores, 1.0)
    capped = dict(scores)
    if finding in WRONG_MEANINGS and scores["semantic"] > JUST_LOW:
        capped["semantic"] = WRONG_MEANING
    if finding in WRONG_MEANINGS or finding == "copied_model" or evidence.is_copy:
        capped["quality"] = min(scores["quality"], WRONG_QUALITY)
    elif finding != "good" and scores["quality"] > QUALITY_HIGH_ABOVE:
        capped["quality"] = MID_QUALITY
    if evidence.is_copy:
        capped["lexical"] = max(scores["lexical"], COPIED_FORM)
        capped["syntactic"] = max(scores["syntactic"], COPIED_FORM)
    if finding == "copy" and is_unchanged(evidence):
        capped["semantic"] = max(scores["semantic"], COPIED_FORM)
    return capped
