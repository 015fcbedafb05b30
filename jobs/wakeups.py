"""Tells a worker that there is work, from a thread, so that no request ever waits for the broker."""

import logging
import threading
import time

from celery import current_app

logger = logging.getLogger(__name__)

WAKE_TASK = "jobs.wake"
PAUSE_AFTER_FAILURE_SECONDS = 10
PAUSE_SECONDS = 0.25  # in a rush, workers go from job to job, and messages only cost time

_wanted = threading.Event()
_has_sender = threading.Lock()


def wake_worker() -> None:
    """May be lost or doubled without harm, since workers also look for themselves."""
    _wanted.set()
    if _has_sender.acquire(blocking=False):
        threading.Thread(target=_keep_sending, name="wake-ups", daemon=True).start()


def _keep_sending() -> None:
    while _wanted.wait():
        _wanted.clear()
        try:
            current_app.send_task(WAKE_TASK, ignore_result=True, retry=False)
            time.sleep(PAUSE_SECONDS)
        except Exception as error:  # each transport has errors of its own
            logger.warning("The broker does not answer (%s). Work goes on without it.", type(error).__name__)
            time.sleep(PAUSE_AFTER_FAILURE_SECONDS)
