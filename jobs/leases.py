"""A job's changes of state. Each is one conditional UPDATE, so two workers never both win."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from jobs.kinds import Save
from jobs.models import Job, Priority

LEASE = timedelta(seconds=settings.JOB_LEASE_SECONDS)  # on the database's clock, since machines' differ
MAX_ATTEMPTS = 3
RETRY_DELAY = timedelta(seconds=2)


def due_jobs() -> QuerySet[Job]:
    due = Job.objects.filter(state=Job.State.QUEUED, due_at__lte=timezone.now())
    return due.order_by("priority", "class_id", "turn", "due_at", "id")


def claim_next(*, is_long: bool | None = None) -> Job | None:
    """The most urgent of the long jobs, of the short ones, or of both."""
    due = due_jobs()
    if is_long is not None:
        due = (due.filter if is_long else due.exclude)(priority__gte=Priority.TRAINING)
    while job := due.first():
        job.lease = uuid.uuid4()
        claim = {"lease": job.lease, "lease_expires_at": Now() + LEASE, "attempts": F("attempts") + 1}
        if due.filter(pk=job.pk).update(state=Job.State.RUNNING, **claim):
            return job
    return None


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, lease=job.lease)


def renew(job: Job) -> None:
    _held(job).update(lease_expires_at=Now() + LEASE, progress=job.progress)


@transaction.atomic
def finish(job: Job, save: Save) -> None:
    """Stores the result, unless the job was cancelled or given to another worker meanwhile."""
    if _held(job).update(state=Job.State.DONE, progress=1, error="", finished_at=timezone.now()):
        save()


def give_up_attempt(job: Job, cause: str) -> None:
    _release(_held(job), cause)


def fail(job: Job, cause: str) -> None:
    _held(job).update(state=Job.State.FAILED, error=cause, finished_at=timezone.now())


def release_expired() -> None:
    expired = Job.objects.filter(state=Job.State.RUNNING, lease_expires_at__lt=Now())
    if expired.exists():  # a read, so that an idle sweep takes no write lock
        _release(expired, "The worker stopped before it finished.")


def _release(jobs: QuerySet[Job], cause: str) -> None:
    now = timezone.now()
    jobs.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, error=cause, finished_at=now)
    jobs.update(state=Job.State.QUEUED, error=cause, due_at=now + RETRY_DELAY)
