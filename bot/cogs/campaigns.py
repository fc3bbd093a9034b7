"""Campaigns."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.calling import read, upload, write
from bot.cogs.options import described
from bot.services.campaigns import deletion, management
from bot.services.core.seat import Seat
from bot.services.core.views import MAX_CHOICES, View
from bot.services.games import editing
from bot.services.homes import gm_home
from bot.services.transfer import exporting, importing
from bot.ui import autocomplete as auto
from bot.ui.client import Interaction

_SYSTEMS = [app_commands.Choice(name=key, value=key) for key in management.offered()[:MAX_CHOICES]]


@app_commands.guild_only()
class Campaigns(commands.GroupCog, name="campaign", description="Campaigns, their GMs and their house rules"):
    @app_commands.command()
    @app_commands.choices(system=_SYSTEMS)
    @described(
        name="What it is called",
        system="The game that it is played in: a ready one, or a starter for your own",
        file="Or a game file of your own",
    )
    async def start(
        self, interaction: Interaction, name: str, system: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        """Start a campaign in this channel. Needs Manage Server."""
        if file is None:
            await write(interaction, management.start, name, system)
        else:
            check = partial(management.check_upload, name=name, system=system)
            await upload(interaction, file, check, partial(management.start_from_file, name=name))

    @app_commands.command()
    @described(file="A new version of it. You see what it would change, and then confirm")
    async def game(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """Get or edit the file that this campaign's own game is written in."""
        responder = interaction.client.responder
        if file is None:
            await responder.answer(interaction, lambda seat: editing.show(responder.referee, seat))
        else:
            await upload(interaction, file, editing.check_upload, editing.propose)

    @app_commands.command()
    @described(name="One of this server's campaigns")
    async def use(self, interaction: Interaction, name: auto.CampaignName) -> None:
        """Play an existing campaign in this channel. Needs Manage Server."""
        await write(interaction, management.use, name)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show this channel's campaign. A GM sees the party, the clocks and what waits for an answer."""
        await read(interaction, gm_home.show)

    @app_commands.command()
    @described(who="A member or a role")
    async def appoint(self, interaction: Interaction, who: discord.Member | discord.User | discord.Role) -> None:
        """Make a member or a role a GM of this campaign."""
        await write(interaction, management.appoint, who.id, isinstance(who, discord.Role))

    @app_commands.command()
    @described(who="A member or a role")
    async def dismiss(self, interaction: Interaction, who: discord.Member | discord.User | discord.Role) -> None:
        """Take back an appointment as GM."""
        await write(interaction, management.dismiss, who.id, isinstance(who, discord.Role))

    @app_commands.command()
    @described(name="The house rule", value="Its new value")
    async def rule(self, interaction: Interaction, name: auto.GmSwitch, value: auto.GmSwitchValue) -> None:
        """Change a house rule. Earlier rolls close."""
        await write(interaction, management.set_rule, name, value)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get this campaign as a file, with a recap to read and a spreadsheet of its rolls."""
        responder = interaction.client.responder

        async def work(seat: Seat) -> View:
            return exporting.view(await exporting.export_campaign(responder.referee, seat, interaction.filesize_limit))

        await responder.answer(interaction, work, slow=True)

    @app_commands.command(name="import")
    @described(file="A file from /campaign export, or the next of its parts", name="A new name for the campaign")
    async def import_(self, interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
        """Make a new campaign in this channel from a file. Needs Manage Server."""
        await upload(interaction, file, importing.check_upload, partial(importing.import_campaign, name=name))

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase this campaign for good. It asks first. Needs Manage Server."""
        await read(interaction, deletion.ask)
