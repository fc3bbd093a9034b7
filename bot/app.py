"""The bot, put together."""

from discord.ext import commands

from bot.cogs.buttons import Buttons
from bot.cogs.campaigns import Campaigns
from bot.cogs.characters import Characters
from bot.cogs.fights import Fights
from bot.cogs.gear import Gear
from bot.cogs.gm import Gm
from bot.cogs.odds import Odds
from bot.cogs.play import Play
from bot.cogs.reference import Reference
from bot.services.referee import Referee
from bot.storage.database import Database
from bot.ui.client import Client
from bot.ui.desk import Desk
from rules.dice import Source

COGS: tuple[type[commands.Cog], ...] = (Characters, Play, Gear, Fights, Odds, Reference, Gm, Campaigns, Buttons)


class Heartbreaker(Client):
    """`database` must be migrated already, and is the caller's to close."""

    def __init__(
        self,
        database: Database,
        *,
        rate_limit: int = 0,
        dice: Source | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(Desk(Referee(database, dice), rate_limit), shard_count, shard_ids)
        self.database = database

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        await self.tree.sync()
