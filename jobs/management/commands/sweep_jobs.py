import logging
import threading
import time
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import Error, connection

from jobs.chores import keep_doing_chores
from jobs.heartbeats import start_beating
from jobs.models import Heartbeat
from jobs.sweep import sweep


class Command(BaseCommand):
    help = "Requeues stale jobs and does the daily chores, until it is stopped."

    def handle(self, *args: Any, **options: Any) -> None:
        threading.Thread(target=keep_doing_chores, daemon=True).start()  # a long one must not stop the sweep
        start_beating(Heartbeat.Role.SCHEDULER)
        while True:
            try:
                sweep()
            except Error as error:
                logging.getLogger(__name__).warning(
                    "The sweep cannot use the database (%s).", type(error).__name__
                )
                connection.close()
            time.sleep(settings.JOB_SWEEP_SECONDS)
