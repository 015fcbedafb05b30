"""The essay jobs. Model libraries are imported inside them, so only a worker loads those."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from essays.models import PromptAnalysis, PromptVersion, Submission, Trial
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Purpose
from jobs.results import add_result
from jobs.serving import Served
from scoring import EssayResult, Prompt

if TYPE_CHECKING:
    from scoring import Judge


def _load(folder: Path | None) -> "Judge":
    from scoring import load_judge_version

    return load_judge_version(folder)


SERVED = Served(Purpose.HIGHLIGHTS, _load)


def _analyse_prompt(version_id: int, _progress: ReportProgress) -> Save:
    from scoring import analyse_prompt, has_topic

    prompt = PromptVersion.objects.get(pk=version_id).for_scoring()
    # Without the teacher's words, so that pinning one does not reshuffle the rest.
    found = analyse_prompt(replace(prompt, words=(), points=None))
    fields = {"top_words": found.top_words, "points": found.points, "has_topic": has_topic(prompt)}
    return lambda: PromptAnalysis.objects.update_or_create(version_id=version_id, defaults=fields)


def _score_submission(submission_id: int, _progress: ReportProgress) -> Save:
    from scoring import analyse_essay

    submission = Submission.objects.select_related("version").filter(pk=submission_id).first()
    if submission is None:  # erased while it waited to be rescored
        return lambda: None
    result = analyse_essay(submission.text, submission.version.for_scoring(), SERVED.model())
    return lambda: add_result(submission.results, _result_fields(result))


def _score_trial(trial_id: int, _progress: ReportProgress) -> Save:
    from scoring import analyse_essay, compare_methods

    trial = Trial.objects.select_related("version").get(pk=trial_id)
    result = analyse_essay(trial.text, trial.version.for_scoring(), SERVED.model())
    sentences = [sentence.text for sentence in result.sentences]
    # Pairs, since PostgreSQL does not keep the order of a JSON object's keys.
    scores = list(compare_methods(sentences, trial.version.text).items()) if trial.compares_methods else None
    return lambda: Trial.objects.filter(pk=trial_id).update(result=_result_fields(result), comparison=scores)


def _result_fields(result: EssayResult) -> dict[str, Any]:
    fields = asdict(result)
    del fields["concerns"], fields["sheltered"]  # a result is exported and shown to its pupil
    for sentence in fields["sentences"]:
        del sentence["text"]  # the submission has it
    return fields


def _warm_up() -> None:
    """With a misspelling and a non-word, whose tables are built on first use."""
    from scoring import analyse_essay, analyse_prompt

    prompt = Prompt("Describe your favourite animal.")
    analyse_prompt(prompt)
    analyse_essay("I like horses best. They can run fast and they are jentle, zzqx.", prompt)


ANALYSE_PROMPT = JobKind("essays.analyse_prompt", _analyse_prompt)
SCORE_SUBMISSION = JobKind("essays.score_submission", _score_submission, _warm_up)
RESCORE_SUBMISSION = JobKind("essays.rescore_submission", _score_submission)
SCORE_TRIAL = JobKind("essays.score_trial", _score_trial)
