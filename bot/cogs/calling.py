"""The ways that a command calls its use case."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Concatenate, ParamSpec

import discord

from bot.services.core import worker
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, View
from bot.services.referee import Referee
from bot.services.rolls.odds_views import Calculation
from bot.ui import drawing, requests
from bot.ui.client import Interaction
from rules import Refusal

P = ParamSpec("P")


async def write(
    interaction: Interaction, use_case: Callable[Concatenate[Table, P], View], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    responder = interaction.client.responder
    await responder.answer(
        interaction, lambda seat: responder.referee.write(seat, lambda at: use_case(at, *args, **kwargs))
    )


async def read(
    interaction: Interaction, use_case: Callable[Concatenate[Table, P], View], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    responder = interaction.client.responder
    await responder.answer(
        interaction, lambda seat: responder.referee.read(seat, lambda at: use_case(at, *args, **kwargs))
    )


async def work_out(
    interaction: Interaction,
    use_case: Callable[Concatenate[Table, P], Calculation],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    responder = interaction.client.responder
    await responder.answer(
        interaction, lambda seat: odds_card(responder.referee, seat, lambda at: use_case(at, *args, **kwargs))
    )


async def odds_card(
    referee: Referee, seat: Seat, gather: Callable[[Table], Calculation], *, slow: bool = False
) -> Notice:
    """Gather a calculation from the campaign, and have the worker do it and draw its chart."""
    worker.require_room(seat)
    return await worker.run(seat, partial(drawing.drawn, await referee.read(seat, gather)), slow=slow)


async def upload(
    interaction: Interaction,
    file: discord.Attachment,
    check: Callable[[Table, int], object],
    take: Callable[[Referee, Seat, bytes], Awaitable[View]],
) -> None:
    """Hand a member's file to `take`. First `check` is given its size, as a download holds all of it in memory."""
    responder = interaction.client.responder

    async def work(seat: Seat) -> View:
        await responder.referee.read(seat, lambda table: check(table, file.size))
        try:
            data = await file.read()
        except requests.TROUBLE:
            raise Refusal("Discord would not hand over that file, so nothing was saved. Attach it again.") from None
        return await take(responder.referee, seat, data)

    await responder.answer(interaction, work, slow=True)
