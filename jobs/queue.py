"""Putting work in the queue and asking about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import Prepared
from jobs.models import LONG_TEXT_CHARS, Job, Priority
from jobs.wakeups import wake_worker

TARGETS_A_BATCH = 500

# Every autosave runs this, and the ORM has no upsert with a condition.
_QUEUE_UNLESS_QUEUED = """
    INSERT INTO jobs_job (kind, target_id, priority, created_at, due_at,
                          state, progress, attempts, error, owner_id, class_id, turn, size)
    VALUES (%s, %s, %s, %s, %s, 'queued', 0, 0, '', 0, 0, 0, 0)
    ON CONFLICT (kind, target_id) DO UPDATE
    SET priority = excluded.priority, created_at = excluded.created_at, due_at = excluded.due_at,
        state = 'queued', progress = 0, attempts = 0, error = '', lease = NULL, finished_at = NULL
    WHERE jobs_job.state <> 'queued'
"""


@dataclass(frozen=True)
class Owner:
    """Whose a job is, so that the queue can be fair. 0 is nobody."""

    user_id: int = 0
    class_id: int = 0


NOBODY = Owner()

# A check runs these while it holds the write lock, and every poll the first.
_JOB = Prepared(lambda kind, target_id: Job.objects.filter(kind=kind, target_id=target_id))
_PRIORITIES = Prepared(lambda user_id: _unfinished_jobs_of(user_id).values_list("priority"))


def enqueue(kind: str, target_id: int, priority: Priority, owner: Owner = NOBODY, size: int = 0) -> Job:
    """Call it in the transaction that stores the target, so that both exist or neither.

    `size` is the characters that it has to read. A long text, or an owner's second job, goes further back.
    """
    if job := _JOB.first(kind, target_id):
        return job
    turn = 0
    if priority < Priority.BULK:
        turn = count_unfinished(owner.user_id, before=Priority.BULK) if owner.user_id else 0
        priority = Priority.BACKLOG if turn else Priority.LONG_TEXT if size > LONG_TEXT_CHARS else priority
    place = {"priority": priority, "owner_id": owner.user_id, "class_id": owner.class_id, "turn": turn}
    job = Job(kind=kind, target_id=target_id, size=size, **place)
    Job.objects.bulk_create([job], ignore_conflicts=True)
    transaction.on_commit(wake_worker)
    return _JOB.first(kind, target_id) or job  # with its id


def enqueue_many(kind: str, target_ids: list[int], priority: Priority, class_id: int = 0) -> None:
    """For new targets. One wake-up is enough: a worker goes on while jobs are due."""
    jobs = (Job(kind=kind, target_id=pk, priority=priority, class_id=class_id) for pk in target_ids)
    Job.objects.bulk_create(jobs)
    transaction.on_commit(wake_worker)


def count_unfinished(user_id: int, before: Priority = Priority.TRAINING) -> int:
    return sum(priority < before for (priority,) in _PRIORITIES.all(user_id))


def _unfinished_jobs_of(user_id: int) -> QuerySet[Job]:
    return Job.objects.filter(owner_id=user_id, state__in=[Job.State.QUEUED, Job.State.RUNNING])


def put_last(user_id: int, kinds: Sequence[str], target_ids: Iterable[Any]) -> None:
    """For jobs that their owner has stopped waiting for. One that is running gives way from now on."""
    overtaken = _unfinished_jobs_of(user_id).filter(kind__in=kinds, target_id__in=target_ids)
    overtaken.filter(priority__lt=Priority.BULK).update(priority=Priority.OVERTAKEN, turn=0)


def jobs_for(kind: str, *target_ids: int) -> QuerySet[Job]:
    return Job.objects.filter(kind=kind, target_id__in=target_ids)


def has_failed(kind: str, target_id: int) -> bool:
    job = _JOB.first(kind, target_id)
    return job is not None and job.state == Job.State.FAILED


def retry(jobs: QuerySet[Job]) -> None:
    """Gives the failed ones among `jobs` a fresh set of attempts."""
    fresh = {"attempts": 0, "error": "", "progress": 0, "finished_at": None, "due_at": timezone.now()}
    if jobs.filter(state=Job.State.FAILED).update(state=Job.State.QUEUED, **fresh):
        transaction.on_commit(wake_worker)


def enqueue_again(kind: str, target_ids: list[int], priority: Priority) -> None:
    """For targets that may have had such a job before. In batches, so that other writers get a turn."""
    for start in range(0, len(target_ids), TARGETS_A_BATCH):
        batch = target_ids[start : start + TARGETS_A_BATCH]
        with transaction.atomic():
            jobs_for(kind, *batch).exclude(state=Job.State.QUEUED).delete()
            jobs = (Job(kind=kind, target_id=pk, priority=priority) for pk in batch)
            Job.objects.bulk_create(jobs, ignore_conflicts=True)
    transaction.on_commit(wake_worker)


def enqueue_soon(kind: str, target_id: int, delay: timedelta, priority: Priority = Priority.BULK) -> None:
    """For a target that keeps changing: however often it is asked, one job runs, `delay` after the first.

    One that is running has read an older text, so it loses its lease. No worker is woken.
    """
    due_at = connection.ops.adapt_datetimefield_value(timezone.now() + delay)
    with connection.cursor() as cursor:
        cursor.execute(_QUEUE_UNLESS_QUEUED, [kind, target_id, int(priority), due_at, due_at])
