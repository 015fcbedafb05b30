"""The backups that nobody waits for: each night, from the button, and before a migration."""

import socket
import sys
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from dashboard import audit
from dashboard.backup import saving, tables
from dashboard.backup.archive import BackupError
from dashboard.models import Backup
from jobs.chores import Chore
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Job, Priority
from jobs.queue import enqueue


class CannotMigrate(CommandError, ImproperlyConfigured):
    """`manage` shows the one without a traceback, and the launcher the other."""


def last_backup() -> Backup | None:
    return Backup.objects.exclude(made_at=None).order_by("-made_at").first()


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(kind=BACK_UP.name, state__in=[Job.State.QUEUED, Job.State.RUNNING])


@transaction.atomic
def request_backup(admin: User | None = None) -> None:
    """Without an admin it is the nightly one."""
    if admin:
        audit.record(audit.Act.BACK_UP, admin)
    if not unfinished().exists():
        Job.objects.filter(kind=BACK_UP.name, state=Job.State.FAILED).delete()  # this one takes their place
        enqueue(BACK_UP.name, Backup.objects.create(is_nightly=admin is None).pk, Priority.TRAINING)


def describe(path: Path) -> dict[str, Any]:
    """The fields of a `Backup`."""
    size = path.stat().st_size
    return {"made_at": timezone.now(), "path": str(path), "machine": socket.gethostname(), "size": size}


def _back_up(backup_id: int, _progress: ReportProgress) -> Save:
    backup = Backup.objects.filter(pk=backup_id)
    fields = describe(saving.save("nightly" if backup.get().is_nightly else "manual"))
    saving.rotate()  # only now, so that failing nights never use up the good ones
    return lambda: backup.update(**fields)


def _each_night() -> None:
    if tables.has_data():
        request_backup()


def back_up_before_migrating(plan: list[Any] | None = None, **_signal: Any) -> None:
    if plan and tables.has_data():
        try:
            path = saving.save_before_migration()
        except BackupError as error:
            raise CannotMigrate(f"The database needs a backup before it is migrated. {error}") from error
        print(f"Backed up to {path} before migrating.", file=sys.stderr, flush=True)


BACK_UP = JobKind("dashboard.back_up", _back_up)
NIGHTLY = Chore("dashboard.nightly_backup", _each_night)
