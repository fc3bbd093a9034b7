"""Which statements leave the event loop for SQLite's thread."""

import asyncio
import math
import threading

import pytest
from sqlalchemy import exc, func, select

from bot.services.rolls import amounts
from bot.storage import cursor
from bot.storage.prepared import Prepared

NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT ?) SELECT i FROM n"
COUNTING = f"SELECT count(where_am_i()) FROM ({NUMBERS})"


def count_to(table, number):
    """The count, and whether it was finished on the event loop."""
    connection, threads = table.store.connection, []
    connection.connection.create_function("where_am_i", 0, lambda: threads.append(threading.current_thread()) or 1)
    return connection.exec_driver_sql(COUNTING, (number,)).scalar(), threads[-1] is threading.current_thread()


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(cursor, "_STRETCH", math.inf)


async def test_only_a_brief_read_by_the_writer_stays_on_the_event_loop(player):
    assert await player.write(count_to, 3) == (3, True)
    assert await player.write(count_to, cursor.BRIEF) == (cursor.BRIEF, False)
    assert await player.read(count_to, 3) == (3, False)


async def test_a_brief_read_stays_however_often_it_is_made(player):
    """SQLite adds up the steps of all the runs of one statement."""
    assert await player.write(lambda table: {count_to(table, 3) for _ in range(cursor.BRIEF // 10)}) == {(3, True)}


async def test_a_long_run_of_brief_reads_lets_the_event_loop_get_on(player, monkeypatch):
    def read_and_look(table):
        turns = []
        asyncio.get_running_loop().call_soon(turns.append, "another task")
        return table.store.connection.exec_driver_sql("SELECT 3").scalar(), turns.copy()

    assert await player.write(read_and_look) == (3, [])
    monkeypatch.setattr(cursor, "_STRETCH", 0)
    assert await player.write(read_and_look) == (3, ["another task"])


async def test_a_read_that_proves_too_long_for_the_event_loop_keeps_its_transaction(player):
    def hurt_and_count(table):
        table.store.connection.exec_driver_sql("UPDATE characters SET chosen = 7")
        count_to(table, cursor.BRIEF)
        amounts.damage(table, "Jack", "1")
        return table.store.connection.exec_driver_sql("SELECT chosen FROM characters").scalar()

    assert await player.write(hurt_and_count) == 7
    assert (await player.status("Jack")).hp == 31


async def test_only_an_insert_that_is_seen_to_be_small_stays_on_the_event_loop(player):
    def insert(table):
        connection, threads = table.store.connection, []
        connection.connection.create_function("where_am_i", 0, lambda: threads.append(threading.current_thread()) or 1)
        connection.exec_driver_sql("CREATE TEMP TABLE scratch (a, b)")

        def stays(rows, values):
            connection.exec_driver_sql(f"INSERT INTO scratch {rows}", values)
            return threads[-1] is threading.current_thread()

        return [
            stays("VALUES (?, where_am_i())", [(1,)] * cursor.FEW_ROWS),
            stays("VALUES (?, where_am_i())", [(1,)] * (cursor.FEW_ROWS + 1)),
            stays("SELECT ?, where_am_i()", (1,)),
        ]

    assert await player.write(insert) == [True, False, False]


async def test_a_read_that_fails_on_the_event_loop_is_not_tried_again(player):
    """An error such as a full disk ends the transaction, and a second try would run outside it."""

    def fail(table):
        connection, tries = table.store.connection, []
        connection.connection.create_function("go_wrong", 0, lambda: tries.append("tried") or 1 / 0)
        with pytest.raises(exc.OperationalError):
            Prepared(select(func.go_wrong().label("wrong"))).rows(connection, {})
        return tries

    assert await player.write(fail) == ["tried"]
