"""Restoring, in one transaction: build the backup's own schema, fill it, and migrate it to today's."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal
from django.db import Error, connection, models, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from dashboard import audit, tokens
from dashboard.backup import archive, ended_access, running, saving, tables
from dashboard.backup.archive import BackupError, Manifest, Table
from jobs.models import Heartbeat

CHARS_AN_INSERT = 2**20
ROWS_AN_INSERT = 500
_JSON_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


@dataclass(frozen=True)
class Checked:
    """A backup that is whole, and that this release can restore."""

    file: ZipFile
    manifest: Manifest
    migrations: list[Migration]
    models: dict[str, type[models.Model]]  # as they were then, by table

    @property
    def made_at(self) -> datetime:
        return datetime.fromisoformat(self.manifest.made_at)

    @property
    def unknown_tables(self) -> list[str]:
        """Made by hand, so no migration can make them again."""
        return sorted(self.manifest.tables.keys() - self.models.keys())


@contextmanager
def checked(path: Path) -> Iterator[Checked]:
    """Does not touch the database."""
    with archive.reading(path) as (file, manifest):
        archive.verify(file, manifest)
        migrations = _migrations_of(manifest)
        state = ProjectState()
        for migration in migrations:
            migration.mutate_state(state, preserve=False)
        found = {
            model._meta.db_table: model
            for model in state.apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy and model._meta.db_table not in saving.LEFT_OUT
        }
        for name, model in found.items():
            if name not in manifest.tables or set(manifest.tables[name].columns) != _fields(model).keys():
                raise archive.damaged(name)
        yield Checked(file, manifest, migrations, found)


def _migrations_of(manifest: Manifest) -> list[Migration]:
    """In an order in which they can run."""
    graph, wanted = MigrationLoader(None).graph, {(app, name) for app, name in manifest.migrations}
    if wanted - graph.nodes.keys():
        raise BackupError(archive.NEWER_RELEASE)
    keys = dict.fromkeys(key for leaf in sorted(wanted) for key in graph.forwards_plan(leaf))
    if not wanted or keys.keys() != wanted:
        raise archive.damaged("django_migrations")
    return [migration for key in keys if (migration := graph.nodes[key])]


def _fields(model: type[models.Model]) -> dict[str, Any]:
    return {field.column: field for field in model._meta.local_fields if field.column}


def restore(
    backup: Checked, *, as_it_was: bool = False, tell: Callable[[str], object] = lambda _: None
) -> Path | None:
    """Returns the backup of what it replaced, if there was anything. `tell` hears who can now get in."""
    try:
        # SQLite can change tables inside a transaction only if the checks were off before it began.
        with running.site_stopped(), connection.constraint_checks_disabled(), transaction.atomic():
            tables.lock_out_writers()
            replaced = saving.save("before-restore") if tables.has_data() else None
            present = None if as_it_was else ended_access.read_present(backup.made_at)
            tables.drop_all()
            _migrate([(migration, False) for migration in backup.migrations])
            for name, model in backup.models.items():
                _fill(model, backup.manifest.tables[name], archive.read_rows(backup.file, name))
            connection.check_constraints()
            _migrate()
            emit_post_migrate_signal(0, False, connection.alias)
            lines = _settle_access(present)
            Heartbeat.objects.all().delete()  # of processes that have stopped
    except Error as error:
        reason = next(iter(str(error).splitlines()), type(error).__name__)
        raise BackupError(f"The database refused the backup, and nothing was changed: {reason}") from error
    for line in lines:
        tell(line)
    return replaced


def _settle_access(present: ended_access.Present | None) -> list[str]:
    if present and ended_access.is_this_school(present):
        audit.record(audit.Act.RESTORE, None)
        return ended_access.end_again(present)
    audit.record(audit.Act.RESTORE, None, detail=tokens.AS_IT_WAS)
    return ended_access.what_works_again()


def _migrate(plan: list[tuple[Migration, bool]] | None = None) -> None:
    def settle(action: str, *_details: Any) -> None:
        if action == "apply_success" and connection.vendor != "sqlite":
            connection.check_constraints()  # PostgreSQL alters no table that has checks waiting

    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes(), plan)


def _fill(model: type[models.Model], table: Table, rows: Iterator[list[Any]]) -> None:
    """In plain SQL, since saving a model would set its automatic times anew."""
    name, fields = model._meta.db_table, [_fields(model)[column] for column in table.columns]
    columns, places = ", ".join(map(tables.quote, table.columns)), ", ".join(["%s"] * len(fields))
    database = transaction.get_connection()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {tables.quote(name)}")  # a migration may have added rows
        try:
            for batch in _batches(rows):
                values = [
                    [_stored(*pair, database) for pair in zip(fields, row, strict=True)] for row in batch
                ]
                cursor.executemany(f"INSERT INTO {tables.quote(name)} ({columns}) VALUES ({places})", values)
        except (ValidationError, ValueError, TypeError) as error:
            raise archive.damaged(name) from error
    if key := model._meta.auto_field:
        tables.set_last_id(name, str(key.column), table.last_id)


def _batches(rows: Iterator[list[Any]]) -> Iterator[Sequence[list[Any]]]:
    batch, chars = [], 0
    for row in rows:
        batch.append(row)
        chars += sum(len(value) for value in row if isinstance(value, str))
        if chars >= CHARS_AN_INSERT or len(batch) == ROWS_AN_INSERT:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch


def _stored(field: Any, value: Any, database: Any) -> Any:
    if value is None:
        return None
    bars_nul = database.features.prohibits_null_characters_in_text_exception  # a space keeps the offsets
    if isinstance(field, models.JSONField):  # kept as its text, so that JSON's null stays apart from SQL's
        return _JSON_NUL.sub(r"\1 ", str(value)) if bars_nul else str(value)
    if isinstance(field, models.DurationField):
        value = timedelta(microseconds=value)
    elif isinstance(value, str) and bars_nul:
        value = value.replace("\x00", " ")
    return field.get_db_prep_save(field.to_python(value), database)
