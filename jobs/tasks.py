import time
from typing import Any

from celery import shared_task
from celery.signals import worker_process_init

from jobs import runner
from jobs.queue import WAKE_TASK, wake_worker

SHIFT_SECONDS = 2  # short, so that a stopping worker is not kept by a long queue
HUNG_SECONDS = 90  # then Celery replaces the process, and the job's lease runs out


@shared_task(name=WAKE_TASK, time_limit=HUNG_SECONDS)
def work() -> None:
    """Carries no job of its own, so a lost or doubled message does no harm."""
    shift_ends = time.monotonic() + SHIFT_SECONDS
    while runner.run_next_job():
        if time.monotonic() > shift_ends:
            wake_worker()
            return


@worker_process_init.connect
def load_models(**_signal: Any) -> None:
    runner.warm_up()
