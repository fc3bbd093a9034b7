"""What a GM does to characters during play."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.calling import write
from bot.cogs.options import described
from bot.model.records import Secret
from bot.services.characters import advancement, faults
from bot.services.gm import gifts, set_and_rest
from bot.services.rolls import amounts, calls
from bot.ui import autocomplete as auto
from bot.ui.client import Interaction
from rules import Intent

_AMOUNT = "A number, or dice like 2d6 or 1d8 slashing + 2d6 fire"


class Refereeing(commands.Cog):
    @app_commands.command()
    @described(character="Who earned it", count="How many, if not one", reason="What it is for")
    async def award(
        self, interaction: Interaction, character: auto.GmSeveral, count: int = 1, reason: str | None = None
    ) -> None:
        """Give re-roll tokens."""
        await write(interaction, faults.award, character, count, reason)

    @app_commands.command()
    @described(character="Who loses it", count="How many, if not one")
    async def revoke(self, interaction: Interaction, character: auto.GmSeveral, count: int = 1) -> None:
        """Take back re-roll tokens."""
        await write(interaction, faults.revoke, character, count)

    @app_commands.command()
    @described(
        character="Who earned it",
        amount="How much, for each of them",
        offer="Spells or techniques that an advance may learn, in games that have that",
        reason="What it is for",
    )
    async def xp(
        self,
        interaction: Interaction,
        character: auto.GmSeveral,
        amount: int,
        offer: auto.GmOffer | None = None,
        reason: str | None = None,
    ) -> None:
        """Award experience. Whoever has earned a level gets a Level up button."""
        await write(interaction, advancement.award, character, amount, offer, reason)

    @app_commands.command()
    @described(character="Who is hurt", amount=_AMOUNT)
    async def damage(self, interaction: Interaction, character: auto.GmSeveral, amount: str) -> None:
        """Deal damage, ignoring armour."""
        await write(interaction, amounts.damage, character, amount)

    @app_commands.command()
    @described(character="Who is healed", amount=_AMOUNT)
    async def heal(self, interaction: Interaction, character: auto.GmSeveral, amount: str) -> None:
        """Heal someone, which also closes a wound."""
        await write(interaction, amounts.heal, character, amount)

    @app_commands.command()
    @described(character="Who rests, if not the whole party")
    async def rest(self, interaction: Interaction, character: auto.GmSeveral | None = None) -> None:
        """Restore HP, uses and counters. The whole party's rest also closes earlier rolls."""
        await write(interaction, set_and_rest.rest, character)

    @app_commands.command()
    @described(character="Who dies")
    async def kill(self, interaction: Interaction, character: auto.GmSeveral) -> None:
        """Declare a death. The sheet stays, and no rest or healing brings them back."""
        await write(interaction, set_and_rest.kill, character)

    @app_commands.command(name="set")
    @described(character="Whose sheet", field="What to change", value="What it becomes")
    async def set_(self, interaction: Interaction, character: auto.GmSheets, field: auto.GmField, value: str) -> None:
        """Set anything on a sheet, past the limits of creation."""
        await write(interaction, set_and_rest.set_field, character, field, value)

    @app_commands.command()
    @described(
        character="Who gets it: a name, a list, or party",
        item="Gear, money, an ability to learn, any other thing, or a list of them",
        loot="True to give it as a thing with no rules, even if it sounds like gear",
        split="True to share it out among them. Otherwise each gets it all",
    )
    async def give(
        self,
        interaction: Interaction,
        character: auto.GmTakers,
        item: auto.GmKit,
        loot: bool = False,
        split: bool = False,
    ) -> None:
        """Hand something out, free."""
        await write(interaction, gifts.give, character, item, loot, split)

    @app_commands.command()
    @described(
        group="True for one check by the whole group, in games that have those",
        secret="me: each sees only their own. gm: they and the GMs. blind: only the GMs",
        who="Who should roll, if not everyone. They are pinged",
    )
    async def call(
        self,
        interaction: Interaction,
        trait: auto.GmTrait,
        difficulty: auto.GmDifficulty | None = None,
        group: bool = False,
        secret: Secret | None = None,
        modifier: int = 0,
        area: auto.GmArea | None = None,
        note: str | None = None,
        who: auto.GmSeveral | None = None,
        with_: auto.CallWith | None = None,
    ) -> None:
        """Call for a check that each player rolls with one tap."""
        intent = Intent(
            kind="group" if group else "check",
            trait=trait,
            difficulty=difficulty,
            modifier=modifier,
            area=area,
            answers=with_,
        )
        await write(interaction, calls.call, intent, secret, note, who)
