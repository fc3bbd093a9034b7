"""What a host is told when Discord can't be used, and how soon a failed bot exits."""

import asyncio
import io
import json
import signal
import ssl
import subprocess
import sys

import pytest
from aiohttp import web
from discord.http import Route

from bot import config
from bot.hosting.serving import serve
from bot.hosting.stopping import pause_after_failure
from bot.trouble import Trouble
from tests.support.forked import Forked
from tests.support.loopback import process
from tests.support.loopback.server import Discord
from tests.support.pg_servers import certificate_request

PAUSING = [*process.heartbreaker(), "--failure-pause", "600"]


def refusing(route, status, body):
    async def refuse(self, request):
        return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")

    return type("Refusing", (Discord,), {route: refuse})()


@pytest.fixture
def last_words(home, monkeypatch):
    """What stops a bot in this process from logging in to the stand-in at an address."""

    async def start(address):
        monkeypatch.setattr(Route, "BASE", f"{address}/api")
        monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
        # Should logging in succeed, the next step would be the real gateway.
        monkeypatch.setattr("bot.app.Heartbreaker.connect", None)
        with pytest.raises(Trouble) as stopped:
            await serve(config.load(home / ".env"))
        (line,) = str(stopped.value).splitlines()
        return line

    return start


async def test_a_rejected_sync_names_the_command_and_the_reason(last_words):
    errors = {"0": {"description": {"_errors": [{"code": "TOO_LONG", "message": "Must be 100 or fewer in length."}]}}}
    async with refusing("_sync", 400, {"code": 50035, "message": "Invalid Form Body", "errors": errors}) as discord:
        line = await last_words(f"http://127.0.0.1:{discord.port}")
    assert all(words in line for words in ("rejected the bot's commands", "In ", "description: Must be 100 or fewer"))


async def test_any_other_error_of_discords_keeps_its_words(last_words):
    async with refusing("_sync", 400, {"code": 30034, "message": "Too many command creates today"}) as discord:
        assert "(code 30034): Too many command creates today." in await last_words(f"http://127.0.0.1:{discord.port}")


async def test_a_certificate_that_python_cannot_verify_is_not_blamed_on_the_network(last_words, home):
    subprocess.run(["openssl", *certificate_request("unknown", "localhost")], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("unknown.crt", "unknown.key")
    async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=tls) as server:
        line = await last_words(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    assert all(words in line for words in ("certificate store", "Install Certificates.command", "ca-certificates"))
    assert "network" not in line


async def test_a_failed_bot_says_why_at_once_and_waits_until_it_is_stopped(tmp_path):
    async with refusing("_me", 401, {}) as discord:
        bot = Forked(discord, tmp_path, PAUSING)
        bot.spawn()
        try:
            await bot.until(lambda: "Waiting 600 seconds" in bot.output)
            assert "rejected DISCORD_TOKEN" in bot.output
            bot.signal(signal.SIGTERM)
            assert await bot.finished() == 1
        finally:
            await bot.kill()
    assert "Traceback" not in bot.output


def test_a_mistyped_setting_never_waits(heartbreaker, monkeypatch):
    monkeypatch.setenv("RATE_LIMIT", "lots")
    assert "RATE_LIMIT must be" in heartbreaker("run", "--failure-pause", 600, fails=True)


def test_the_pause_lasts_as_long_as_asked_but_not_at_a_terminal(monkeypatch):
    slept, stdin = [], io.StringIO()

    async def sleep(seconds):
        slept.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "stdin", stdin)
    pause_after_failure(90)
    stdin.isatty = lambda: True
    pause_after_failure(30)
    assert slept == [90]
