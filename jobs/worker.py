"""A worker process's loop. It takes jobs from the database, at once when woken and soon anyway."""

import faulthandler
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection

from jobs import leases, runner
from jobs.models import Job

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.5
DATABASE_PAUSE_SECONDS = 3
STDERR = 2  # Celery replaces sys.stderr

woken = threading.Event()
stopping = threading.Event()


def work_on_short_jobs() -> None:
    while job := _wait_for_job(is_long=False):
        with _outliving_the_database(), _ending_if_hung(job):
            runner.run_job(job)


def work_on_one_long_job() -> None:
    if job := _wait_for_job(is_long=True):
        runner.run_job(job)


def _wait_for_job(*, is_long: bool) -> Job | None:
    """None when the process is stopping."""
    while not stopping.is_set():
        woken.clear()
        with _outliving_the_database():
            if job := leases.claim_next(is_long=is_long):
                return job
        woken.wait(LOOK_EVERY_SECONDS)
    return None


@contextmanager
def _outliving_the_database() -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.warning("A worker cannot use the database (%s).", type(error).__name__)
        connection.close()
        stopping.wait(DATABASE_PAUSE_SECONDS)


@contextmanager
def _ending_if_hung(job: Job) -> Iterator[None]:
    """A thread cannot be stopped, so the process ends, and the launcher starts another."""
    seconds = settings.JOB_TIME_LIMIT_SECONDS

    def give_up() -> None:
        try:
            logger.error("Job %s took over %s seconds.", job, seconds)
            leases.fail(job, f"It took over {seconds} seconds.")
        finally:
            os._exit(1)

    timer = threading.Timer(seconds, give_up)
    timer.daemon = True
    timer.start()
    # Native code that hangs may keep Python's threads from running. This timer needs none of them.
    faulthandler.dump_traceback_later(seconds + leases.LEASE.total_seconds(), exit=True, file=STDERR)
    try:
        yield
    finally:
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()
