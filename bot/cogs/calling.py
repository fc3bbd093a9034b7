"""The ways that a command calls its use case."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.services.odds import Sum
from bot.services.seat import Seat
from bot.services.table import Table
from bot.services.views import View
from bot.ui.cards import Card
from bot.ui.client import Interaction

P = ParamSpec("P")


async def write(
    interaction: Interaction, use_case: Callable[Concatenate[Table, P], View], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    desk = interaction.client.desk
    await desk.answer(interaction, lambda seat: desk.referee.write(seat, lambda at: use_case(at, *args, **kwargs)))


async def read(
    interaction: Interaction, use_case: Callable[Concatenate[Table, P], View], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    desk = interaction.client.desk
    await desk.answer(interaction, lambda seat: desk.referee.read(seat, lambda at: use_case(at, *args, **kwargs)))


async def work_out(
    interaction: Interaction, use_case: Callable[Concatenate[Table, P], Sum], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    desk = interaction.client.desk

    async def work(seat: Seat) -> Card:
        return await desk.work_out(seat.member, await desk.referee.read(seat, lambda at: use_case(at, *args, **kwargs)))

    await desk.answer(interaction, work)
