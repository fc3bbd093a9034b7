"""Use cases share a commit, and nothing else."""

import asyncio
import re

import pytest
from sqlalchemy import exc, select, text, update

from bot.services.characters import foes
from bot.services.core.views import Notice
from bot.services.rolls import amounts
from bot.storage import tables
from bot.storage.errors import Busy
from bot.storage.writer import MAX_WAITING
from rules import Refusal
from tests.support.seats import statements, together

pytestmark = pytest.mark.both_databases


def refuses(table):
    raise Refusal("No.")


def has_a_bug(table):
    raise KeyError


def asks_bad_sql(table):
    table.store.connection.execute(text("SELECT nothing_of_the_kind FROM campaigns"))


def breaks_a_constraint(table):
    table.store.changes.put(tables.ties, {"guild": 1, "channel": 5, "campaign": 404})


@pytest.mark.parametrize(
    ("mistake", "error"),
    [(refuses, Refusal), (has_a_bug, KeyError), (asks_bad_sql, exc.DBAPIError), (breaks_a_constraint, exc.DBAPIError)],
)
async def test_a_job_that_fails_changes_nothing_and_costs_its_batch_nothing(player, mistake, error):
    def hurts_and_fails(table):
        amounts.damage(table, "Jack", "20")
        mistake(table)

    first, last = player.but(guild=2), player.but(guild=3)
    await together(first.newchar("Jack"), last.newchar("Jack"))

    before, failed, after = await together(
        first.write(amounts.damage, "Jack", "1"),
        player.write(hurts_and_fails),
        last.write(amounts.damage, "Jack", "2"),
    )

    assert isinstance(failed, error)
    assert (before.footer, after.footer) == ("Entry 2", "Entry 2")
    assert [(await each.status("Jack")).hp for each in (first, player, last)] == [31, 32, 30]


async def test_waiting_jobs_share_one_commit(player):
    with statements(player) as sent:
        await asyncio.gather(*(player.but(guild=guild).newchar("Mira") for guild in range(2, 12)))

    assert [statement for statement, _ in sent].count("COMMIT") == 1
    assert len((await player.rows())["characters"]) == 11


async def test_one_read_serves_a_whole_batch_and_the_characters_that_it_names(player):
    servers = [player.but(guild=guild) for guild in range(2, 7)]
    for hp, server in enumerate(servers, 10):
        await server.write(foes.create, "Post", {"hp": hp})

    with statements(player) as sent:
        await asyncio.gather(*(each.but(named="POST").write(amounts.damage, "Post", "1") for each in servers))

    assert len([statement for statement, _ in sent if re.match("SELECT (?!pg_advisory)", statement)]) == 1
    for hint in ("", "Post", "Nobody", "\0", "\ud800"):
        assert [(await each.but(named=hint).status("Post")).hp for each in servers] == [9, 10, 11, 12, 13]


async def test_the_read_for_a_batch_keeps_any_name_and_the_largest_ids(player):
    names = ['Jo "Axe" \\u0041', "Größe 🎲 שלום", "null", '{"a": [1]}']
    members = [player.but(guild=2**63 - 2 - at, member=2**63 - 1 - at, named=name) for at, name in enumerate(names)]
    await asyncio.gather(*(each.newchar(each.named) for each in members))

    def as_read(table):
        return table.campaign.guild, table.active.owner, table.active.name, table.active.hidden

    found = await asyncio.gather(*(each.write(as_read) for each in members))

    assert found == [(each.guild, each.member, each.named, False) for each in members]


async def test_a_job_past_its_deadline_is_busy_and_changes_nothing(player):
    late, prompt = await together(
        player.but(patience=-1).write(amounts.damage, "Jack", "20"),
        player.but(patience=60).write(amounts.damage, "Jack", "1"),
    )

    assert (type(late), type(prompt)) == (Busy, Notice)
    assert (await player.status("Jack")).hp == 32 - 1


async def test_past_a_full_queue_jobs_are_busy_and_change_nothing(player):
    results = await together(*(player.but(patience=600).check() for _ in range(MAX_WAITING + 5)))

    assert list(map(type, results)) == [Notice] * MAX_WAITING + [Busy] * 5
    assert len((await player.rows())["entries"]) == 1 + MAX_WAITING


async def test_a_job_cancelled_before_its_turn_is_not_done(player):
    dropped = asyncio.create_task(player.write(amounts.damage, "Jack", "20"))
    await asyncio.sleep(0)
    dropped.cancel()

    await player.write(amounts.damage, "Jack", "1")

    assert (await player.status("Jack")).hp == 32 - 1


async def test_closing_finishes_the_jobs_that_are_waiting(player, connect, url):
    hits = [asyncio.create_task(player.write(amounts.damage, "Jack", "1")) for _ in range(5)]
    await asyncio.sleep(0)

    await player.referee.database.close()

    assert (await connect(url).status("Jack")).hp == 32 - 5
    await asyncio.gather(*hits)


async def test_a_commit_waits_for_the_disk(player):
    def setting(table):
        connection = table.store.connection
        sqlite = connection.dialect.name == "sqlite"
        queries = ["PRAGMA synchronous", "PRAGMA fullfsync"] if sqlite else ["SHOW synchronous_commit"]
        return [connection.exec_driver_sql(query).scalar() for query in queries]

    assert await player.write(setting) in ([2, 1], ["on"])  # 2 is SQLite's number for FULL.


async def test_a_statement_reports_its_rows_and_how_many_it_changed(player):
    def rename(table):
        connection, names = table.store.connection, tables.characters.c.name
        return connection.execute(update(tables.characters).values(name="Jill")).rowcount, connection.scalar(
            select(names)
        )

    assert await player.write(rename) == (1, "Jill")
