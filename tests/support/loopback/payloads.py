"""The JSON that discord.py needs from Discord."""

import itertools
from datetime import timedelta
from typing import Any, NamedTuple

import discord

Json = dict[str, Any]
APPLICATION = 900_000_000_000_000_001
_EPOCH = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_increments = itertools.count()


class Picked(NamedTuple):
    """The value of an option that is a user, a role or a file."""

    type: int
    kind: str
    told: Json


def snowflake(ago: float = 0) -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(seconds=ago)) + next(_increments) % 2**22


def guild_id(number: int) -> int:
    """The id of the stand-in's nth server, from 0. Neighbours are on neighbouring shards."""
    return (200_000_000_000 + number) << 22


def user(member: int) -> Json:
    return {"id": str(member), "username": f"user{member}", "discriminator": "0", "avatar": None}


def application() -> Json:
    described = {"id": str(APPLICATION), "name": "Heartbreaker", "description": "", "icon": None, "flags": 0}
    return {**described, "bot_public": True, "bot_require_code_grant": False, "owner": user(1), "verify_key": ""}


def channel(guild: int, number: int = 0) -> Json:
    """One of a server's channels. It is told of the first, and learns of the others when they are used."""
    return {"id": str(guild + 1 + number), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def thread(guild: int, parent: int) -> Json:
    """The one thread in that channel."""
    times = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _EPOCH}
    told = {"owner_id": "1", "message_count": 0, "member_count": 1, "thread_metadata": times}
    return {**channel(guild, 1_000 + parent), **told, "type": 11, "parent_id": channel(guild, parent)["id"]}


def server(guild: int) -> Json:
    everyone = {"id": str(guild), "name": "@everyone", "permissions": "0"}
    return {"id": str(guild), "name": "Server", "unavailable": False, "roles": [everyone], "channels": [channel(guild)]}


def message(body: Json, ago: float = 0) -> Json:
    """A new message, from what the bot sent."""
    blank = {"content": "", "flags": 0, "components": [], "embeds": [], "attachments": [], "mentions": []}
    return edited({**blank, "id": str(snowflake(ago)), "type": 20, "author": user(APPLICATION)}, body)


def edited(old: Json, body: Json) -> Json:
    old.update({key: body[key] for key in ("content", "flags", "components") if body.get(key) is not None})
    return old


def command(name: str, options: Json, focused: str | None = None) -> Json:
    """`name` is like "check" or "gm award"."""
    top, *subcommands = name.split()
    filled: list[Json] = [
        {"name": option, "type": _OPTION_TYPES[type(value)], "value": value, "focused": option == focused}
        for option, value in options.items()
        if not isinstance(value, Picked)
    ]
    resolved: Json = {}
    for option, picked in options.items():
        if isinstance(picked, Picked):
            filled.append({"name": option, "type": picked.type, "value": picked.told["id"]})
            resolved.setdefault(picked.kind, {})[picked.told["id"]] = picked.told
    for subcommand in subcommands:
        filled = [{"name": subcommand, "type": 1, "options": filled}]
    return {"id": "1", "type": 1, "name": top, "options": filled, "resolved": resolved}


def interaction(
    kind: discord.InteractionType, guild: int, member: int, manager: bool, data: Json, ago: float = 0
) -> Json:
    key, permissions = str(snowflake(ago)), discord.Permissions(manage_guild=manager)
    who = {"user": user(member), "roles": [], "flags": 0, "joined_at": _EPOCH, "permissions": str(permissions.value)}
    return {
        "id": key,
        "token": key,
        "type": kind.value,
        "version": 1,
        "application_id": str(APPLICATION),
        "app_permissions": str(discord.Permissions(view_channel=True).value),
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(guild),
        "channel": channel(guild),
        "member": who,
        "data": data,
    }
