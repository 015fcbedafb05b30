"""What a worker process does."""

import logging
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context

from django.db import Error, connection

from jobs import fairness, giving_way, leases
from jobs.kinds import KINDS
from jobs.models import Job, Priority
from jobs.time_limit import TimeLimit
from scoring import ScoringError

logger = logging.getLogger(__name__)

stopping = threading.Event()
cut_off: list[Job] = []  # by the loss of the database; the worker puts them back when it returns


class Withdrawn(BaseException):
    """Raised by a job's `progress` once its result can no longer be stored. A job lets it pass."""


def run_next_job() -> bool:
    """Runs the job whose turn it is; False if none is due."""
    job = leases.claim_next()
    if job:
        run_job(job)
    return job is not None


def run_job(job: Job, time_limit: float | None = None) -> None:
    """With a `time_limit`, in seconds, a job that takes longer ends the process."""
    _Run(job, TimeLimit(job, time_limit)).to_end()


class _Run:
    def __init__(self, job: Job, limit: TimeLimit, depth: int = 1) -> None:
        self.job, self.limit, self.depth = job, limit, depth
        self.place = _place()
        self.is_aside = False
        self.looked_at = time.monotonic()
        self.slice_began = 0.0  # in the seconds that it has used

    def to_end(self) -> None:
        self.limit.start()
        try:
            with _lease_kept(self.job):
                save = KINDS[self.job.kind].run(self.job.target_id, self.report_progress)
            leases.finish(self.job, save)
        except Withdrawn:
            pass
        except Exception as error:
            self._note_failure(error)
        finally:
            self.limit.stop()
            fairness.note_time_taken(self.job, self.limit.used)

    def _note_failure(self, error: Exception) -> None:
        if isinstance(error, Error) and not (connection.connection and connection.is_usable()):
            cut_off.append(self.job)
            raise error
        # An error's message may quote a pupil's text, so the log gets only its type and place.
        name, place = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
        logger.error("Job %s failed: %s\n%s", self.job, name, place)
        leases.give_up_attempt(self.job, str(error) if isinstance(error, ScoringError) else name)

    def report_progress(self, share: float) -> None:
        """This is where a short job gives way."""
        self.job.progress = share
        is_time = time.monotonic() - self.looked_at >= giving_way.LOOK_EVERY_SECONDS
        if is_time and self.job.priority < Priority.TRAINING and not self.is_aside and _place() == self.place:
            if (priority := leases.priority_now(self.job)) is None:
                raise Withdrawn
            self.job.priority = priority
            if other := self._claim_other(seconds_away=0):
                self._stand_aside(other)
            self.looked_at = time.monotonic()

    def _claim_other(self, seconds_away: float) -> Job | None:
        has_had_slice = self.limit.seconds_used() - self.slice_began >= giving_way.SLICE_SECONDS
        wanted = giving_way.goes_first(
            self.job, depth=self.depth, has_had_slice=has_had_slice, seconds_away=seconds_away
        )
        return leases.claim(wanted) if wanted and not stopping.is_set() else None

    def _stand_aside(self, other: Job | None) -> None:
        since, has_shared = time.monotonic(), False
        leases.count_attempt(self.job, -1)  # if the worker dies now, it is the other job's doing
        self.limit.stop()
        self.is_aside = True
        try:
            while other:
                has_shared |= other.priority >= min(self.job.priority, Priority.BULK)
                run = _Run(other, TimeLimit(other, self.limit.seconds), self.depth + 1)
                Context().run(run.to_end)  # so that it sees nothing that this job has set up
                other = self._claim_other(time.monotonic() - since)
        finally:
            self.is_aside = False
            self.limit.start()
        leases.count_attempt(self.job, +1)
        if has_shared:
            self.slice_began = self.limit.seconds_used()


def _place() -> tuple[int, int]:
    """Another job cannot run in a helper thread of this one, nor inside a transaction that it has begun."""
    return threading.get_ident(), len(connection.atomic_blocks)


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
