"""The site's health as tiles, each with what to do when it is not well."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, Max, QuerySet
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from dashboard.backup.background import last_backup
from jobs import health as jobs
from jobs.models import ChoreState, Job

LONG_WAIT = timedelta(minutes=10)  # an upload of a thousand essays takes less
SLOW_FEEDBACK = timedelta(seconds=20)
LOW_DISK_BYTES = 2 * 2**30
OLD_BACKUP = timedelta(hours=36)
MOST_CAUSES = 20


@dataclass(frozen=True)
class Tile:
    title: str
    figure: str
    detail: str = ""
    advice: str = ""  # empty when all is well


def tiles() -> list[Tile]:
    now = jobs.health()
    return [_workers(now), _queue(now), _feedback(now), _failures(now), _disk(), _backup()]


def failures() -> list[dict[str, Any]]:
    """By kind and cause, since one fault often fails a whole class's jobs."""
    causes = jobs.failed_jobs().values("kind", "error")
    counted = causes.annotate(count=Count("pk"), last_at=Max("finished_at"), example=Max("pk"))
    return [
        cause | {"work": _in_words(cause["kind"])} for cause in counted.order_by("-last_at")[:MOST_CAUSES]
    ]


def failed_chores() -> list[dict[str, str]]:
    failed = ChoreState.objects.exclude(error="")
    return [{"work": _in_words(chore.name), "error": chore.error} for chore in failed]


def failed_like(example: Job) -> QuerySet[Job]:
    return jobs.failed_jobs().filter(kind=example.kind, error=example.error)


def _in_words(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ").capitalize()


def _workers(now: jobs.Health) -> Tile:
    advice = ""
    if not now.live_workers:
        advice = "Pupils can write and hand in, but get no feedback. If this lasts, restart the site."
    elif not now.has_scheduler:
        advice = "No scheduler runs, so there is no nightly backup. Start one."
    elif not now.has_long_worker:
        advice = "The worker for long jobs has stopped, so backups and adapting wait. Restart the workers."
    return Tile("Workers", str(now.live_workers), "ready to give feedback", advice)


def _queue(now: jobs.Health) -> Tile:
    if now.oldest_wait is None:
        return Tile("Waiting jobs", "0", "nothing waits")
    advice = "If this does not go down, add a worker." if now.oldest_wait > LONG_WAIT else ""
    return Tile("Waiting jobs", f"{now.queue_depth:,}", f"the oldest for {_span(now.oldest_wait)}", advice)


def _feedback(now: jobs.Health) -> Tile:
    if now.median_feedback is None or now.p95_feedback is None:
        return Tile("Time to feedback", "–", "nobody asked in the last 24 hours")
    detail = f"median over 24 hours; 95% within {_span(now.p95_feedback)}"
    advice = "Pupils are kept waiting. Add a worker." if now.p95_feedback > SLOW_FEEDBACK else ""
    return Tile("Time to feedback", _span(now.median_feedback), detail, advice)


def _failures(now: jobs.Health) -> Tile:
    advice = "Their causes are below." if now.failed_count else ""
    return Tile("Failed jobs", f"{now.failed_count:,}", "a failed job loses no text", advice)


def _disk() -> Tile:
    free = shutil.disk_usage(settings.DATA_DIR).free
    advice = "On a full disk nothing can be saved. Free some now." if free < LOW_DISK_BYTES else ""
    return Tile("Free disk", filesizeformat(free), "in this machine's data folder", advice)


def _backup() -> Tile:
    backup = last_backup()
    if backup is None or backup.made_at is None:
        return Tile("Last backup", "None yet", "one is made each night", "Make one now.")
    age = timezone.now() - backup.made_at
    figure = f"{timesince(backup.made_at, depth=1)} ago" if age >= timedelta(minutes=1) else "Just now"
    advice = "The nightly backup did not run. Make one now." if age > OLD_BACKUP else ""
    return Tile("Last backup", figure, filesizeformat(backup.size), advice)


def _span(span: timedelta) -> str:
    seconds = span.total_seconds()
    if seconds < 60:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} hours"
