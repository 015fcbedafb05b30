"""The paraphrase jobs. Model libraries are imported inside them, so only a worker loads those."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from jobs.kinds import JobKind, ReportProgress, Save
from paraphrase.models import Attempt, AttemptResult, Trial
from scoring.paraphrase.results import DIMENSIONS


def _rate(source: str, text: str, kept_terms: Sequence[str]) -> dict[str, Any]:
    """The fields of an `AttemptResult`."""
    from scoring.paraphrase.rating import rate_paraphrase

    rated = asdict(rate_paraphrase(source, text, tuple(kept_terms)))
    rated |= {dimension: rated[dimension]["score"] for dimension in DIMENSIONS}
    return {field.name: rated[field.name] for field in AttemptResult._meta.fields if field.name in rated}


def _rate_attempt(attempt_id: int, _progress: ReportProgress) -> Save:
    attempt = Attempt.objects.select_related("sentence").get(pk=attempt_id)
    fields = _rate(attempt.sentence.text, attempt.text, attempt.kept_terms)
    return lambda: attempt.results.get_or_create(model_version=fields["model_version"], defaults=fields)


def _rate_trial(trial_id: int, _progress: ReportProgress) -> Save:
    trial = Trial.objects.select_related("sentence__exercise").get(pk=trial_id)
    fields = _rate(trial.sentence.text, trial.text, trial.sentence.exercise.kept_terms)
    return lambda: Trial.objects.filter(pk=trial_id).update(result=fields)


def _warm_up() -> None:
    _rate("Owls hunt at night.", "After dark, an owl looks for food.", ())


RATE_ATTEMPT = JobKind("paraphrase.rate_attempt", _rate_attempt, _warm_up)
RATE_TRIAL = JobKind("paraphrase.rate_trial", _rate_trial)
