"""Celery's part in a worker process: it starts the loop, wakes it and stops it."""

import logging
import os
import threading
from typing import Any

from celery import shared_task
from celery.signals import worker_process_init, worker_shutdown
from django.conf import settings

from jobs import heartbeats, runner, worker
from jobs.models import Heartbeat
from jobs.wakeups import WAKE_TASK

FINISH_JOB_SECONDS = 4  # within the launcher's grace; a job that needs longer is taken up again
NICENESS = 10  # saving comes before feedback, and reading ahead would use every core


@shared_task(name=WAKE_TASK)
def wake() -> None:
    """Carries no job of its own, so a lost or doubled message does no harm."""
    worker.woken.set()


def _work() -> None:
    try:
        worker.work_on_short_jobs()
    except BaseException:
        logging.getLogger(__name__).exception("A worker's loop failed.")
        os._exit(1)  # or the process would look alive and do nothing


_loop = threading.Thread(target=_work, name="jobs", daemon=True)


@worker_process_init.connect
def start_working(**_signal: Any) -> None:
    os.nice(NICENESS)
    if settings.PRELOADS_MODELS:
        runner.warm_up()
    _loop.start()
    heartbeats.start_beating(Heartbeat.Role.WORKER)


@worker_shutdown.connect
def stop_working(**_signal: Any) -> None:
    worker.stopping.set()
    worker.woken.set()
    if _loop.is_alive():
        _loop.join(FINISH_JOB_SECONDS)
    heartbeats.sign_off()
