"""How the background work is doing, read from the database alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from jobs.heartbeats import alive
from jobs.models import Heartbeat, Job, Priority

FEEDBACK_WINDOW = timedelta(hours=24)
MOST_TIMED_JOBS = 5_000  # the newest, which keeps a big school's page quick


@dataclass(frozen=True)
class Health:
    live_workers: int  # scoring processes with their models loaded, on all machines
    has_scheduler: bool
    queue_depth: int  # jobs that wait
    oldest_wait: timedelta | None  # None when nothing waits
    median_feedback: timedelta | None  # from the button to the stored result; None if there was none
    p95_feedback: timedelta | None
    failed_count: int
    has_long_worker: bool = False  # for backups and adapting


def health() -> Health:
    waiting = Job.objects.filter(state=Job.State.QUEUED, created_at__lte=timezone.now())  # not those put off
    queue = waiting.exclude(priority=Priority.READ_AHEAD).aggregate(
        depth=Count("id"), since=Min("created_at")
    )
    times = _feedback_times()
    return Health(
        live_workers=alive(Heartbeat.Role.WORKER).count(),
        has_scheduler=alive(Heartbeat.Role.SCHEDULER).exists(),
        queue_depth=queue["depth"],
        oldest_wait=timezone.now() - queue["since"] if queue["since"] else None,
        median_feedback=_percentile(times, 0.5),
        p95_feedback=_percentile(times, 0.95),
        failed_count=failed_jobs().count(),
        has_long_worker=alive(Heartbeat.Role.LONG_JOBS).exists(),
    )


def failed_jobs() -> QuerySet[Job]:
    """The newest first. `error` is the cause, and `jobs.queue.retry` runs them again."""
    return Job.objects.filter(state=Job.State.FAILED).order_by("-finished_at", "-id")


def _feedback_times() -> list[timedelta]:
    """Without bulk work, which nobody sits waiting for."""
    recent = Job.objects.filter(
        state=Job.State.DONE,
        priority__lt=Priority.BULK,
        finished_at__gt=timezone.now() - FEEDBACK_WINDOW,
    )
    spans = recent.order_by("-finished_at").values_list("created_at", "finished_at")[:MOST_TIMED_JOBS]
    return sorted(finished - created for created, finished in spans if finished)


def _percentile(ordered: Sequence[timedelta], share: float) -> timedelta | None:
    return ordered[math.ceil(share * len(ordered)) - 1] if ordered else None
