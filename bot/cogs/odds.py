"""Odds."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.cogs.calling import odds_card, work_out
from bot.cogs.options import anywhere, described
from bot.services.abilities import using
from bot.services.core import worker
from bot.services.rolls import fight_odds, odds
from bot.ui import autocomplete as auto
from bot.ui import drawing
from bot.ui.client import Interaction
from bot.ui.responder import server_of
from rules import Intent


@anywhere
class Odds(commands.GroupCog, name="odds", description="Chances, shown only to you"):
    @app_commands.command()
    @described()
    async def check(
        self,
        interaction: Interaction,
        trait: auto.Trait,
        difficulty: auto.Difficulty | None = None,
        with_: auto.CheckOddsWith | None = None,
        modifier: int = 0,
        area: auto.Area | None = None,
        character: auto.Playable | None = None,
    ) -> None:
        """The chance that a check succeeds."""
        intent = Intent(kind="check", trait=trait, difficulty=difficulty, modifier=modifier, area=area, answers=with_)
        await work_out(interaction, odds.trial, intent, None, character)

    @app_commands.command()
    @described()
    async def oppose(
        self,
        interaction: Interaction,
        trait: auto.Trait,
        target: auto.Target,
        against: auto.TheirTrait | None = None,
        with_: auto.OpposeOddsWith | None = None,
        modifier: int = 0,
        area: auto.Area | None = None,
        character: auto.Playable | None = None,
    ) -> None:
        """The chance of winning a contest."""
        intent = Intent(kind="oppose", trait=trait, against=against, modifier=modifier, area=area, answers=with_)
        await work_out(interaction, odds.trial, intent, target, character)

    @app_commands.command()
    @described()
    async def attack(
        self,
        interaction: Interaction,
        target: auto.Target,
        weapon: auto.Weapon | None = None,
        style: auto.Style | None = None,
        with_: auto.AttackOddsWith | None = None,
        modifier: int = 0,
        character: auto.Playable | None = None,
    ) -> None:
        """The chance that an attack hits, and the damage to expect."""
        intent = Intent(kind="attack", weapon=weapon, style=style, modifier=modifier, answers=with_)
        await work_out(interaction, odds.attack, intent, target, character)

    @app_commands.command()
    @described(
        ability="Something that you know, or a potion that you carry", target="Who it is used on, if not yourself"
    )
    async def use(
        self,
        interaction: Interaction,
        ability: auto.Usable,
        target: auto.Targets | None = None,
        with_: auto.UseOddsWith | None = None,
        modifier: int = 0,
        character: auto.Playable | None = None,
    ) -> None:
        """The chance that an ability works, and the damage or healing to expect."""
        await work_out(interaction, using.odds, ability, target, modifier, character, with_)

    @app_commands.command()
    @described()
    async def roll(self, interaction: Interaction, dice: auto.Dice) -> None:
        """The chance of each total of any dice, or of meeting a target."""
        if server_of(interaction):
            await work_out(interaction, odds.roll, dice)
        else:
            await interaction.client.responder.answer(
                interaction, lambda seat: worker.run(seat, partial(drawing.drawn, odds.roll(None, dice)))
            )

    @app_commands.command()
    @described(target="Who to drop, if not an average character")
    async def weapons(
        self, interaction: Interaction, target: auto.Readable | None = None, character: auto.Playable | None = None
    ) -> None:
        """Every weapon in the campaign, ranked by how soon it drops a target."""
        await work_out(interaction, odds.weapons, target, character)

    @app_commands.command()
    @described(
        who="The party. Left out: those in this channel's fight, or else the active characters and allies",
        against="Foes, made or only ready ones, like 3 bandits, ogre. Left out: the foes who are here",
    )
    async def fight(
        self, interaction: Interaction, who: auto.GmSeveral | None = None, against: auto.GmOpposition | None = None
    ) -> None:
        """For GMs: estimate how a whole fight would go."""
        responder = interaction.client.responder
        await responder.answer(
            interaction,
            lambda seat: odds_card(responder.referee, seat, lambda at: fight_odds.ask(at, who, against), slow=True),
        )
