"""The paraphrase jobs. Model libraries are imported inside them, so only a worker loads those."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Priority, Purpose
from jobs.queue import enqueue_soon
from jobs.results import add_result
from jobs.serving import Served
from paraphrase.models import Attempt, AttemptResult, Trial
from scoring import DIMENSIONS, ParaphraseModel


def _load(folder: Path | None) -> ParaphraseModel:
    from scoring import load_paraphrase_version

    return load_paraphrase_version(folder)


SERVED = Served(Purpose.PARAPHRASE, _load)


def _rate(
    source: str, text: str, kept_terms: Sequence[str], model_answers: Sequence[str] = ()
) -> dict[str, Any]:
    """The fields of an `AttemptResult`."""
    from scoring import rate_paraphrase

    rated = asdict(rate_paraphrase(source, text, tuple(kept_terms), SERVED.model(), model_answers))
    rated |= {dimension: rated[dimension]["score"] for dimension in DIMENSIONS}
    return {field.name: rated[field.name] for field in AttemptResult._meta.fields if field.name in rated}


def _rate_attempt(attempt_id: int, _progress: ReportProgress) -> Save:
    attempt = Attempt.objects.select_related("sentence").filter(pk=attempt_id).first()
    if attempt is None:  # erased while it waited to be rescored
        return lambda: None
    fields = _rate(attempt.sentence.text, attempt.text, attempt.kept_terms, attempt.model_answers)
    return lambda: add_result(attempt.results, fields)


def _rate_trial(trial_id: int, _progress: ReportProgress) -> Save:
    trial = Trial.objects.select_related("sentence__exercise").get(pk=trial_id)
    fields = _rate(trial.sentence.text, trial.text, trial.sentence.exercise.kept_terms)
    return lambda: Trial.objects.filter(pk=trial_id).update(result=fields)


@cache
def _warm_up() -> None:
    """With a misspelling and a non-word, whose tables are built on first use."""
    from scoring import rate_paraphrase

    rate_paraphrase("Owls hunt at night.", "After dark, an owl looks for yumy food, zzqx.")


def _get_ready(_nothing: int, _progress: ReportProgress) -> Save:
    _warm_up()
    return lambda: None


def get_ready() -> None:
    """A pupil has begun an answer, so an idle worker loads the models before the first try needs them."""
    enqueue_soon(GET_READY.name, 0, timedelta(0), Priority.READ_AHEAD)


RATE_ATTEMPT = JobKind("paraphrase.rate_attempt", _rate_attempt, _warm_up)
RESCORE_ATTEMPT = JobKind("paraphrase.rescore_attempt", _rate_attempt)
GET_READY = JobKind("paraphrase.get_ready", _get_ready)
RATE_TRIAL = JobKind("paraphrase.rate_trial", _rate_trial)
