"""Writing a backup, and clearing old ones away."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.utils import timezone

from dashboard.backup import archive, tables
from dashboard.backup.archive import BackupError, Manifest, Table

Occasion = Literal["manual", "nightly", "before-migration", "before-restore"]

KEPT: dict[Occasion, int] = {
    "nightly": 14,
    "before-migration": 5,
    "before-restore": 5,
}  # and every manual one
# Sign-ins and links that have ended must not come back to life. The manifest has the migrations.
LEFT_OUT = frozenset(
    {"django_session", "accounts_onetimelink", "accounts_guess", "accounts_formreceipt", "django_migrations"}
    | {"essays_readingnote"}  # only saves time
)
ABANDONED_AFTER_SECONDS = 24 * 3600


def save(occasion: Occasion, target: Path | None = None) -> Path:
    """`target` is a new file or a folder; by default, the backup folder."""
    now = timezone.now()
    path = (target or settings.BACKUP_DIR).absolute()
    try:
        if target is None:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.is_dir():
            path /= f"draftlight-{now:%Y%m%d-%H%M%S-%f}-{occasion}.zip"
        if path.exists():
            raise BackupError(f"{path} exists already. Choose another name.")
        with archive.writing(path) as file, tables.snapshot():
            migrations, written = tables.applied_migrations(), {}
            if not migrations:
                raise BackupError("There is nothing to back up: this database is empty.")
            for name in sorted(set(tables.own_tables()) - LEFT_OUT):
                with tables.selecting(name) as (columns, rows):
                    count, checksum = archive.write_rows(file, name, rows)
                written[name] = Table(columns, tables.last_id(name), count, checksum)
            archive.write_manifest(file, Manifest(now.isoformat(), migrations, written))
    except OSError as error:
        raise BackupError(
            f"Cannot write the backup {path}: {error.strerror}. Check its folder and the free disk."
        ) from error
    return path


def saved(occasion: Occasion) -> list[Path]:
    """The newest first."""
    return sorted(settings.BACKUP_DIR.glob(f"draftlight-*-{occasion}.zip"), reverse=True)


def rotate() -> None:
    for occasion, count in KEPT.items():
        for path in saved(occasion)[count:]:
            path.unlink(missing_ok=True)
    for path in settings.BACKUP_DIR.glob(f".draftlight-*{archive.PARTIAL}"):  # left by a killed process
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
                path.unlink()


def save_before_migration() -> Path:
    """Replaces the last one if that has the same schema, or a failing start would fill the disk."""
    earlier, path = saved("before-migration")[:1], save("before-migration")
    for last in earlier:
        with suppress(BackupError), archive.reading(last) as (_, manifest):
            if manifest.migrations == tables.applied_migrations():
                last.unlink()
    return path
