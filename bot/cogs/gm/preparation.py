"""What a GM makes for the campaign: abilities, wares, weapons, foes and tables."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.calling import upload, write
from bot.cogs.options import described
from bot.model.records import NpcSide
from bot.services.abilities import teaching
from bot.services.characters import foes
from bot.services.gear import stock
from bot.services.gm import gifts
from bot.services.rolls import random_tables
from bot.ui import autocomplete as auto
from bot.ui.client import Interaction
from rules import limits


class Preparation(commands.Cog):
    @app_commands.command()
    @described(
        name="What it is called",
        check="A trait that the user must pass a check on. With against, it is a contest",
        against="A trait that each target saves on",
        difficulty="Of the check or the save",
        damage="Dice, thrown once for all targets. They may use the sheet, like (level)d6",
        heal="Dice, like 1d8",
        condition="One that it gives. /condition add says what the name means",
        half="True to deal half the damage on a save, a lost contest or a failed check",
        uses="How many between rests, or 0 for no limit",
        cost="A counter or an item, like 2 Endurance or 1 arrow",
        item="True for a thing that is used up, like a potion",
        remove="True to delete it",
    )
    async def ability(
        self,
        interaction: Interaction,
        name: auto.GmAbility,
        check: auto.GmTrait | None = None,
        against: auto.GmTrait | None = None,
        difficulty: auto.GmDifficulty | None = None,
        damage: str | None = None,
        heal: str | None = None,
        condition: auto.GmCondition | None = None,
        half: bool | None = None,
        uses: app_commands.Range[int, 0, limits.USES] | None = None,
        cost: str | None = None,
        item: bool | None = None,
        remove: bool = False,
    ) -> None:
        """Define, change or show a spell, a technique or a potion. Only you see the reply."""
        if remove:
            await write(interaction, teaching.remove, name)
            return
        trial = {"check": check, "against": against, "difficulty": difficulty, "half": half}
        does = {"damage": damage, "heal": heal, "condition": condition}
        await write(interaction, teaching.define, name, trial | does | {"uses": uses, "cost": cost, "item": item})

    @app_commands.command()
    @described(
        item="Any one thing, or a lot like 20 arrows",
        price="What it is bought and sold for. Or none, to take your price off the list",
        loot="True to stock it as a thing with no rules, even if it sounds like gear",
    )
    async def stock(self, interaction: Interaction, item: auto.GmWare, price: str, loot: bool = False) -> None:
        """Put something in the shop, or change its price."""
        await write(interaction, stock.stock, item, price, loot)

    @app_commands.command()
    @described(
        name="What it is called",
        damage="Dice, like 2d6-1. For an improvised weapon, the listed one that it counts as",
        tags="Separated by commas; /rules has this game's",
        skill="The skill that it uses",
    )
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        damage: str,
        tags: str | None = None,
        skill: auto.GmSkill | None = None,
    ) -> None:
        """Design a homebrew or improvised weapon for this campaign."""
        await write(interaction, gifts.invent, name, damage, tags, skill)

    @app_commands.command()
    @described(
        name="What it is called",
        count="How many alike: 4 makes Bandit 1 to Bandit 4",
        like="A ready foe or a character to copy",
        stats="Scores in order or by name, or a block from a book: 5 HP, 7 STR, 13 DEX, claws (1d6)",
        hp="Its maximum HP",
        level="In games that have levels",
        ac="In games that have armour class",
        size="In games where size matters",
        hidden="True to keep it from players until you name it in a fight or a public action",
        side="An ally fights for the party, a neutral only if named. Any player acts for a shared one",
    )
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        count: int = 1,
        like: auto.GmModel | None = None,
        stats: str | None = None,
        skills: str | None = None,
        gear: auto.GmKit | None = None,
        hp: int | None = None,
        race: auto.GmRace | None = None,
        class_: auto.GmClass | None = None,
        level: int | None = None,
        ac: int | None = None,
        size: auto.GmSize | None = None,
        hidden: bool = False,
        side: NpcSide = "foe",
    ) -> None:
        """Make a foe, or several. Only you see the reply."""
        build = {"stats": stats, "skills": skills, "gear": gear, "hp": hp}
        kind = {"race": race, "class": class_, "level": level, "ac": ac, "size": size}
        await write(interaction, foes.create, name, build | kind, count, like, hidden, side)

    @app_commands.command()
    @described(
        name="What it is called. With nothing else, it is shown, and can be deleted",
        entries="Like Sun; Rain; Fog, or with ranges: 1-3 Goblins; 4-6 2d4 wolves",
        file="A list, a CSV or Markdown. Several tables are each named for their heading",
    )
    async def table(
        self,
        interaction: Interaction,
        name: auto.GmTable,
        entries: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Make a random table, which /roll then rolls on by its name."""
        if file is None:
            await write(interaction, random_tables.define, name, entries)
        else:
            check = partial(random_tables.check_upload, entries=entries)
            await upload(interaction, file, check, partial(random_tables.define_from_file, name=name))
