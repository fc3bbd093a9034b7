"""Connecting to SQLite or PostgreSQL."""

from functools import partial
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.cursor import OneVisitCursor

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
LOCK_WAIT_MS = 1500
"""Short enough that a locked database is reported within Discord's three seconds."""
_PRAGMAS = (
    f"busy_timeout = {LOCK_WAIT_MS}",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_SETTINGS = {
    "lock_timeout": str(LOCK_WAIT_MS),
    # A host that drops off the network in mid-transaction would otherwise hold its locks for hours.
    "idle_in_transaction_session_timeout": "60s",
    # The planner takes an old campaign for an average one, and would sort all its log to find the last ten entries.
    "enable_sort": "off",
    # A sort that can't be avoided now looks costly enough to compile, which takes far longer than the query.
    "jit": "off",
}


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
    options: dict[str, Any] = {"pool_size": connections, "max_overflow": 0, "pool_timeout": 2}
    if url.get_backend_name() == "postgresql":
        options["connect_args"] = {"timeout": 5, "command_timeout": 20, "server_settings": _SETTINGS}
    engine = create_async_engine(
        url, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True, hide_parameters=True, **options
    )
    if url.get_backend_name() == "sqlite":

        @event.listens_for(engine.sync_engine, "connect")
        def prepare(connection: Any, _record: object) -> None:  # noqa: ANN401
            driver = connection.driver_connection
            driver.cursor = partial(OneVisitCursor, driver)
            cursor = connection.cursor()
            for pragma in _PRAGMAS:
                cursor.execute(f"PRAGMA {pragma}")
            cursor.close()

    return engine
