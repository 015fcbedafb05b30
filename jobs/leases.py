"""A job's changes of state. Each is one conditional UPDATE, so two workers never both win.

Those that someone waits for are in a transaction, since on SQLite only those queue for the write lock.
"""

import uuid
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest, Now
from django.utils import timezone

from jobs.fairness import Wanted, next_job
from jobs.kinds import KINDS, Save
from jobs.models import Job, Priority

LEASE = timedelta(seconds=settings.JOB_LEASE_SECONDS)  # on the database's clock, since machines' differ
MAX_ATTEMPTS = 3
RETRY_DELAY = timedelta(seconds=2)
SHORT_JOBS, LONG_JOBS = Wanted(last=Priority.TRAINING - 1), Wanted(first=Priority.TRAINING)


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, due_at__lte=timezone.now()).order_by("priority", "id")


def claim_next(*, is_long: bool | None = None) -> Job | None:
    """The next of the long jobs, of the short ones, or of both."""
    return claim(Wanted() if is_long is None else LONG_JOBS if is_long else SHORT_JOBS)


def claim(wanted: Wanted) -> Job | None:
    while job := next_job(wanted):
        job.lease, job.progress = uuid.uuid4(), 0
        held = {"lease": job.lease, "lease_expires_at": Now() + LEASE, "attempts": F("attempts") + 1}
        due = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED, due_at__lte=timezone.now())
        with transaction.atomic():
            if due.update(state=Job.State.RUNNING, **held):
                return job
    return None


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, lease=job.lease)


def priority_now(job: Job) -> int | None:
    """None if the job was cancelled or given to another worker."""
    return next(iter(_held(job).values_list("priority", flat=True)), None)


@transaction.atomic
def count_attempt(job: Job, change: int) -> None:
    _held(job).update(attempts=Greatest(F("attempts") + change, 0))


@transaction.atomic
def put_back(job: Job) -> None:
    """For a job that was cut short through no fault of its own."""
    _held(job).update(state=Job.State.QUEUED, attempts=Greatest(F("attempts") - 1, 0))


def renew(job: Job) -> None:
    _held(job).update(lease_expires_at=Now() + LEASE, progress=job.progress)


@transaction.atomic
def finish(job: Job, save: Save) -> None:
    """Stores the result, unless the job was cancelled or given to another worker meanwhile."""
    if (kind := KINDS.get(job.kind)) and kind.locked_first:
        lock_briefly(kind.locked_first(job.target_id))
    if _held(job).update(state=Job.State.DONE, progress=1, error="", finished_at=timezone.now()):
        save()


def lock_briefly(rows: QuerySet[Any]) -> None:
    """Until the transaction ends. PostgreSQL ends it if the worker freezes, since a pupil may be waiting."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            limit = f"{LEASE.total_seconds():g}s"
            cursor.execute("SELECT set_config('idle_in_transaction_session_timeout', %s, true)", [limit])
        list(rows.select_for_update().values_list("pk"))


def give_up_attempt(job: Job, cause: str) -> None:
    _release(_held(job), cause)


@transaction.atomic
def fail(job: Job, cause: str) -> None:
    _held(job).update(state=Job.State.FAILED, error=cause, finished_at=timezone.now())


def release_expired() -> None:
    expired = Job.objects.filter(state=Job.State.RUNNING, lease_expires_at__lt=Now())
    if expired.exists():  # a read, so that an idle sweep takes no write lock
        _release(expired, "The worker stopped before it finished.")


@transaction.atomic
def _release(jobs: QuerySet[Job], cause: str) -> None:
    now = timezone.now()
    jobs.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, error=cause, finished_at=now)
    jobs.update(state=Job.State.QUEUED, error=cause, due_at=now + RETRY_DELAY)
