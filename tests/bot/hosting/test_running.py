"""Starting, watching and stopping the real process."""

import asyncio
import logging
import shutil
import signal
import socket
from asyncio import to_thread

import aiohttp
import pytest
from aiohttp import web

from bot.hosting.logs import Discreet
from tests.support.forked import Forked
from tests.support.loopback import process
from tests.support.loopback.member import Member
from tests.support.loopback.payloads import APPLICATION
from tests.support.loopback.process import Process
from tests.support.loopback.server import Discord


class Rejecting(Discord):
    async def _me(self, request):
        return web.Response(status=401)


@pytest.fixture
async def discord():
    async with Discord(servers=2) as discord:
        yield discord


async def last_words(discord, folder, **settings):
    """The one line of a bot that fails to start."""
    bot = Forked(discord, folder, **settings)
    bot.spawn()
    try:
        assert await bot.finished() == 1
    finally:
        await bot.kill()
    (line,) = bot.output.splitlines()
    assert "made.up.token" not in line
    return line


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"RATE_LIMIT": "lots"}, "RATE_LIMIT must be"),
        ({"DATABASE_URL": "sqlite:///missing/games.db"}, "folder exists"),
        ({"DATABASE_URL": "sqlite:///notes.txt"}, "damaged or corrupt"),
    ],
)
async def test_a_start_that_cannot_work_says_why_in_one_line(discord, tmp_path, settings, why):
    (tmp_path / "notes.txt").write_text("not a database")
    assert why in await last_words(discord, tmp_path, **settings)


async def test_a_rejected_token_and_no_network_are_told_apart(tmp_path):
    async with Rejecting() as discord:
        assert "rejected DISCORD_TOKEN" in await last_words(discord, tmp_path)
    (tmp_path / "later").mkdir()
    assert "Can't reach Discord" in await last_words(discord, tmp_path / "later")


async def test_a_metrics_port_that_is_taken_is_named(discord, tmp_path):
    assert "METRICS_PORT" in await last_words(discord, tmp_path, METRICS_PORT=str(discord.port))


async def test_a_start_logs_the_invite_link_and_no_token_and_ctrl_c_exits_cleanly(discord, tmp_path):
    bare = process.heartbreaker()[:-1]
    async with Process(discord, tmp_path, bare, LOG_LEVEL="debug") as bot:
        reply = await Member(discord)("newchar", name="Jack")
        bot.signal(signal.SIGINT)
        assert await bot.finished() == 0
    assert "Invite link: https://discord.com/oauth2/authorize?client_id=" in bot.output
    for unwanted in ("made.up.token", reply.interaction["token"], "voice", "Traceback"):
        assert unwanted not in bot.output


def test_an_interactions_url_is_logged_without_its_token():
    record = logging.makeLogRecord({"msg": "Timeout to /api/interactions/12/aW50/callback and /api/webhooks/3/aW50?x"})
    assert Discreet().format(record) == "Timeout to /api/interactions/12/***/callback and /api/webhooks/3/***?x"


async def test_restore_and_copy_wait_for_the_bot_to_stop_and_the_next_start_syncs(discord, tmp_path, url, heartbreaker):
    async with Forked(discord, tmp_path, DATABASE_URL=url) as bot:
        await to_thread(heartbreaker, "backup", "saved.db", database=url)
        for command in (("restore", "saved.db"), ("copy", "sqlite:///new.db"), ("move-to", "5")):
            assert "Stop it first" in await to_thread(heartbreaker, *command, database=url, fails=True)
        assert not (tmp_path / "new.db").exists()
        await bot.kill()
        await to_thread(heartbreaker, "restore", "saved.db", database=url)
        await bot.start()
    assert discord.syncs == 2


async def test_another_applications_token_is_refused_until_the_host_moves(discord, tmp_path, url, heartbreaker):
    await to_thread(heartbreaker, "move-to", "5", database=url)
    bot = Forked(discord, tmp_path, DATABASE_URL=url)
    bot.spawn()
    try:
        assert await bot.finished() == 1
    finally:
        await bot.kill()
    assert f"`heartbreaker move-to {APPLICATION}`" in bot.output.splitlines()[-1]
    assert not discord.shards

    await to_thread(heartbreaker, "move-to", APPLICATION, database=url)
    async with Forked(discord, tmp_path, DATABASE_URL=url):
        assert "Jack" in await Member(discord)("newchar", name="Jack")


async def test_a_process_without_shard_0_waits_for_the_schema_and_never_syncs(discord, tmp_path, blank_url):
    first, second = (Forked(discord, tmp_path, DATABASE_URL=blank_url, SHARD_COUNT="2", SHARD_IDS=n) for n in "01")
    second.spawn()
    try:
        await second.until(lambda: "Waiting for the process with shard 0" in second.output)
        async with first:
            await second.until(lambda: 1 in discord.shards)
            assert "Jack" in await Member(discord, server=1)("newchar", name="Jack")
    finally:
        await second.kill()
    assert discord.syncs == 1


async def test_health_and_metrics_follow_the_bot(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with (
        Forked(discord, tmp_path, METRICS_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        await Member(discord).privately("sheet")
        await Member(discord)("newchar", name="Jack")
        await bot.until(lambda: "Ready" in bot.output)
        assert (await http.get("/health")).status == 200
        metrics = await (await http.get("/metrics")).text()
        assert 'heartbreaker_answers_total{ending="refused",name="sheet"} 1.0' in metrics
        assert "heartbreaker_servers 2.0" in metrics

        await discord.__aexit__()
        await bot.until(lambda: "reconnect" in bot.output)
        assert (await http.get("/health")).status == 503


async def test_with_no_token_the_bare_command_opens_the_practice_table(tmp_path):
    # Not a Process: the simulated server needs discord.py's addresses as they are, and never calls them.
    settings = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "BROWSER": f"{shutil.which('echo')} opening %s"}
    bare = process.heartbreaker()[:-1]
    table = await asyncio.create_subprocess_exec(*bare, cwd=tmp_path, env=settings, stdout=asyncio.subprocess.PIPE)
    try:
        advice, address, _, opened = [(await asyncio.wait_for(table.stdout.readline(), 60)).decode() for _ in range(4)]
        assert "Reset Token" in advice
        assert address.startswith("The practice table is at http://127.0.0.1:")
        assert opened.split() == ["opening", address.split()[-1]]
        assert list(tmp_path.glob("heartbreaker-*/practice.db"))
    finally:
        table.terminate()
        await table.wait()
    assert table.returncode == 0
    assert list(tmp_path.glob("heartbreaker-*")) == []
