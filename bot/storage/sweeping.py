"""Deleting campaigns for good. One is first detached, which is quick, and its rows then go a few at a time."""

import logging

from sqlalchemy import Connection, bindparam, delete, exists, select, tuple_

from bot.storage import driver
from bot.storage.campaign_records import CampaignRecords
from bot.storage.database import NO_SERVER, Database
from bot.storage.engines import LOCK_WAIT_MS
from bot.storage.sqlite_file import path_of, saved_copies
from bot.storage.store import Store
from bot.storage.tables import campaigns, characters, definitions, entries, memos, parts, ties

log = logging.getLogger(__name__)

AT_ONCE = 500
_CHECKPOINT_WAIT_MS = 200
UNSHREDDED = "unshredded:"
"""The prefix of the memos that count the seconds of running time for which erased data has stayed on disk."""
_IN_THE_FILE, _IN_REPLACED = "file", "replaced"
MAX_REBUILT_AT_ONCE = 16 * 2**20
"""Bytes. Rebuilding a larger file holds up writes for long enough that players would notice."""
MAX_UNSHREDDED = 7 * 24 * 60 * 60
"""Seconds of running time."""
_SIZE = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_MEMOS_UNDER = select(memos).where(memos.c.name.startswith(bindparam("prefix")))


def detach(store: Store, records: CampaignRecords) -> None:
    """Put a campaign out of every command's reach."""
    records.campaign.guild = None
    store.changes.then(delete(ties).where(ties.c.campaign == records.campaign.id))
    note_erasure(store)


def detached(store: Store) -> list[int]:
    return list(store.connection.scalars(select(campaigns.c.id).where(campaigns.c.guild.is_(None))))


def servers(store: Store) -> set[int]:
    """Every server that has a campaign."""
    return set(store.connection.scalars(select(campaigns.c.guild).where(campaigns.c.guild.is_not(None)).distinct()))


def memos_under(store: Store, prefix: str) -> dict[str, str]:
    """The memos whose names begin with `prefix`, keyed by the rest of their names."""
    found = driver.select(store.connection, _MEMOS_UNDER, {"prefix": prefix})
    return {row["name"].removeprefix(prefix): row["value"] for row in found}


async def sweep(database: Database, campaign: int) -> None:
    """Delete a campaign, provided that it is detached."""
    while await database.write(NO_SERVER, lambda store: _sweep_some(store, campaign)):
        pass


def note_erasure(store: Store) -> None:
    """Note that there is something for `shred_what_is_due` to clear."""
    if store.connection.dialect.name == "sqlite":
        for place in {_IN_THE_FILE, _IN_REPLACED} - memos_under(store, UNSHREDDED).keys():
            store.put_memo(f"{UNSHREDDED}{place}", "0")


async def shred(database: Database) -> None:
    """Clear what was just erased out of SQLite's files, as far as that can be done at once."""
    await database.write(NO_SERVER, note_erasure)
    await shred_what_is_due(database)


async def shred_what_is_due(database: Database, elapsed: float = 0, *, quiet: bool = False) -> None:
    """Clear erased data out of SQLite's files. `elapsed` is the seconds of running time since the last call.

    SQLite zeroes what it deletes, but not a stale copy left in a page's spare room when it moved a row earlier.
    Only rebuilding the file removes those. Writes wait for that, so a large file waits for a `quiet` time.
    """
    if not (path := path_of(database.writing.url)) or not database.checkpoints:
        return
    noted = await database.read(lambda store: memos_under(store, UNSHREDDED))
    waited = {place: float(seconds) + elapsed for place, seconds in noted.items()}
    doomed = saved_copies(path, "format") if _IN_THE_FILE in waited else []
    if _IN_REPLACED in waited:
        # Unlike the copy from before an upgrade, one that a restore replaced may hold play that is nowhere else.
        replaced = saved_copies(path, "replaced")
        if not replaced or waited[_IN_REPLACED] >= MAX_UNSHREDDED:
            doomed += replaced
            del waited[_IN_REPLACED]
    for file in doomed:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Delete %s, which holds data that has been erased. The bot can't: %s", file, error.strerror)

    def tidy(connection: Connection) -> None:
        if _IN_THE_FILE in waited:
            small = connection.exec_driver_sql(_SIZE).scalar_one() <= MAX_REBUILT_AT_ONCE
            if small or quiet or waited[_IN_THE_FILE] >= MAX_UNSHREDDED:
                connection.exec_driver_sql("VACUUM")
                del waited[_IN_THE_FILE]
        for place in noted:
            memo = memos.c.name == f"{UNSHREDDED}{place}"
            waits = place in waited
            connection.execute(
                memos.update().where(memo).values(value=str(waited[place])) if waits else delete(memos).where(memo)
            )
        _empty_the_log(connection)

    # Before 3.51.3, SQLite can lose commits if one connection checkpoints while another writes.
    await database.maintain(tidy)


def _empty_the_log(connection: Connection) -> None:
    """Empty the write-ahead log, which still holds what was deleted.

    Writes wait while this does, so it soon gives way to a long read, such as an export. The janitor tries again.
    """
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")


def _sweep_some(store: Store, campaign: int) -> bool:
    """Delete one batch of a detached campaign's rows. True if there may be more."""
    doomed = campaigns.c.id == campaign, campaigns.c.guild.is_(None)
    if not store.connection.scalar(select(exists().where(*doomed))):
        return False
    for table in (parts, entries, characters, definitions):
        here, key = table.c.campaign == campaign, list(table.primary_key)
        if some := store.connection.execute(select(*key).where(here).order_by(*key).limit(AT_ONCE)).all():
            store.changes.then(delete(table).where(here, tuple_(*key[1:]) <= tuple(some[-1][1:])))
            return True
    store.changes.then(delete(campaigns).where(*doomed))
    return False
