"""Throwaway PostgreSQL databases, on the server that TEST_POSTGRES_URL names."""

import asyncio
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import asynccontextmanager, contextmanager

import pytest
from cachetools import LRUCache
from sqlalchemy import Dialect, MetaData, event, make_url
from sqlalchemy import create_engine as create_plain_engine

from bot.storage.database import Database
from bot.storage.engines import create_engine
from bot.storage.migrate import run_revisions

KINDS = ("sqlite", "postgresql")
postgres_only = pytest.mark.parametrize("url", ["postgresql"], indirect=True)


def on_sqlite_and_one_on_postgres(name, values):
    """Parametrizes a long test. Both databases hold the same rows, so PostgreSQL takes only the first value."""
    cases = [*((value, "sqlite") for value in values), (next(iter(values)), "postgresql")]
    return pytest.mark.parametrize((name, "url"), cases, indirect=["url"])


def run_apart(coroutine):
    """Like `asyncio.run`, but leaves the test's own event loop in place."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(coroutine)


async def execute(url, statement):
    engine = create_engine(url)
    try:
        async with engine.connect() as connection:
            await connection.exec_driver_sql("SET lock_timeout = 0")
            await connection.exec_driver_sql(statement)
    finally:
        await engine.dispose()


@contextmanager
def postgres_database(like: str | None = None) -> Iterator[str]:
    """The URL of a new database, which is empty or a copy of the one at `like`."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("set TEST_POSTGRES_URL to a superuser's URL on a local PostgreSQL server")
    assert make_url(server).host in ("127.0.0.1", "localhost"), "TEST_POSTGRES_URL must name a server on loopback"
    name = f"heartbreaker_test_{secrets.token_hex(8)}"
    run_apart(execute(server, f"CREATE DATABASE {name} TEMPLATE {make_url(like).database if like else 'template0'}"))
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        run_apart(execute(server, f"DROP DATABASE {name} WITH (FORCE)"))


@asynccontextmanager
async def locked(url):
    """Another program holds the lock that every write needs."""
    engine = create_engine(url)
    sqlite = engine.dialect.name == "sqlite"
    try:
        async with engine.connect() as connection:
            for statement in ["BEGIN IMMEDIATE"] if sqlite else ["BEGIN", "LOCK campaigns IN EXCLUSIVE MODE"]:
                await connection.exec_driver_sql(statement)
            yield
            await connection.exec_driver_sql("ROLLBACK")
    finally:
        await engine.dispose()


async def on_each_entry(url, statement):
    """Have PostgreSQL run a statement of PL/pgSQL while it commits a new entry."""
    body = f"BEGIN {statement}; RETURN NULL; END"
    await execute(url, f"CREATE FUNCTION trouble() RETURNS trigger AS $${body}$$ LANGUAGE plpgsql")
    await execute(
        url,
        "CREATE CONSTRAINT TRIGGER trouble AFTER INSERT ON entries INITIALLY DEFERRED "
        "FOR EACH ROW EXECUTE FUNCTION trouble()",
    )


async def lay_fixture(fixture, url):
    """Fill an empty database of either kind with a SQLite fixture's tables and rows."""
    if url.startswith("sqlite"):
        shutil.copy(fixture, make_url(url).database)
        return
    source, engine = create_plain_engine(f"sqlite:///file:{fixture}?immutable=1&uri=true"), create_engine(url)

    def fill(connection):
        connection.exec_driver_sql("BEGIN")
        with source.connect() as old:
            run_revisions(connection, old.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
            tables = MetaData()
            tables.reflect(connection, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                if rows := old.execute(table.select()).mappings().all():
                    connection.execute(table.insert(), rows)
        connection.exec_driver_sql("COMMIT")

    try:
        async with engine.connect() as connection:
            await connection.run_sync(fill)
    finally:
        source.dispose()
        await engine.dispose()


class _Compiled(LRUCache):
    """SQLAlchemy keeps compiled statements by each engine's own dialect. This keeps them by the kind of database."""

    def get(self, key, default=None):
        return super().get(self._shared(key), default)

    def __setitem__(self, key, value):
        super().__setitem__(self._shared(key), value)

    @staticmethod
    def _shared(key):
        return tuple(part.name if isinstance(part, Dialect) else part for part in key)


_COMPILED = _Compiled(2000)


def quick_database(url):
    """The bot's own `Database`, but it reuses the SQL that earlier tests compiled, and SQLite skips its fsync.

    The tests of storage and those that start a process have neither shortcut.
    """
    database = Database(url)
    for engine in (database.writing, database.reading):
        engine.update_execution_options(compiled_cache=_COMPILED)
        if engine.dialect.name == "sqlite":
            event.listen(engine.sync_engine, "connect", _stop_syncing)
    return database


def _stop_syncing(connection, record):
    connection.run_async(lambda driver: driver.execute_fetchall("PRAGMA synchronous = OFF"))
