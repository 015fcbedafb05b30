"""Each background process says in the database that it is alive, so that any machine can tell."""

import os
import socket
import threading
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from jobs.models import Heartbeat

BEAT_SECONDS = 5
SILENT_FOR = timedelta(seconds=4 * BEAT_SECONDS)  # then it counts as dead


def alive(role: Heartbeat.Role) -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(role=role, seen_at__gt=Now() - SILENT_FOR)


def beat(role: Heartbeat.Role) -> None:
    Heartbeat.objects.update_or_create(**_this_process(), defaults={"role": role, "seen_at": Now()})


def start_beating(role: Heartbeat.Role) -> None:
    def keep_beating() -> None:
        while True:
            try:
                beat(role)
            except Error:
                connection.close()
            time.sleep(BEAT_SECONDS)

    threading.Thread(target=keep_beating, name="heartbeat", daemon=True).start()


def sign_off() -> None:
    with suppress(Error):
        Heartbeat.objects.filter(**_this_process()).delete()


def _this_process() -> dict[str, Any]:
    return {"host": socket.gethostname(), "pid": os.getpid()}
