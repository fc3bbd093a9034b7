"""A cursor for aiosqlite that visits SQLite's thread once a statement.

aiosqlite's own goes there to open, to execute, to fetch and to close, and each visit costs more than our queries do.
SQLAlchemy fetches every row at once anyway, unless it is asked to stream, which this cursor does not offer.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any, Self

import aiosqlite


class OneVisitCursor:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection: Any = connection  # It has no public way to run a function on its thread.
        self._rows: list[Any] = []
        self.description: object = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, values: object = ()) -> None:
        await self._connection._execute(self._run, sqlite3.Cursor.execute, statement, values)

    async def executemany(self, statement: str, values: object) -> None:
        await self._connection._execute(self._run, sqlite3.Cursor.executemany, statement, values)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _run(self, execute: Callable[..., sqlite3.Cursor], statement: str, values: object) -> None:
        with closing(self._connection._conn.cursor()) as cursor:
            self._rows = execute(cursor, statement, values).fetchall()
            self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
