"""Keeps a restore and a running site apart. Every lock here ends with its process."""

import fcntl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import sleep

from django.db import Error, connection, connections

from dashboard.backup.archive import BackupError
from jobs import heartbeats
from jobs.models import Heartbeat

SITE_LOCK = 0x73697465  # any number that Draftlight's processes agree on
STOP_FIRST = "The site is running, so nothing was restored. Stop it, on every machine, then restore again."


@contextmanager
def site_running() -> Iterator[None]:
    """For each part of the site. It waits for a restore that is under way."""
    with _lock(is_shared=True):
        yield


@contextmanager
def site_stopped() -> Iterator[None]:
    with _lock(is_shared=False) as is_held:
        if not is_held or _is_beating():
            raise BackupError(STOP_FIRST)
        yield


@contextmanager
def _lock(*, is_shared: bool) -> Iterator[bool]:
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.lock").open("a") as file:
            is_held = False
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
                is_held = True
            yield is_held
        return
    with closing(connections.create_connection("default")) as holder:
        cursor, take = holder.cursor(), "pg_advisory_lock_shared" if is_shared else "pg_try_advisory_lock"
        cursor.execute(f"SELECT {take}(%s)", [SITE_LOCK])
        yield is_shared or cursor.fetchone()[0]


def _is_beating() -> bool:
    """A site holds no lock if it is an older release, or if PostgreSQL has restarted under it."""

    def beats() -> set[object]:
        return {beat for role in Heartbeat.Role for beat in heartbeats.alive(role).values_list("seen_at")}

    with suppress(Error):  # an empty database
        if before := beats():  # they may be the last of a site that has just stopped
            sleep(heartbeats.BEAT_SECONDS + 2)
            return bool(beats() - before)
    return False
