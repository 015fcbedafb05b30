"""Reaching the database and the broker at the start, and migrating one process at a time."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection, connections
from filelock import FileLock

MIGRATION_LOCK = 0x6472616674  # any number that Draftlight's processes agree on


def explain(error: Error) -> str:
    reason = next(iter(str(error).splitlines()), type(error).__name__)
    if connection.vendor == "sqlite":
        name = connection.settings_dict["NAME"]
        return f"Cannot use the database {name}: {reason}. Check its folder and the free disk."
    return f"Cannot use the database in DATABASE_URL: {reason}\nCheck that setting, and that the server runs."


@contextmanager
def in_use() -> Iterator[None]:
    """A restore is refused meanwhile."""
    from dashboard.backup.running import site_running

    with ExitStack() as stack:
        try:
            stack.enter_context(site_running())
        except Error as error:
            raise ImproperlyConfigured(explain(error)) from error
        yield


def migrate() -> None:
    try:
        with _only_migrator():
            call_command("migrate", verbosity=0)
    except Error as error:
        raise ImproperlyConfigured(explain(error)) from error


@contextmanager
def _only_migrator() -> Iterator[None]:
    """Either lock ends with its process, so a killed start holds nobody up."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    holder = connections.create_connection("default")
    try:
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
    finally:
        holder.close()


def warn_if_redis_is_down() -> None:
    """Only a warning, since the site works without it."""
    if not settings.REDIS_URL:
        return
    from celery import current_app

    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as error:  # the client's errors and Kombu's share no base class
        print(
            f"Cannot reach the Redis in REDIS_URL: {error}\n"
            "Check that setting, and that the server runs. Until then, feedback starts a little later.",
            file=sys.stderr,
            flush=True,
        )
