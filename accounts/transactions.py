"""One transaction around a whole view, which holds nobody up until the view begins to write.

SQLite has one write lock, and our transactions take it as they begin. A view may spend seconds reading a file
or hashing passwords first, and pupils' autosaves must not wait for that. So BEGIN is held back until needed.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction

Execute = Callable[..., Any]


class Writes:
    """Watches the statements of a `late_transaction`."""

    def __init__(self, on_begin: Callable[[], None]) -> None:
        self.has_begun = False
        self.has_changes = False  # that were not rolled back
        self._on_begin = on_begin
        self._held_back: str | None = None
        self._had_changes_at: dict[str, bool] = {}

    def hold_back_begin(self, execute: Execute, sql: str, *rest: Any) -> Any:
        if not sql.startswith("BEGIN"):
            return execute(sql, *rest)
        self._held_back = sql
        return None

    def watch(self, execute: Execute, sql: str, *rest: Any) -> Any:
        verb = sql.lstrip("( \n")[:9].upper()
        if verb.startswith("SELECT"):
            return execute(sql, *rest)
        if not self.has_begun:  # also at a savepoint, since a service reads under the lock before it writes
            self._begin()
        if verb == "SAVEPOINT":
            self._had_changes_at[sql.split()[-1]] = self.has_changes
        elif verb.startswith("ROLLBACK"):
            self.has_changes = self._had_changes_at[sql.split()[-1]]
        elif not verb.startswith("RELEASE"):
            self.has_changes = True
        return execute(sql, *rest)

    def _begin(self) -> None:
        if self._held_back:
            with connection.wrap_database_errors:
                connection.create_cursor().execute(self._held_back)  # beneath the wrappers
        self.has_begun = True
        self._on_begin()
        self.has_changes = False


@contextmanager
def late_transaction(on_begin: Callable[[], None]) -> Iterator[Writes]:
    """`on_begin` runs inside the transaction, ahead of the first statement that is more than a read."""
    writes = Writes(on_begin)
    with ExitStack() as stack:
        with connection.execute_wrapper(writes.hold_back_begin):
            stack.enter_context(transaction.atomic())
        with connection.execute_wrapper(writes.watch):
            yield writes
