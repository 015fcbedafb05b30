"""A worker process's loop. It takes jobs from the database, at once when woken and soon anyway."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection

from jobs import leases, memory, runner
from jobs.models import Job

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.1  # a look costs about a tenth of a millisecond
LOOK_FOR_LONG_JOBS_SECONDS = 0.5
DATABASE_PAUSE_SECONDS = 1

woken = threading.Event()
stopping = runner.stopping


def work_on_short_jobs() -> None:
    while job := _wait_for_job(is_long=False):
        with _outliving_the_database():
            runner.run_job(job, settings.JOB_TIME_LIMIT_SECONDS)
        memory.tidy_now_and_then()


def work_on_one_long_job() -> None:
    if job := _wait_for_job(is_long=True):
        runner.run_job(job)


def _wait_for_job(*, is_long: bool) -> Job | None:
    """None when the process is stopping."""
    while not stopping.is_set():
        woken.clear()
        with _outliving_the_database():
            while runner.cut_off:
                leases.put_back(runner.cut_off[-1])
                runner.cut_off.pop()
            if job := leases.claim_next(is_long=is_long):
                return job
        woken.wait(LOOK_FOR_LONG_JOBS_SECONDS if is_long else LOOK_EVERY_SECONDS)
    return None


@contextmanager
def _outliving_the_database() -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.warning("A worker cannot use the database (%s).", type(error).__name__)
        connection.close()
        stopping.wait(DATABASE_PAUSE_SECONDS)
