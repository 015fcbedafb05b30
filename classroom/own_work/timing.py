"""A time limit. It runs from the pupil's start to their first hand-in, which is made for them if need be."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from classroom import work as works
from classroom.errors import Refused
from classroom.models import Work
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.queue import enqueue_soon

GRACE = timedelta(seconds=20)  # for the last save to arrive over a slow network


def minutes_for(work: Work) -> int | None:
    limit = work.assignment.time_limit
    return limit + work.extra_minutes if limit and not work.hand_ins.exists() else None


def awaits_start(work: Work) -> bool:
    return not work.started_at and minutes_for(work) is not None


def ends_at(work: Work) -> datetime | None:
    minutes = work.started_at and minutes_for(work)
    return work.started_at + timedelta(minutes=minutes) if work.started_at and minutes else None


@transaction.atomic
def start(work: Work) -> None:
    works.lock(work)
    if awaits_start(work):
        works.update(work, started_at=timezone.now())
        keep_time(work)


def keep_time(work: Work) -> None:
    """Call it with the work locked. Collects it if its time is up, and otherwise looks again then."""
    if end := ends_at(work):
        left = end + GRACE - timezone.now()
        if left > timedelta(0):
            enqueue_soon(END_TIME.name, work.pk, left)
        else:
            with suppress(Refused):  # there is nothing to hand in
                works.collect(work)


def _end_time(work_id: int, _progress: ReportProgress) -> Save:
    def collect() -> None:
        if work := works.by_id(work_id).first():
            keep_time(work)

    return collect


END_TIME = JobKind("classroom.end_time", _end_time, locked_first=works.by_id)
