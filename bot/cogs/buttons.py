"""Buttons, menus and forms, routed by their custom id alone so that they all outlive a restart.

discord.py's own views would do less: its forms are forgotten at a restart, and its dynamic items have no error hook.
"""

from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.routes import ROUTES
from bot.services.core.presses import Press
from bot.services.core.seat import Seat
from bot.services.core.views import Button, RefusalWithButton, TextForm, View
from bot.ui.client import Interaction
from bot.ui.components import without_digest
from bot.ui.drafts import Drafts
from rules import Refusal
from rules.text import unmarked


class Buttons(commands.Cog):
    def __init__(self) -> None:
        self._drafts = Drafts()

    @commands.Cog.listener()
    async def on_press(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        press, responder = Press.read(without_digest(data["custom_id"])), interaction.client.responder
        if press is None:
            await responder.answer(interaction, _unknown, name="button unknown")
            return
        route = ROUTES[type(press)]

        async def work(seat: Seat) -> View:
            entered = [unmarked(text) for text in _entered(data)]
            try:
                answer = await route.work(responder, replace(seat, campaign=press.campaign), press, *entered)
            except Refusal as refusal:
                if route.reopens is None or interaction.type is not discord.InteractionType.modal_submit:
                    raise
                self._drafts.keep(seat.member, press, entered)
                raise RefusalWithButton(str(refusal), Button("Try again", route.reopens(press), "primary")) from None
            return self._drafts.filled(seat.member, answer) if isinstance(answer, TextForm) else answer

        await responder.answer(interaction, work, name=f"button {press.kind}", slow=route.slow, outdates=route.outdates)


async def _unknown(seat: Seat) -> View:
    raise Refusal("I don't know that button. Run the command again for a fresh one.")


def _entered(data: dict[str, Any]) -> list[str]:
    """What was chosen in a menu, or typed in a form."""
    boxes = (label["component"] for label in data.get("components", ()))
    return data.get("values") or [box.get("value") or "".join(box.get("values") or ()) for box in boxes]
