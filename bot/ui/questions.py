"""The menu for what a roll asks and was not told. Whatever began the roll is run again with the choice."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.services.core import presses
from bot.services.core.seat import Seat
from bot.services.core.views import Choice, Notice, View, from_a_menu, menus
from rules import Refusal
from rules.rolls.asking import Unanswered
from rules.rolls.words import AGAINST

Work = Callable[[Seat], Awaitable[View]]

_KEPT_FOR = 15 * 60
_MAX_KEPT = 5_000


class _Waiting(NamedTuple):
    work: Work
    chosen: tuple[tuple[str, str], ...]
    question: str
    answers: tuple[str, ...]


class Questions:
    """They are only in memory, since a command's options don't fit in a custom id, and nothing has happened yet."""

    def __init__(self) -> None:
        self._waiting: TTLCache[tuple[int, int], _Waiting] = TTLCache(_MAX_KEPT, _KEPT_FOR)

    async def asking(self, work: Work, seat: Seat, *, in_place: bool) -> View:
        """What comes of the work, or else the menu that it needs."""
        try:
            return await work(seat)
        except Unanswered as asked:
            ticket, answers = secrets.randbits(62), tuple(asked.answers)
            self._waiting[seat.member, ticket] = _Waiting(work, seat.chosen, asked.question, answers)
            choices = [Choice(answer, str(place)) for place, answer in enumerate(answers)]
            press = presses.ChooseAnswer(campaign=0, ticket=ticket)
            title = f"Which {asked.question} for {asked.who}?"
            if asked.question == AGAINST:  # The target may be a helper, who resists nothing.
                title = f"Which trait for {asked.who}'s target?"
            return Notice(
                title, private=True, menus=menus("Choose one", press, choices, later="Choose one"), in_place=in_place
            )

    async def answer(self, seat: Seat, press: presses.ChooseAnswer, place: str = "") -> View:
        key = seat.member, press.ticket
        waiting = self._waiting.pop(key, None)
        if waiting is None or not place.isdecimal() or int(place) >= len(waiting.answers):
            raise Refusal("That question is answered or has lapsed, so nothing was rolled. Begin the roll again.")
        chosen = (*waiting.chosen, (waiting.question, waiting.answers[int(place)]))
        try:
            result = await self.asking(waiting.work, replace(seat, chosen=chosen), in_place=True)
        except Exception:
            self._waiting[key] = waiting
            raise
        return _in_place_of_the_menu(result) if isinstance(result, Notice) else result


def _in_place_of_the_menu(result: Notice) -> Notice:
    if result.private:
        return replace(result, in_place=True)
    alone = replace(result, then=(), refreshes=(), in_place=False)
    if result.in_place:  # It was meant for the card whose button began the roll, such as a call's.
        done = replace(from_a_menu(*result.then), title="Done. The result is on the card")
        return replace(done, refreshes=[replace(alone, repost=True), *result.refreshes])
    return replace(from_a_menu(alone, *result.then), refreshes=result.refreshes)
