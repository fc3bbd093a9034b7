"""The roles of the member behind an interaction.

`Member.roles` drops any that discord.py has not cached. It has none of a server that took the commands without the bot,
nor of one that is still loading, and a GM by role would be a player there. So those come from the gateway's message.
"""

import json
import re

import discord
from cachetools import FIFOCache

_SERVER = re.compile(r'"guild_id": ?"(\d+)"')
_uncached: FIFOCache[int, list[int]] = FIFOCache(2_000)
"""By the interaction's id. That is several seconds of the heaviest load, and each is read within three."""


def note(client: discord.Client, message: str) -> None:
    """Take a message from the gateway, before any command sees it. Nearly all can be passed over unparsed."""
    server = _SERVER.search(message)
    if not server or ((guild := client.get_guild(int(server[1]))) and not guild.unavailable):
        return
    if (event := json.loads(message))["t"] == "INTERACTION_CREATE" and (member := event["d"].get("member")):
        _uncached[int(event["d"]["id"])] = list(map(int, member["roles"]))


def of(interaction: discord.Interaction) -> list[int]:
    if interaction.id in _uncached:
        return _uncached[interaction.id]
    return [role.id for role in interaction.user.roles] if isinstance(interaction.user, discord.Member) else []
