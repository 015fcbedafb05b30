"""A deleted row's bytes stay in SQLite's file and in its write-ahead log until both are written anew."""

import logging
from datetime import timedelta

from django.db import Error, connection, transaction
from django.utils import timezone

from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Job, Priority
from jobs.queue import enqueue, jobs_for
from scoring import ScoringError

logger = logging.getLogger(__name__)

SECOND_TRY_AFTER = timedelta(minutes=2)  # by when a backup has let go of the log


class NotWiped(ScoringError):
    """The Health page shows its message."""


def wipe_after_commit(pupil_id: int) -> None:
    """At once. A job stands by, in case that fails or the server stops first."""
    if connection.vendor != "sqlite":
        return
    enqueue(WIPE.name, pupil_id, Priority.TRAINING)
    standby = jobs_for(WIPE.name, pupil_id)
    standby.update(state=Job.State.QUEUED, attempts=0, due_at=timezone.now() + SECOND_TRY_AFTER)

    def try_now() -> None:
        try:
            if standby.exists():  # else one wipe has served several erasures
                _wipe()
        except NotWiped as error:
            logger.warning("%s It is tried again soon.", error)

    transaction.on_commit(try_now)


def _wipe() -> None:
    served = list(Job.objects.filter(kind=WIPE.name, state=Job.State.QUEUED).values_list("pk", flat=True))
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")  # `secure_delete` would miss the copies that earlier edits left
            is_held, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except Error as error:
        raise NotWiped(
            f"Erased data is still in the database's file: {error}. Check the free disk."
        ) from error
    if is_held:
        raise NotWiped("Erased data is still in the database's file, which another program is reading.")
    Job.objects.filter(pk__in=served).delete()


def _run(_pupil_id: int, _progress: ReportProgress) -> Save:
    if connection.vendor == "sqlite":  # the job may have come over in a backup
        _wipe()
    return lambda: None


WIPE = JobKind("dashboard.wipe_erased_data", _run)
