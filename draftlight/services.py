"""Settings for the database and the broker. No message repeats a URL, since it holds a password."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

URL_ADVICE = "In a password, write any of @ : / ? # % in its URL form, such as %40 for @."


def database(data_dir: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "draftlight.sqlite3"}
    if url := os.environ.get("DATABASE_URL", "").strip():
        found = _parse_database(url)
    if found["ENGINE"].endswith("sqlite3"):
        found["ENGINE"] = "draftlight.sqlite3"
        found["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",  # else concurrent read-then-write transactions fail at once
            "timeout": 20,
            # Without the last, deleted words would stay in the file's free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        }
    else:
        # A server that has gone without a word must not hold a request or a worker for minutes.
        found["OPTIONS"] = {"connect_timeout": 5, "tcp_user_timeout": 20_000} | found.get("OPTIONS", {})
    return found | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _parse_database(url: str) -> dict[str, Any]:
    try:
        found = dict(dj_database_url.parse(url))
    except ValueError:
        found = {}
    if url.startswith(("postgres://", "postgresql://", "sqlite:///")) and found.get("NAME"):
        return found
    raise ImproperlyConfigured(
        f"DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE. {URL_ADVICE}"
    )


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and not _is_redis_url(url):
        raise ImproperlyConfigured(f"REDIS_URL must look like redis://:PASSWORD@HOST:6379/0. {URL_ADVICE}")
    return url


def _is_redis_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_address and parts.scheme in ("redis", "rediss") and (parts.path[1:] or "0").isdecimal()


def folder_broker_options(data_dir: Path) -> dict[str, Any]:
    folder = data_dir / "broker"
    folder.mkdir(exist_ok=True)
    return {
        "data_folder_in": str(folder),
        "data_folder_out": str(folder),
        "control_folder": str(folder / "control"),
        "polling_interval": 0.05,
    }
