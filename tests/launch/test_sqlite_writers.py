import os
import sqlite3
from contextlib import closing, suppress

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts.models import OneTimeLink, School
from accounts.transactions import late_transaction
from draftlight.sqlite3 import base
from tests.actions import at_once

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers."),
]


def other_process():
    return closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0, isolation_level=None))


def is_as_usual():
    with connection.cursor() as cursor:
        settings = [cursor.execute(f"PRAGMA {one}").fetchone()[0] for one in ("synchronous", "busy_timeout")]
    return settings == [2, 20_000] and not any(queue.locked() for queue in base._queues.values())


@pytest.mark.parametrize("begin", [transaction.atomic, lambda: late_transaction(lambda: None)])
def test_a_commit_is_flushed_before_it_returns_and_after_the_lock_is_free(monkeypatch, begin):
    flushed = []

    def flush(file):
        with other_process() as other:
            other.execute("BEGIN IMMEDIATE")
            flushed.append(
                (os.fstat(file).st_ino, other.execute("SELECT name FROM accounts_school").fetchall())
            )

    monkeypatch.setattr(base, "_flush", flush)
    with begin():
        School.objects.create(pk=1, name="Hill")
    assert flushed == [(os.stat(f"{connection.settings_dict['NAME']}-wal").st_ino, [("Hill",)])]  # noqa: PTH116
    assert is_as_usual()


def test_the_turn_passes_on_however_a_transaction_ends(monkeypatch):
    with suppress(KeyError), transaction.atomic():
        raise KeyError
    assert is_as_usual()
    with pytest.raises(IntegrityError), transaction.atomic():  # at the commit
        OneTimeLink.objects.create(user_id=999, expires_at="2030-01-01T00:00Z")
    assert is_as_usual()
    with transaction.atomic():
        connection.close()
    assert is_as_usual()
    with other_process() as other, monkeypatch.context() as patch:
        other.execute("BEGIN IMMEDIATE")
        patch.setattr(connection, "_patience", 0.02)
        with pytest.raises(OperationalError, match="locked"), transaction.atomic():
            pass
    connection.close()
    assert is_as_usual()


def test_no_writer_is_lost_or_overlaps_another():
    School.objects.create(pk=1)

    def add_letters(_):
        for _ in range(5):
            with transaction.atomic():
                School.objects.update(name=f"{School.objects.get().name}x")

    at_once(add_letters, 12)
    assert School.objects.get().name == "x" * 60
