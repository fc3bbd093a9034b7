"""The least that a discord.py bot can do: answer a command with a fixed line."""

import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


@client.event
async def on_ready() -> None:
    print("Ready")


@tree.command()
async def check(interaction: discord.Interaction, trait: str) -> None:
    await interaction.response.send_message("Done.")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
