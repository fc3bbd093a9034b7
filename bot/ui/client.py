"""The Discord client as cogs know it."""

import gc
import sys
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.core.seat import Seat
from bot.services.core.views import View
from bot.ui import bounds, roles
from bot.ui.lateness import Lateness
from bot.ui.responder import Responder
from rules import Refusal

_YOUNG_OBJECTS = 10_000
"""The garbage collector's threshold. At Python's usual 700, it would scan a batch of commands just before they end."""
_SWITCH_INTERVAL = 0.0002
"""Seconds. SQLite's thread needs the GIL between statements, and at the usual 5 ms it waits until the loop is idle."""
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_WITH_EVERY_COMMAND = ("socket_event_type", "interaction", "app_command_completion")


class Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: "Interaction", /) -> bool:
        """No command sees an option that is out of bounds."""
        breach = interaction.type is discord.InteractionType.application_command and bounds.breach(interaction)

        async def refuse(seat: Seat) -> View:
            raise Refusal(str(breach))

        if breach:
            await interaction.client.responder.answer(interaction, refuse)
        return not breach

    async def on_error(self, interaction: "Interaction", error: app_commands.AppCommandError, /) -> None:
        """Errors from before a command's own code, such as an option that discord.py could not convert."""

        async def work(seat: Seat) -> View:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has just been updated. Wait a moment, or restart Discord, and try again.")
            if isinstance(error, app_commands.TransformerError):
                raise Refusal("I couldn't read one of those options. Pick it from Discord's list, and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await interaction.client.responder.answer(interaction, work)


class Client(commands.AutoShardedBot):
    def __init__(
        self, responder: Responder, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        self.responder = responder
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),  # Unless a command names its own.
            max_messages=None,
            enable_debug_events=True,  # For `socket_raw_receive`.
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its default, which its annotation omits.
        )

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        """Events that come with every command reach no listener, as each would cost a task.

        An interaction from a button, a menu or a form comes as the event `press`.
        """
        if event == "socket_raw_receive":
            roles.note(self, *args)
        elif event == "interaction" and args[0].type in _PRESSES:
            super().dispatch("press", *args)
        elif event not in _WITH_EVERY_COMMAND:
            super().dispatch(event, *args, **kwargs)

    async def connect(self, *, reconnect: bool = True) -> None:
        """Tune the real process. The practice table and the simulator skip this: they have their own clock and heap."""
        self.responder.lateness = Lateness()
        # All that is loaded by now stays for good, and searching it for garbage paused every server for 50 ms.
        gc.collect()
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        sys.setswitchinterval(_SWITCH_INTERVAL)
        await super().connect(reconnect=reconnect)


Interaction = discord.Interaction[Client]
