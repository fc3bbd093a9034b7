"""The process is killed, or asked to stop, in the middle of its work."""

import signal

import pytest

from tests.support.databases import locked
from tests.support.loopback.member import Member
from tests.support.stored import interactions, stored_interactions, stored_log


@pytest.mark.both_databases
async def test_after_kill_9_all_that_was_announced_is_there_and_nothing_is_half_applied(discord, bot, url):
    gms = [Member(discord, server=server, manager=True) for server in range(len(discord.guilds))]
    for gm in gms:
        await gm("newchar", name="Jack")
        await gm.privately("gm npc", name="Post", hp=100_000)
        await gm("gm award", character="Jack", count=500)

    for answered in (1, 45):
        replies = []
        for gm in gms * 25:
            replies += [await gm.send("attack", target="Post"), await gm.send("reroll")]
        await replies[answered].until(lambda reply=replies[answered]: reply.text)
        await bot.kill()
        await bot.start()

        announced = interactions(reply for reply in replies if reply.public)
        assert announced
        assert announced <= await stored_interactions(url, len(gms))
    await gms[0]("attack", target="Post")


@pytest.mark.both_databases
async def test_on_sigterm_work_in_flight_finishes_and_the_exit_is_clean(bot, gm, url):
    async with locked(url):
        waiting = [await gm.send("gm damage", character="Jack", amount="1") for _ in range(5)]
        await gm("sheet")  # It came after them, so they have all been taken in.
        bot.signal(signal.SIGTERM)
        for _ in range(100):
            if "restarting" in (turned_away := await gm.privately("gm log")):
                break

    assert await bot.finished() == 0
    assert "nothing was changed" in turned_away
    assert all(reply.public for reply in waiting), waiting
    assert len(await stored_log(url)) == 1 + 5
