import logging
import time
from typing import Any

from django.core.management.base import BaseCommand
from django.db import Error, connection

from jobs.sweep import sweep

SWEEP_EVERY_SECONDS = 2


class Command(BaseCommand):
    help = "Requeues stale jobs and wakes workers for waiting ones, until it is stopped."

    def handle(self, *args: Any, **options: Any) -> None:
        while True:
            try:
                sweep()
            except Error as error:
                logging.getLogger(__name__).warning("The sweep cannot use the database: %s", error)
                connection.close()
            time.sleep(SWEEP_EVERY_SECONDS)
