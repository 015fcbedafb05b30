import os
from typing import Any

from django.core.management.base import BaseCommand

from jobs.heartbeats import start_beating
from jobs.models import Heartbeat
from jobs.worker import work_on_one_long_job

NICENESS = 19  # pupils' checks get the processor first


class Command(BaseCommand):
    help = "Waits for a long job such as training, runs it and ends, which gives its memory back."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        os.nice(NICENESS)
        start_beating(Heartbeat.Role.LONG_JOBS)
        work_on_one_long_job()  # its last beat outlasts the start of the next such process
