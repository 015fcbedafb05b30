"""The file: a ZIP of `manifest.json` and one `TABLE.jsonl` a table, with a JSON array for each row.

Schools keep these for years. A change to the format gets a new number, and the old one stays readable.
"""

import base64
import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from scoring import ScoringError

FORMAT = 1
MANIFEST = "manifest.json"
PARTIAL = ".partial"
NEWER_RELEASE = "This backup is from a newer release of Draftlight. Upgrade first, then restore it."
# What zipfile, zlib and json raise between them on bytes that are not what was written.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


class BackupError(ScoringError):
    """Its message is shown to the admin, so it quotes no row."""


@dataclass(frozen=True)
class Table:
    columns: list[str]
    last_id: int  # the highest that was ever given out, so that none is given twice
    rows: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    made_at: str
    migrations: list[list[str]]  # [app, name]: the schema that the rows fit
    tables: dict[str, Table]


@contextmanager
def writing(path: Path) -> Iterator[zipfile.ZipFile]:
    """The file gets its name only when it is whole and on the disk. Only its owner can read it."""
    handle, partial = tempfile.mkstemp(PARTIAL, ".draftlight-", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                yield archive
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def write_rows(archive: zipfile.ZipFile, table: str, rows: Iterable[Sequence[Any]]) -> tuple[int, str]:
    """Their count and checksum."""
    count, checksum, encoder = 0, hashlib.sha256(), json.JSONEncoder(default=_plain, separators=(",", ":"))
    with archive.open(f"{table}.jsonl", "w", force_zip64=True) as member:
        for row in rows:
            line = f"{encoder.encode(row)}\n".encode()
            member.write(line)
            checksum.update(line)
            count += 1
    return count, checksum.hexdigest()


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest)}, indent=1))


def _plain(value: object) -> str | int:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, datetime):
        return (value if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()  # SQLite's have no zone
    if isinstance(value, timedelta):
        return value // timedelta(microseconds=1)  # as SQLite keeps it
    return str(value)


@contextmanager
def reading(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        try:
            archive = zipfile.ZipFile(file)
            fields = json.loads(archive.read(MANIFEST))
            if fields["format"] > FORMAT:
                raise BackupError(NEWER_RELEASE)
            manifest = Manifest(
                datetime.fromisoformat(fields["made_at"]).isoformat(),
                [[str(app), str(name)] for app, name in fields["migrations"]],
                {name: Table(**table) for name, table in fields["tables"].items()},
            )
        except _DAMAGE as error:
            raise BackupError(f"{path} is damaged, or is not a Draftlight backup. Use another.") from error
        yield archive, manifest


def verify(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    for name, table in manifest.tables.items():
        count, checksum = 0, hashlib.sha256()
        try:
            with archive.open(f"{name}.jsonl") as member:
                for line in member:
                    checksum.update(line)
                    count += 1
        except _DAMAGE as error:
            raise damaged(name) from error
        if (count, checksum.hexdigest()) != (table.rows, table.sha256):
            raise damaged(name)


def damaged(table: str) -> BackupError:
    return BackupError(f"This backup is damaged in its table {table}. Use another.")


def read_rows(archive: zipfile.ZipFile, table: str) -> Iterator[list[Any]]:
    with archive.open(f"{table}.jsonl") as member:
        yield from map(json.loads, member)
