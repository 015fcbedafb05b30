"""The database as it is, whatever the models say: a backup must work on an older or a newer schema."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

ROWS_A_FETCH = 200
BYTEA = 17  # PostgreSQL's number for its binary type

quote = connection.ops.quote_name


def applied_migrations() -> list[list[str]]:
    return sorted([app, name] for app, name in MigrationRecorder(connection).applied_migrations())


def own_tables() -> list[str]:
    """Draftlight's, in a database that may also hold someone else's."""
    prefixes = ("django_", *(f"{app}_" for app, _ in applied_migrations()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def has_data() -> bool:
    """Everything else belongs to a user."""
    if "accounts_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return cursor.fetchone() is not None


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the same moment, and no writer has to wait."""
    if connection.in_atomic_block:  # a restore, which has locked writers out
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                connection.connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


@contextmanager
def selecting(table: str) -> Iterator[tuple[list[str], Iterator[Sequence[Any]]]]:
    """Its columns, and its rows a few at a time."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT * FROM {quote(table)}")
        may_hold_files = connection.vendor == "sqlite" or any(one[1] == BYTEA for one in cursor.description)
        batches = iter(lambda: cursor.fetchmany(1 if may_hold_files else ROWS_A_FETCH), [])
        yield [one[0] for one in cursor.description], (row for batch in batches for row in batch)


def last_id(table: str) -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        elif sequences := connection.introspection.get_sequences(cursor, table):
            cursor.execute(f"SELECT last_value FROM {quote(sequences[0]['name'])} WHERE is_called")
        else:
            return 0
        return max((number for (number,) in cursor.fetchall()), default=0)


def set_last_id(table: str, column: str, at_least: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT MAX({quote(column)}) FROM {quote(table)}")
        number = max(cursor.fetchone()[0] or 0, at_least)
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, number])
        elif number:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [quote(table), column, number]
            )


def lock_out_writers() -> None:
    """Until the transaction ends. On SQLite, beginning it has done so."""
    if connection.vendor != "sqlite" and (tables := own_tables()):
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(quote, tables))} IN EXCLUSIVE MODE")


def drop_all() -> None:
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.cursor() as cursor:
        for table in own_tables():
            cursor.execute(f"DROP TABLE {quote(table)}{cascade}")
