"""A member's own data."""

from discord import app_commands
from discord.ext import commands

from bot.services.privacy import erasure, holdings
from bot.services.seat import Seat
from bot.services.views import View
from bot.ui.client import Interaction


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class Privacy(commands.GroupCog, name="privacy", description="See, copy or erase what the bot holds about you"):
    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See what the bot holds about you."""
        desk = interaction.client.desk
        await desk.answer(interaction, lambda seat: holdings.show(desk.referee, seat))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get your characters and your rolls as a file."""
        desk, limit = interaction.client.desk, interaction.filesize_limit
        await desk.answer(interaction, lambda seat: holdings.export(desk.referee, seat, limit), slow=True)

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Remove your characters, your notes and your id for good. It asks first."""

        async def ask(seat: Seat) -> View:
            return erasure.ask(seat)

        await interaction.client.desk.answer(interaction, ask)
