"""A cursor for aiosqlite that visits SQLite's thread once a statement, or not at all.

aiosqlite's own goes there to open, to execute, to fetch and to close, and each visit costs more than our queries do.
SQLAlchemy fetches every row at once anyway, unless it is asked to stream, which this cursor does not offer.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from time import perf_counter
from typing import Any, Self

import aiosqlite
from sqlalchemy import exc
from sqlalchemy.util import await_

BRIEF = 5_000
"""Steps of SQLite's machine. Finding a few rows by an index takes some hundreds."""
FEW_ROWS = 64
"""What one statement may insert on the event loop. Until the commit, that changes only pages in memory."""
_STRETCH = 0.015
"""Seconds after which a statement first lets the event loop get on with other things."""


class Visits:
    """One connection's way to its thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection: Any = connection  # It has no public way to run a function on its thread.
        self._holds_the_lock = False
        self._back_at = 0.0

    def read_here(self, statement: str, values: Sequence[object]) -> list[Any] | None:
        """The rows, if they can be had on the event loop. If not, the usual way is still open."""
        if self._should_give_way:
            await_(self._give_way())
        found: list[Any] = []
        try:
            done = self._stays(lambda database: found.extend(database.execute(statement, values).fetchall()))
        except sqlite3.Error as error:  # It may have ended the transaction, so it must not be tried again.
            raise exc.DBAPIError.instance(statement, None, error, sqlite3.Error) from error
        return found if done else None

    @property
    def _should_give_way(self) -> bool:
        return self._holds_the_lock and perf_counter() > self._back_at + _STRETCH

    async def _give_way(self) -> None:
        await asyncio.sleep(0)
        self._back_at = perf_counter()

    def _stays(self, read: Callable[[sqlite3.Connection], None]) -> bool:
        """A brief read stays on the event loop if this connection has the write lock, as it then waits for nobody."""
        return self._holds_the_lock and _is_done_briefly(self._connection._conn, read)

    async def run(self, statement: str, times: int, work: Callable[[sqlite3.Connection], None]) -> None:
        if self._should_give_way:
            await self._give_way()
        if statement.startswith("SELECT") and self._stays(work):
            return
        database: sqlite3.Connection = self._connection._conn
        # Stopping a write would end its transaction, so only one that can be seen to be brief may stay.
        if self._holds_the_lock and times <= FEW_ROWS and statement.startswith("INSERT") and "SELECT" not in statement:
            work(database)
            return
        held, self._holds_the_lock = self._holds_the_lock, False  # If this is cancelled, the thread may be busy yet.
        await self._connection._execute(work, database)
        self._holds_the_lock = (held or statement == "BEGIN IMMEDIATE") and database.in_transaction
        self._back_at = perf_counter()


def _is_done_briefly(database: sqlite3.Connection, read: Callable[[sqlite3.Connection], None]) -> bool:
    # SQLite counts a statement's steps over all its runs, so the first call may come at once, and only a second stops
    # it. That matters, as Python 3.11 compiles a statement afresh for every run after one that was stopped.
    database.set_progress_handler(count().__next__, BRIEF)
    try:
        read(database)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        return False
    finally:
        database.set_progress_handler(None, 0)
    return True


class OneVisitCursor:
    def __init__(self, visits: Visits) -> None:
        self._visits = visits
        self._rows: list[Any] = []
        self.description: object = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, values: object = ()) -> None:
        await self._run(sqlite3.Cursor.execute, statement, values, 1)

    async def executemany(self, statement: str, values: Sequence[object]) -> None:
        await self._run(sqlite3.Cursor.executemany, statement, values, len(values))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    async def _run(self, execute: Callable[..., sqlite3.Cursor], statement: str, values: object, times: int) -> None:
        def work(database: sqlite3.Connection) -> None:
            with closing(database.cursor()) as cursor:
                self._rows = execute(cursor, statement, values).fetchall()
                self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid

        await self._visits.run(statement, times, work)
