"""Putting work in the queue and asking about it."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs.models import Job, Priority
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


def enqueue(kind: str, target_id: int, priority: Priority) -> Job:
    """Call it in the transaction that stores the target, so that both exist or neither."""
    job, _ = Job.objects.get_or_create(kind=kind, target_id=target_id, defaults={"priority": priority})
    transaction.on_commit(wake_worker)
    return job


def enqueue_many(kind: str, target_ids: list[int], priority: Priority) -> None:
    """For new targets. One wake-up is enough: a worker goes on while jobs are due."""
    Job.objects.bulk_create(Job(kind=kind, target_id=pk, priority=priority) for pk in target_ids)
    transaction.on_commit(wake_worker)


def jobs_for(kind: str, *target_ids: int) -> QuerySet[Job]:
    return Job.objects.filter(kind=kind, target_id__in=target_ids)


def has_failed(kind: str, target_id: int) -> bool:
    return jobs_for(kind, target_id).filter(state=Job.State.FAILED).exists()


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
