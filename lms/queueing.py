from datetime import datetime

from django.db import transaction
from django.utils import timezone

from jobs.models import Job, Priority
from jobs.queue import enqueue, jobs_for


@transaction.atomic
def run_again(kind: str, target_id: int, at: datetime | None = None) -> None:
    """A job that is running is left to run, so that two never talk to the LMS about one thing.

    Its row is locked all the same, so it cannot finish, and look for more to do, before the caller commits.
    """
    enqueue(kind, target_id, Priority.BULK)
    job, at = jobs_for(kind, target_id), at or timezone.now()
    list(job.select_for_update())
    fresh = {"attempts": 0, "error": "", "progress": 0, "finished_at": None, "created_at": at, "due_at": at}
    job.exclude(state=Job.State.RUNNING).update(state=Job.State.QUEUED, **fresh)
