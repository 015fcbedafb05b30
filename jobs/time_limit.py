"""Ends a worker whose job hangs. A thread cannot be stopped, so the process ends, and another is started."""

import faulthandler
import logging
import os
import threading
import time

from jobs import leases
from jobs.models import Job

logger = logging.getLogger(__name__)

STDERR = 2  # Celery replaces sys.stderr


class TimeLimit:
    """Counts only between `start` and `stop`. One counts at a time, since faulthandler has one timer."""

    def __init__(self, job: Job, seconds: float | None) -> None:
        self.job, self.seconds = job, seconds
        self.used = 0.0
        self._since: float | None = None
        self._timer: threading.Timer | None = None

    def seconds_used(self) -> float:
        return self.used + (0 if self._since is None else time.monotonic() - self._since)

    def start(self) -> None:
        self._since = time.monotonic()
        if self.seconds is not None:
            left = max(0, self.seconds - self.used)
            self._timer = threading.Timer(left, self._give_up)
            self._timer.daemon = True
            self._timer.start()
            # Native code that hangs may keep Python's threads from running. This timer needs none of them.
            faulthandler.dump_traceback_later(left + leases.LEASE.total_seconds(), exit=True, file=STDERR)

    def stop(self) -> None:
        self.used, self._since = self.seconds_used(), None
        if self._timer:
            self._timer.cancel()
            faulthandler.cancel_dump_traceback_later()

    def _give_up(self) -> None:
        try:
            logger.error("Job %s took over %s seconds.", self.job, self.seconds)
            leases.fail(self.job, f"It took over {self.seconds} seconds.")
        finally:
            os._exit(1)
