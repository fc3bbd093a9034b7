"""The one writer. Use cases that are waiting run one after another and share a commit, and so one fsync.

A use case writes nothing until it returns, so a refusal needs no rollback and costs its neighbours nothing.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.changes import Changes
from bot.storage.errors import Busy, Unavailable, Unconfirmed, is_outage, reason
from bot.storage.store import Store

T = TypeVar("T")
MOST_IN_A_BATCH = 32
MOST_WAITING = 256
"""Past this, say busy at once. A longer queue would expire all together, too late to answer so many in time."""

# A lock on the server, not a row: it also covers a first campaign, and reads made after it see what it waited for.
_LOCK = text("SELECT pg_advisory_xact_lock(guild) FROM unnest(CAST(:guilds AS bigint[])) AS guild")


@dataclass(eq=False)
class _Job:
    guild: int
    work: Callable[[Store], Any]
    deadline: float | None
    future: asyncio.Future[Any]
    started: bool = False
    result: Any = None
    error: Exception | None = None

    def expire(self) -> None:
        if not self.started:
            self.error = Busy()
            self.settle()

    def settle(self) -> None:
        if self.future.done():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._waiting: deque[_Job] = deque()
        self._task: asyncio.Task[None] | None = None

    async def run(self, guild: int, work: Callable[[Store], T], deadline: float | None) -> T:
        """Run `work` alone on its server's data and return once that is durable.

        Raises Busy, having done nothing, if it could not begin by `deadline` on the event loop's clock.
        """
        if deadline is not None and len(self._waiting) >= MOST_WAITING:
            raise Busy
        loop = asyncio.get_running_loop()
        job = _Job(guild, work, deadline, loop.create_future())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._drain())
        timer = None if deadline is None else loop.call_at(deadline, job.expire)
        try:
            result: T = await job.future
            return result
        finally:
            if timer:
                timer.cancel()

    async def close(self) -> None:
        if self._task and not self._task.done():
            await self._task
        if self._connection:
            await self._connection.close()
            self._connection = None

    async def _drain(self) -> None:
        while self._waiting:
            taken = (self._waiting.popleft() for _ in range(min(MOST_IN_A_BATCH, len(self._waiting))))
            if batch := [job for job in taken if not job.future.done()]:
                await self._commit(batch)

    async def _commit(self, batch: list[_Job]) -> None:
        try:
            await self._attempt(batch)
        except Exception as error:
            outage = isinstance(error, Unavailable) or is_outage(error)
            if len(batch) > 1 and not outage:
                # One job's fault must not fail the rest. Nobody has seen their dice, so they can run again.
                for job in batch:
                    job.started, job.error = False, None
                    await self._commit([job])
                return
            for job in batch:
                job.error = Unavailable(reason(error)) if is_outage(error) else error
        for job in batch:
            job.settle()

    async def _attempt(self, batch: list[_Job]) -> None:
        held = self._connection is not None
        try:
            self._connection = self._connection or await self._engine.connect()
            await self._connection.run_sync(_transact, batch)
        except Exception as error:
            await self._disconnect()
            went_stale = held and isinstance(error, exc.DBAPIError) and error.connection_invalidated
            if not went_stale or any(job.started for job in batch):
                raise
            await self._attempt(batch)

    async def _disconnect(self) -> None:
        """Dropping the connection ends its transaction in every state that it could be in."""
        connection, self._connection = self._connection, None
        if connection:
            with contextlib.suppress(exc.SQLAlchemyError, OSError):
                await connection.invalidate()
                await connection.close()


def _transact(connection: Connection, batch: list[_Job]) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("BEGIN")
        connection.execute(_LOCK, {"guilds": sorted({job.guild for job in batch})})
    changes, unflushed, clock = Changes(), set[int](), asyncio.get_running_loop().time
    for job in batch:
        if job.guild in unflushed:
            changes.flush(connection)
            unflushed.clear()
        if job.deadline is not None and clock() > job.deadline:
            job.expire()
        if not job.future.done() and (made := _perform(connection, job)):
            changes.absorb(made)
            unflushed.add(job.guild)
    changes.flush(connection)
    try:
        connection.exec_driver_sql("COMMIT")
    except Exception as error:
        if connection.invalidated or isinstance(error, OSError):  # Any other error is the database saying no.
            raise Unconfirmed(reason(error)) from error
        raise


def _perform(connection: Connection, job: _Job) -> Changes | None:
    job.started, store = True, Store(connection)
    try:
        job.result = job.work(store)
        return store.finish()
    except (exc.SQLAlchemyError, OSError):
        raise
    except Exception as error:
        job.error = error
        return None
