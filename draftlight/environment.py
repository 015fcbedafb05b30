"""Reads settings from the environment, and refuses a malformed one by name."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE_DIR / "templates").is_dir()  # a wheel carries templates/ and static/ inside
ASSETS_DIR = PACKAGE_DIR if IS_INSTALLED else PACKAGE_DIR.parent
MIN_SECRET_KEY_CHARS = 32


def data_dir() -> Path:
    user_data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    default = user_data / "draftlight" if IS_INSTALLED else PACKAGE_DIR.parent / "data"
    folder = Path(os.environ.get("DRAFTLIGHT_DATA_DIR") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}). Set DRAFTLIGHT_DATA_DIR to a writable folder."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("DRAFTLIGHT_SECRET_KEY"):
        if len(key) < MIN_SECRET_KEY_CHARS:
            raise ImproperlyConfigured(
                f"DRAFTLIGHT_SECRET_KEY needs {MIN_SECRET_KEY_CHARS} characters or more."
            )
        return key
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as file, suppress(FileExistsError):
            file.write(secrets.token_urlsafe(48))
            file.flush()
            os.fsync(file.fileno())
            path.hardlink_to(file.name)
    return path.read_text().strip()


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "0", "false", "no", "1", "true", "yes"):
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in ("1", "true", "yes")


def count(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def listed(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def time_zone() -> str:
    from tzlocal import get_localzone_name

    name = os.environ.get("DRAFTLIGHT_TIME_ZONE")
    try:
        return ZoneInfo(name or get_localzone_name() or "UTC").key
    except (KeyError, ValueError, OSError) as error:
        if not name:
            return "UTC"
        raise ImproperlyConfigured(
            f"DRAFTLIGHT_TIME_ZONE must be a name like Europe/Helsinki, not {name!r}."
        ) from error
