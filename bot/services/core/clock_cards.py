"""The card that shows all the clocks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bot.model.records import Character, Listed
from bot.services.core import presses, views
from bot.services.core.table import Table
from bot.services.core.views import Button, Choice, Notice
from rules import Status, clocks

MAX_CLOCKS = 100
"""As many as the card's menus hold."""
_MAX_BUTTONS = 8
"""With more clocks than this, the card ticks them by a menu."""
HOW_TO_START = "`/clock` name:Alarm size:6 starts one."


class _Clock(NamedTuple):
    """As much of a clock as a card needs, with its status parsed only once."""

    number: int
    name: str
    hidden: bool
    status: Status


def card(table: Table, hidden: int = 0) -> Notice:
    """Every clock that players know of. With `hidden`, a GM's private card of the others."""
    if hidden:
        table.require_gm("see hidden clocks")
    return card_of(table, every_clock(table), hidden=bool(hidden))


def keep_current(table: Table, reply: Notice) -> Notice:
    """Have the public card edited when anything else has moved a clock: a roll, its re-roll, or an undo."""
    stored, shown = table.records.stored, (table.campaign.id, "clocks")
    public = (sheet for sheet in table.records.loaded.values() if sheet.side == "clock" and not sheet.hidden)
    moved = any(clock.number not in stored or clock.status != stored[clock.number].status for clock in public)
    if not moved or any(notice.shows == shown for notice in (reply, *reply.refreshes)):
        return reply
    return replace(reply, refreshes=[*reply.refreshes, card(table)])


def every_clock(table: Table) -> list[_Clock]:
    """The live clocks, oldest first, with this use case's changes so far. It reads no sheet."""
    loaded = table.records.loaded
    stored: Iterable[Character | Listed] = (clock for clock in table.records.clocks() if clock.number not in loaded)
    changed = (character for character in loaded.values() if character.side == "clock" and character.state == "live")
    found = (_Clock(clock.number, clock.name, clock.hidden, clock.status) for clock in chain(stored, changed))
    return sorted(found, key=lambda clock: clock.number)


def card_of(table: Table, every: Sequence[_Clock], *, hidden: bool) -> Notice:
    campaign, shown = table.campaign.id, [clock for clock in every if clock.hidden == hidden]
    running = [clock for clock in shown if not clocks.is_full(clock.status)][:MAX_CLOCKS]
    press, buttons, menus = presses.TickOnCard(campaign=campaign, hidden=hidden), [], []
    if len(running) <= _MAX_BUTTONS:
        buttons = [Button(f"{clock.name} +1", press.but(clock=key_of(clock))) for clock in running]
    else:
        choices = [Choice(clock.name, key_of(clock)) for clock in running]
        menus = views.menus("Tick a clock", press, choices, later="Tick another")
    return Notice(
        "Hidden clocks" if hidden else "Clocks",
        [clocks.line(clock.name, clock.status) for clock in shown] or [f"There is no clock yet. {HOW_TO_START}"],
        private=hidden,
        pages=presses.TurnPage(campaign=campaign, source="clocks", key=int(hidden)),
        buttons=buttons,
        menus=menus,
        shows=None if hidden else (campaign, "clocks"),
        as_of=table.campaign.last_entry,
    )


def key_of(subject: _Clock) -> str:
    """A clock's number and its value when it was offered."""
    return f"{subject.number}.{clocks.progress(subject.status).value}"
