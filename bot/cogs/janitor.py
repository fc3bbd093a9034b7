"""Keeping track of which servers still have the bot, and tidying up in the background."""

import logging
import time
from collections.abc import Awaitable

import discord
from discord.ext import commands, tasks

from bot.services import janitor
from bot.storage.errors import Busy, Unavailable
from bot.ui.client import Client

log = logging.getLogger(__name__)

ROUND = 600
"""Seconds between the janitor's rounds."""


class Janitor(commands.Cog):
    def __init__(self, bot: Client) -> None:
        def serves(guild: int) -> bool:
            return not bot.shard_ids or (guild >> 22) % (bot.shard_count or 1) in bot.shard_ids

        self._bot = bot
        self._seen: dict[int, discord.Guild] = {}
        self._left_unseen: set[int] = set()
        """Servers that removed the bot while it had no session, and so are still in discord.py's cache."""
        self._last_round: float | None = None
        self.janitor = janitor.Janitor(bot.responder.referee.database, time.time, serves, self._is_in)
        bot.responder.on_play = lambda server: _patiently(self.janitor.heard_from(server))

    def _is_in(self, guild: int) -> bool:
        """discord.py keeps a server that is out of service in its cache, and drops one that it sees remove the bot."""
        return self._bot.get_guild(guild) is not None and guild not in self._left_unseen

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session lists the servers that still have the bot, and discord.py makes a new object for each."""
        for guild in self._bot.guilds:
            if guild.shard_id == shard:
                if self._seen.get(guild.id) is guild:
                    self._left_unseen.add(guild.id)
                else:
                    await self.on_guild_available(guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._seen[guild.id] = guild
        self._left_unseen.discard(guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the rounds. Before the bot is ready, every server would seem to have removed it."""
        if not self.rounds.is_running():
            self.rounds.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await _patiently(self.janitor.note({guild.id: janitor.PRESENT}))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._seen.pop(guild.id, None)
        await _patiently(self.janitor.removed_from(guild.id))

    @tasks.loop(seconds=ROUND)
    async def rounds(self) -> None:
        """One round.

        The time counted is capped, as the host's clock may jump and a sleeping machine was not running.
        """
        now = time.monotonic()
        elapsed = 0 if self._last_round is None else min(now - self._last_round, ROUND)
        self._last_round = now
        await _patiently(self.janitor.do_rounds(elapsed))

    async def cog_unload(self) -> None:
        self.rounds.cancel()


async def _patiently(work: Awaitable[None]) -> None:
    """Log any failure and carry on. The next round does whatever this one could not."""
    try:
        await work
    except (Busy, Unavailable) as error:
        log.warning("Tidying up is put off, as the database is busy or unavailable: %s", error)
    except Exception:
        log.exception("Bug while tidying up")
