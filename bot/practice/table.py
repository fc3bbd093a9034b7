"""Setting up the practice table: a throwaway database, the bot, a simulated server and the page."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import simcord
from sqlalchemy import URL

from bot.app import Heartbreaker
from bot.designing import contents
from bot.practice import welcome, workshop
from bot.practice.channel import GM, Channel
from bot.practice.web import serving
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.trouble import Trouble
from rules import games
from rules.dice import Source
from rules.games import loading


@asynccontextmanager
async def practice_table(dice: Source | None = None, *, game: Path | None = None) -> AsyncIterator[str]:
    """Serve the table, and yield its address. With `game`, a game file is played and each saved change taken up."""
    data, rules = _read(game) if game else (b"", None)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="heartbreaker-"))
        url = URL.create("sqlite", database=str(Path(folder, "practice.db")))
        await migrate(url)
        database = Database(url)
        stack.push_async_callback(database.close)
        bot = Heartbreaker(database, dice=dice, shard_count=1)
        env = simcord.Env(bot, settle_timeout=30)
        await env.start()
        stack.push_async_callback(env.shutdown)

        channel = Channel(env, bot)
        await env.settle()
        shop = workshop.Workshop(channel)
        if game and rules:
            await shop.start(rules)
            stack.callback(asyncio.create_task(shop.watch(game, data)).cancel)
        else:
            await channel.run(GM, await channel.read(lambda table: welcome.making_the_foe(table.ruleset)))
        yield await stack.enter_async_context(serving(channel, shop))


def _read(path: Path) -> tuple[bytes, games.Game]:
    data = contents(path)
    try:
        return data, loading.load(data)
    except games.Mistakes as mistakes:
        raise Trouble(f"{path} is not a game yet.\n{mistakes}") from None


async def practise(*, browser: bool, game: Path | None = None) -> None:
    async with practice_table(game=game) as url:
        print(f"The practice table is at {url}\nPress Ctrl-C to close it.", flush=True)
        if browser:
            # A daemon, because opening some browsers lasts until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await asyncio.Event().wait()  # Until Ctrl-C cancels it.
