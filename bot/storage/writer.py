"""The one writer. Use cases that are waiting run one after another and share a commit, and so one fsync.

A use case writes nothing until it returns, so a refusal needs no rollback and costs its neighbours nothing.
A batch has at most one use case from each server, so it can read for all of them first and write for all of them last.
"""

import asyncio
import contextlib
import gc
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage import driver, opening, stopwatch
from bot.storage.allowances import DAY, Allowances
from bot.storage.changes import Changes
from bot.storage.driver import Sql
from bot.storage.errors import Busy, Unavailable, Unconfirmed, is_outage, outages_as_unavailable, reason
from bot.storage.store import Store
from bot.storage.turns import Turns
from rules import Refusal
from rules.text import counted

T = TypeVar("T")
MAX_IN_A_BATCH = 16
"""Small enough that, under load, one batch's answers are sent while the next batch waits for the disk."""
MAX_WAITING = 256
"""Past this many jobs, refuse as busy at once. A longer queue would expire together, too late to answer."""
MAX_STORED_PER_DAY = 200 * 2**20
"""Bytes that one server's commands may write."""

# A lock on the server, not a row: it also covers a first campaign, and reads made after it see what it waited for.
_LOCK = "SELECT pg_advisory_xact_lock(guild) FROM unnest(CAST(%s AS bigint[])) AS guild"


@dataclass(eq=False)
class _Job:
    guild: int
    work: Callable[[Store], Any]
    deadline: float | None
    asking: opening.Asking | None
    future: asyncio.Future[Any]
    watch: stopwatch.Stopwatch | None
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


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """What a use case loads is freed when it returns. Searching it for garbage was a tenth of a crowd's re-roll."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._connection_in_use = asyncio.Lock()
        self._turns = Turns(MAX_WAITING, MAX_WAITING)
        self._ready: list[_Job] = []
        """The jobs that have their turn, oldest first."""
        self._room = Allowances(MAX_STORED_PER_DAY, DAY)
        self._task: asyncio.Task[None] | None = None

    async def run(
        self, guild: int, work: Callable[[Store], T], deadline: float | None, asking: opening.Asking | None
    ) -> T:
        """Run `work` alone on its server's data and return once that is durable.

        Raises Busy, having done nothing, if it could not begin by `deadline` on the event loop's clock.
        """
        loop = asyncio.get_running_loop()
        if deadline is not None and deadline < loop.time():
            raise Busy
        async with self._turns.turn(guild, deadline):
            job = _Job(guild, work, deadline, asking, loop.create_future(), stopwatch.current.get())
            self._ready.append(job)
            if self._task is None or self._task.done():
                self._task = loop.create_task(self._drain())
            timer = None if deadline is None else loop.call_at(deadline, job.expire)
            try:
                result: T = await job.future
                return result
            finally:
                if timer:
                    timer.cancel()

    async def between_batches(self, work: Callable[[Connection], T]) -> T:
        """Run `work` on the writer's connection, outside any transaction. Every write waits for it."""
        async with self._connection_in_use:
            with outages_as_unavailable():
                return await self._on_connection(work)

    async def close(self) -> None:
        await self._turns.finish()
        if self._task and not self._task.done():
            await self._task
        if self._connection:
            await self._connection.close()
            self._connection = None

    async def _drain(self) -> None:
        while self._ready:
            async with self._connection_in_use:
                taken, self._ready = self._ready[:MAX_IN_A_BATCH], self._ready[MAX_IN_A_BATCH:]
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
            await self._on_connection(lambda connection: self._transact(connection, batch))
        except Exception as error:
            went_stale = held and isinstance(error, exc.DBAPIError) and error.connection_invalidated
            if not went_stale or any(job.started for job in batch):
                raise
            await self._attempt(batch)

    async def _on_connection(self, work: Callable[[Connection], T]) -> T:
        try:
            self._connection = self._connection or await self._engine.connect()
            return await self._connection.run_sync(work)
        except Exception:
            await self._disconnect()
            raise

    async def _disconnect(self) -> None:
        """Drop the connection, which ends its transaction in every state that it could be in."""
        connection, self._connection = self._connection, None
        if connection:
            with contextlib.suppress(exc.SQLAlchemyError, OSError):
                await connection.invalidate()
                await connection.close()

    def _transact(self, connection: Connection, batch: list[_Job]) -> None:
        if connection.dialect.name == "sqlite":
            begin = [Sql("BEGIN IMMEDIATE")]
        else:
            begin = [Sql("BEGIN"), Sql(_LOCK, (sorted({job.guild for job in batch}),))]
        changes, clock = Changes(), asyncio.get_running_loop().time
        opened = opening.read(connection, [job.asking for job in batch if job.asking], first=begin)
        with _collector_paused():
            for job in batch:
                if job.deadline is not None and clock() > job.deadline:
                    job.expire()
                if not job.future.done() and (made := self._perform(Store(connection, opened), job)):
                    changes.absorb(made)
        upserts = changes.upserts(connection.dialect.name)
        # On SQLite they go with the commit, so the loop is free meanwhile. A server's connection can break, and then
        # it matters whether the commit had been sent.
        if changes.statements or connection.dialect.name != "sqlite":
            driver.run(connection, *upserts)
            upserts.clear()
        for statement in changes.statements:
            connection.execute(statement)
        try:
            driver.run(connection, *upserts, Sql("COMMIT"))
        except Exception as error:
            if connection.invalidated or isinstance(error, OSError):  # Any other error is the database saying no.
                raise Unconfirmed(reason(error)) from error
            raise

    def _perform(self, store: Store, job: _Job) -> Changes | None:
        job.started = True
        try:
            with stopwatch.timing(job.watch):
                job.result = job.work(store)
                made = store.finish()
            if store.rationed:
                self._find_room(job, made.size)
            return made
        except (exc.SQLAlchemyError, OSError):
            raise
        except Exception as error:
            job.error = error
            return None

    def _find_room(self, job: _Job, size: int) -> None:
        """Charge a write to its server's daily allowance.

        Work with no deadline, such as an import, is never refused.
        """
        if job.deadline is not None and (wait := self._room.wait_for(job.guild, size)):
            raise Refusal(
                f"This server has stored its limit of {MAX_STORED_PER_DAY // 2**20} MiB in a day, so nothing was "
                f"changed. There will be room for this in {counted(math.ceil(wait / 60), 'minute')}."
            )
        self._room.spend(job.guild, size)
