"""Queries that run on every autosave, turned into SQL once.

Django takes ten to fifty times as long to build a query as SQLite takes to answer it. A prepared query is
still written as a queryset, so it can be made of the same rules as any other.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row")


class Blank(Expression):
    """Stands in a query for the argument at this position."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


@dataclass(frozen=True)
class Statement:
    sql: str
    parameters: Sequence[Any]
    converters: dict[int, Any]
    make_row: Callable[[list[Any]], Any]


class Prepared(Generic[Row]):
    """Wraps a function that builds a queryset of models or of tuples.

    The function is given a `Blank` for each argument, so it can compare with them but not look at them.
    Whatever varies must be an argument: a number, a text or a time, and never None.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._statements: dict[str, Statement] = {}

    def all(self, *arguments: int | str | datetime) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        statement = self._statements.get(database.vendor) or self._compile(database)
        adapt = database.ops.adapt_datetimefield_value
        given = [adapt(one) if isinstance(one, datetime) else one for one in arguments]
        parameters = [given[one.position] if type(one) is Blank else one for one in statement.parameters]
        with database.cursor() as cursor:
            cursor.execute(statement.sql, parameters)
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for at, (converters, column) in statement.converters.items():
                for convert in converters:
                    row[at] = convert(row[at], column, database)
        return [statement.make_row(row) for row in rows]

    def first(self, *arguments: int | str | datetime) -> Row | None:
        """It adds no order and no limit; the queryset has those."""
        return next(iter(self.all(*arguments)), None)

    def _compile(self, database: Any) -> Statement:
        blanks = [Blank(at) for at in range(len(signature(self._build).parameters))]
        queryset, again = self._build(*blanks), self._build(*blanks)
        compiler = queryset.query.get_compiler(connection=database)
        sql, parameters = compiler.as_sql()
        if (sql, parameters) != again.query.get_compiler(connection=database).as_sql():
            raise ValueError("This query changes by itself, as with the time. Make that an argument.")
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        make_row = tuple if queryset.query.values_select else _model_maker(compiler)
        self._statements[database.vendor] = Statement(sql, parameters, converters, make_row)
        return self._statements[database.vendor]


def _model_maker(compiler: Any) -> Callable[[list[Any]], Model]:
    """With the rows that `select_related` names."""
    model, positions = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[at][0].target.attname for at in positions]
    find_populators: Any = get_related_populators  # its stubs are those of a later Django
    related = find_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: list[Any]) -> Model:
        made: Model = model.from_db(DEFAULT_DB_ALIAS, names, [row[at] for at in positions])
        for populator in related:
            populator.populate(row, made)
        return made

    return make


def store(row: Any, *names: str) -> None:
    """Writes these fields, or all, of a row that exists and is locked. The model's `save` is not called."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_of(row._meta.model, names)
    with database.cursor() as cursor:
        cursor.execute(sql, [one.get_db_prep_save(getattr(row, one.attname), database) for one in fields])


@cache
def _update_of(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    table, quote = model._meta, connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields = [table.get_field(name) for name in names] or [
        one for one in table.concrete_fields if not one.primary_key
    ]
    changes = ", ".join(f"{quote(one.column)} = %s" for one in fields)
    sql = f"UPDATE {quote(table.db_table)} SET {changes} WHERE {quote(table.pk.column)} = %s"
    return sql, [*fields, table.pk]
