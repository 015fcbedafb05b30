"""Django's SQLite backend, for hundreds of writers who share its one write lock.

Left to itself, a writer that finds the lock taken sleeps for up to 100 ms at a time while later ones pass it,
and one that has the lock keeps it until the disk has answered. Here a process's threads queue, the first of
them looks every millisecond, and each waits for the disk after it has let go. A commit still returns only
once it is on the disk. A statement outside a transaction is left to SQLite.
"""

import os
import sqlite3
import threading
import time
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

BEGIN = "BEGIN IMMEDIATE"
QUICK_WRITING = "PRAGMA busy_timeout=2; PRAGMA synchronous=NORMAL"
DEFAULT_TIMEOUT_SECONDS = 5  # Python's
LONGEST_REMEMBERED_QUERY = 10_000  # characters; a longer one lists ids, and does not come again

_queues: dict[str, threading.Lock] = {}  # by database
os.register_at_fork(after_in_child=_queues.clear)
_flush = getattr(os, "fdatasync", os.fsync)


class Cursor(base.SQLiteCursorWrapper):
    database: "DatabaseWrapper"

    def execute(self, query: str, params: Any = None) -> Any:
        if query == BEGIN and self.database.log_path and not self.connection.in_transaction:
            return self.database.begin_in_turn()
        return super().execute(query, params)

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and len(query) <= LONGEST_REMEMBERED_QUERY:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


@lru_cache(256)
def _with_question_marks(query: str) -> str:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    log_path = ""  # of the write-ahead log, if there is one
    _turn: "threading.Lock | None" = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        has_log = opened.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        self.log_path = f"{opened.execute('PRAGMA database_list').fetchone()[2]}-wal" if has_log else ""
        self._patience = conn_params.get("timeout", DEFAULT_TIMEOUT_SECONDS)
        return opened

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    def begin_in_turn(self) -> None:
        deadline = time.monotonic() + self._patience
        queue = _queues.setdefault(self.log_path, threading.Lock())
        if not (self._turn or queue.acquire(timeout=self._patience)):
            raise sqlite3.OperationalError("database is locked")
        self._turn = queue
        try:
            self.connection.executescript(QUICK_WRITING)
            while not self._try_to_begin(deadline):
                pass  # SQLite has slept for its busy timeout
        except BaseException:
            self._end_turn()
            raise

    def _try_to_begin(self, deadline: float) -> bool:
        try:
            self.connection.execute(BEGIN)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            return False
        return True

    def _leave_queue(self) -> None:
        turn, self._turn = self._turn, None
        if turn:
            turn.release()

    def _end_turn(self) -> None:
        if self._turn:
            self._leave_queue()
            usual = f"PRAGMA busy_timeout={self._patience * 1000:.0f}; PRAGMA synchronous=FULL"
            self.connection.executescript(usual)

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # if it fails, Django rolls back
        if self._turn:
            self._end_turn()
            self._flush_log()

    def _flush_log(self) -> None:
        """Also after no change, since the answer may rest on another's commit that is not flushed yet.

        SQLite holds no lock on this file, so closing it drops none.
        """
        log = os.open(self.log_path, os.O_RDWR)
        try:
            _flush(log)
        finally:
            os.close(log)

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]  # if it fails, Django closes the connection
        self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_queue()
