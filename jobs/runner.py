"""What a worker process does."""

import logging
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import Error, connection

from jobs import leases
from jobs.kinds import KINDS
from jobs.models import Job
from scoring import ScoringError

logger = logging.getLogger(__name__)


def run_next_job() -> bool:
    """Runs the most urgent job; False if none is due."""
    job = leases.claim_next()
    if job:
        run_job(job)
    return job is not None


def run_job(job: Job) -> None:
    try:
        with _lease_kept(job):
            save = KINDS[job.kind].run(job.target_id, partial(setattr, job, "progress"))
        leases.finish(job, save)
    except Exception as error:
        # An error's message may quote a pupil's text, so the log gets only its type and place.
        name = type(error).__name__
        logger.error("Job %s failed: %s\n%s", job, name, "".join(traceback.format_tb(error.__traceback__)))
        leases.give_up_attempt(job, str(error) if isinstance(error, ScoringError) else name)


def run_due_jobs() -> None:
    while run_next_job():
        pass


def warm_up() -> None:
    for kind in KINDS.values():
        try:
            if kind.warm_up:
                kind.warm_up()
        except ScoringError as error:  # its jobs will fail visibly, and other kinds still run
            logger.error("%s", error)
        except Exception:
            logger.exception("Could not load the models for %s.", kind.name)


@contextmanager
def _lease_kept(job: Job) -> Iterator[None]:
    finished = threading.Event()

    def keep_renewing() -> None:
        while not finished.wait(leases.LEASE.total_seconds() / 5):
            with suppress(Error):  # a busy database; the next beat is still in time
                leases.renew(job)
            connection.close()

    threading.Thread(target=keep_renewing, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
