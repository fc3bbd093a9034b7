"""Runs a use case: finds its campaign, turns away the muted and the duplicate, and commits."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, cast

from bot.model.records import Campaign
from bot.services.characters import sheets
from bot.services.core import clock_cards
from bot.services.core.long_jobs import LongJobs
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, Shown
from bot.services.fights import fight_cards
from bot.storage.database import Database
from bot.storage.opening import Asking
from bot.storage.store import Store, new_campaign_id
from bot.storage.tables import WHOLE_SERVER
from rules import SYSTEMS, Refusal
from rules.dice import Source
from rules.names import fold

T = TypeVar("T")
UNSAVED = 0
"""The id of a server's first campaign while it is only being read, and so does not exist yet."""


class AlreadyHandled(Exception):
    """Discord delivered an interaction again."""


class Referee:
    def __init__(self, database: Database, dice: Source | None = None) -> None:
        self.database = database
        self.dice = dice or random.SystemRandom()
        self.long_jobs = LongJobs()
        self.is_posted: Callable[[Shown], bool] = lambda _: False
        """Whether a message shows this card. It spares making a sheet that there is nowhere to put."""

    async def write(self, seat: Seat, use_case: Callable[[Table], T]) -> T:
        asking = _asking(seat)

        def work(store: Store) -> T:
            store.rationed = True
            table = self._table(store, seat, asking, writing=True)
            result = use_case(table)
            if table.unsaved and table.records.changed:
                store.tie(seat.guild, WHOLE_SERVER, table.campaign.id)
            if not isinstance(result, Notice):
                return result
            reply = fight_cards.keep_current(table, clock_cards.keep_current(table, _discreet(table, result)))
            return cast(T, sheets.keep_current(table, reply, self.is_posted))

        return await self.database.write(seat.guild, work, seat.deadline, asking)

    async def read(self, seat: Seat, use_case: Callable[[Table], T]) -> T:
        return await self.database.read_for(
            seat.guild or seat.member, lambda store: use_case(self._table(store, seat, _asking(seat), writing=False))
        )

    def _table(self, store: Store, seat: Seat, asking: Asking, *, writing: bool) -> Table:
        if not seat.guild:
            raise Refusal("That works only in a server that has this bot. `/roll` and `/odds roll` work anywhere.")
        opened = store.open(asking)
        if opened is None:
            if seat.campaign:
                raise Refusal(
                    "That belongs to a campaign that is not in this server. `/campaign show` has the one here."
                )
            first = _first_campaign(store, seat.guild, new_campaign_id() if writing else UNSAVED)
            return Table(store, store.records_of(first), seat, self.dice, unsaved=True)
        if opened.handled:
            raise AlreadyHandled
        table = Table(store, opened.records, seat, self.dice, active=opened.active)
        if table.muted:
            raise Refusal("A GM has muted you in this campaign. Ask them about it; `/privacy` still works.")
        return table


def _asking(seat: Seat) -> Asking:
    return Asking(
        guild=seat.guild,
        channel=seat.channel,
        parent=seat.parent or seat.channel,
        campaign=seat.campaign or None,
        member=seat.member,
        interaction=seat.interaction,
        # The hint has not been checked yet, and a database refuses some characters.
        folded=fold(seat.named) if seat.named.isprintable() else "",
    )


def _first_campaign(store: Store, guild: int, campaign: int) -> Campaign:
    return Campaign(campaign, guild, store.free_campaign_name(guild, "Main"), next(iter(SYSTEMS)))


def _discreet(table: Table, reply: Notice) -> Notice:
    """Keep the command's options from view if they may name a hidden foe. Discord shows them with the answer."""
    named_the_hidden = table.is_gm and any(character.hidden for character in table.records.loaded.values())
    return replace(reply, discreet=True) if named_the_hidden and not reply.private else reply
