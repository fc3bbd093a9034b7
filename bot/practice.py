"""The practice table: the real bot in a simulated server, played in a browser."""

import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import discord
import simcord
from sqlalchemy import URL

from bot.app import Heartbreaker
from bot.storage.database import Database
from bot.storage.migrate import migrate
from rules.dice import Source

WELCOME = """\
**Welcome to the practice table.** This is the real bot with real dice. Nothing here is kept.
Type `/` below, pick a command, and send it with the arrow. Change seats with **Viewing as** above.
1. As Player One, make a character: `/newchar` with the name Jack.
2. Try `/check` on Agility, then `/attack` the Bandit.
3. As the GM, give Jack a re-roll token with `/gm award`.
4. As Player One, press **Re-roll** under the attack, or type `/reroll`.

`/help` has the rest."""


@asynccontextmanager
async def practice_table(dice: Source | None = None) -> AsyncIterator[simcord.Preview]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="heartbreaker-"))
        url = URL.create("sqlite", database=str(Path(folder, "practice.db")))
        await migrate(url)
        database = Database(url)
        stack.push_async_callback(database.close)
        env = simcord.Env(Heartbreaker(database, dice=dice, shard_count=1), settle_timeout=30)
        env.backend.bot_user.name = "Heartbreaker"
        await env.start()
        stack.push_async_callback(env.shutdown)

        server = env.create_guild("Practice")
        channel = server.create_text_channel("practice-table")
        managers = server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        gm = server.add_member(env.create_user("GM"), roles=[managers])
        players = [server.add_member(env.create_user(name)) for name in ("Player One", "Player Two")]
        await env.settle()
        await env.bot.get_partial_messageable(channel.id).send(WELCOME)
        await gm.slash(channel, "gm npc", name="Bandit")
        yield await stack.enter_async_context(env.preview(channel, viewers=[*players, gm], layout="channel"))


async def practise(*, browser: bool) -> None:
    async with practice_table() as table:
        print(f"The practice table is at {table.url}\nPress Ctrl-C to close it.", flush=True)
        if browser:
            # A daemon, because opening some browsers lasts until they are closed.
            threading.Thread(target=webbrowser.open, args=[table.url], daemon=True).start()
        await table.wait_closed()
