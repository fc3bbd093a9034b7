"""Connecting to SQLite or PostgreSQL."""

from typing import Any

from sqlalchemy import URL, AdaptedConnection, NullPool, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.storage import postgres
from bot.storage.driver import SqliteConnection

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+psycopg", "postgres": "postgresql+psycopg"}
LOCK_WAIT_MS = 1500
"""Short enough that a locked database is reported within Discord's three seconds."""
DURABLE = ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON")
"""Pragmas for every connection that writes. On macOS, only `fullfsync` gets a commit past the drive's cache."""
_PRAGMAS = (f"busy_timeout = {LOCK_WAIT_MS}", "journal_mode = WAL", "foreign_keys = ON", *DURABLE)
_SETTINGS = {
    "lock_timeout": str(LOCK_WAIT_MS),
    "statement_timeout": "20s",
    # A host that drops off the network in mid-transaction would otherwise hold its locks for hours.
    "idle_in_transaction_session_timeout": "60s",
    # The planner takes an old campaign for an average one, and would sort all its log to find the last ten entries.
    "enable_sort": "off",
    # A sort that can't be avoided now looks costly enough to compile, which takes far longer than the query.
    "jit": "off",
}
_PATIENT_LOCK_WAIT = 10
_EVERY_ENGINE: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}


def async_url(url: str | URL) -> URL:
    """A plain `sqlite:///` or `postgresql://` URL with our driver named. Raises ValueError for any other kind."""
    parsed = make_url(url)
    if (driver := _DRIVERS.get(parsed.get_backend_name())) is None:
        raise ValueError("it must begin with sqlite:/// or postgresql://")
    return parsed.set(drivername=driver)


def create_engine(url: str | URL, connections: int = 1) -> AsyncEngine:
    """An engine that begins no transaction by itself.

    The drivers' own transactions take SQLite's write lock too late to stop two commands spending one token, so
    whoever needs a transaction says BEGIN.
    """
    url = async_url(url)
    options = {"pool_size": connections, "max_overflow": 0, "pool_timeout": 2, "skip_autocommit_rollback": True}
    if url.get_backend_name() == "postgresql":
        return postgres.create_engine(url, _SETTINGS, **options, **_EVERY_ENGINE)
    engine = create_async_engine(url, connect_args={"factory": SqliteConnection}, **options, **_EVERY_ENGINE)
    event.listen(engine.sync_engine, "connect", _prepare_sqlite)
    return engine


def create_patient_engine(url: URL) -> AsyncEngine:
    """For work on a whole database, which may take far longer than a command is allowed. It connects the same way."""
    if url.get_backend_name() == "postgresql":
        return postgres.create_engine(url, {"jit": "off"}, poolclass=NullPool, **_EVERY_ENGINE)
    arguments = {"factory": SqliteConnection, "timeout": _PATIENT_LOCK_WAIT}
    return create_async_engine(url, poolclass=NullPool, connect_args=arguments, **_EVERY_ENGINE)


def _prepare_sqlite(connection: AdaptedConnection, record: ConnectionPoolEntry) -> None:
    connection.run_async(lambda driver: driver.executescript("".join(f"PRAGMA {pragma};" for pragma in _PRAGMAS)))
