"""Bots that are running as processes of their own, each with a stand-in for Discord."""

import itertools
import random
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.loopback.member import Member
from tests.support.loopback.process import Process
from tests.support.loopback.server import Discord

_REPLY_ONLY = (sys.executable, str(Path(__file__).with_name("reply_only.py")))


@dataclass(frozen=True)
class Host:
    process: Process
    players: Iterator[Member]
    """Jack's player, each time in a server drawn at random."""

    async def command(self, name: str, /, **options: object) -> object:
        return await next(self.players)(name, **options)

    async def suggestions(self, command: str, option: str) -> None:
        reply = await next(self.players).suggestions(command, option)
        assert reply.choices, f"/{command} suggested no {option}"


@asynccontextmanager
async def hosted(folder: Path, servers: int, url: str | None = None) -> AsyncIterator[Host]:
    """Heartbreaker on a database, or with none the reply-only bot."""
    async with Discord(servers) as discord:
        process = Process(discord, folder, DATABASE_URL=url) if url else Process(discord, folder, _REPLY_ONLY)
        async with process:
            draw = random.Random(1).randrange
            await process.until(lambda: "Ready" in process.output)
            yield Host(process, (Member(discord, server=draw(servers)) for _ in itertools.count()))
