"""The roles of the member behind an interaction, as the gateway's own message lists them.

`Member.roles` drops any that discord.py has not cached. It has none of a server that took the commands without the bot,
nor of one that is still loading, and a GM by role would be a player there.
"""

import json

import discord
from cachetools import FIFOCache

_listed: FIFOCache[int, list[int]] = FIFOCache(2_000)
"""By the interaction's id. That is several seconds of the heaviest load, and each is read within three."""


def note(message: str) -> None:
    """Take a message from the gateway, before any command sees it."""
    if '"INTERACTION_CREATE"' in message and (event := json.loads(message))["t"] == "INTERACTION_CREATE":
        _listed[int(event["d"]["id"])] = list(map(int, event["d"].get("member", {}).get("roles", ())))


def of(interaction: discord.Interaction) -> list[int]:
    """The practice table has no gateway, and caches every role."""
    if (listed := _listed.get(interaction.id)) is not None:
        return listed
    return [role.id for role in interaction.user.roles] if isinstance(interaction.user, discord.Member) else []
