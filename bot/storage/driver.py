"""Running statements that are written in the driver's own SQL."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, cast

from sqlalchemy import AdaptedConnection, Connection, Select, exc
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

from bot.storage.rows import Row

Rows = Iterable[Sequence[Any]]
Query = Select[*tuple[Any, ...]]


class Sql(NamedTuple):
    text: str
    values: tuple[object, ...] = ()


class _Preceded(NamedTuple):
    earlier: Sequence[Sql]
    values: tuple[object, ...]


class SqliteConnection(sqlite3.Connection):
    """The `factory` of every connection, so that several statements can share one trip to aiosqlite's thread."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:  # noqa: ANN401
        if not isinstance(parameters, _Preceded):
            return super().execute(sql, parameters)
        for statement in parameters.earlier:
            super().execute(*statement)
        return super().execute(sql, parameters.values)


def run(connection: Connection, *statements: Sql) -> Rows:
    """Run statements in order, stopping at the first that fails. Gives the rows of the last."""
    if not statements:
        return ()
    if connection.dialect.name == "sqlite":
        return on_sqlite(connection, *statements)
    for statement in statements:
        result = connection.exec_driver_sql(*statement)
    return result.all() if result.returns_rows else ()


def select(connection: Connection, query: Query, values: Mapping[str, object]) -> list[Row]:
    """Run a query that commands make, and so that is built once. A flag in its rows may be 0 or 1."""
    if connection.dialect.name != "sqlite":
        return [dict(row) for row in connection.execute(query, values).mappings()]
    expanded, names = _for_sqlite(query).construct_expanded_state(dict(values)), query.selected_columns.keys()
    found = on_sqlite(connection, Sql(expanded.statement, expanded.positional_parameters))
    return [dict(zip(names, row, strict=True)) for row in found]


@cache
def _for_sqlite(query: Query) -> SQLCompiler:
    return query.compile(dialect=sqlite.dialect())


def on_sqlite(connection: Connection, *statements: Sql) -> Rows:
    """One trip to aiosqlite's thread. SQLAlchemy makes four for each, as it opens, runs, reads and closes a cursor."""
    *earlier, last = statements
    adapted = cast(AdaptedConnection, connection.connection.dbapi_connection)
    try:
        return cast(
            Rows, adapted.run_async(lambda driver: driver.execute_fetchall(last.text, _Preceded(earlier, last.values)))
        )
    except sqlite3.Error as error:
        raise exc.DBAPIError("; ".join(statement.text for statement in statements), None, error) from error
