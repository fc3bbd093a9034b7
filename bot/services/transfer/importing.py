"""`/campaign import`.

The worker checks the file. Its rows go into a campaign of no server, a few at a time, and that is attached at the end.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from pydantic import AliasChoices, BaseModel, Field

from bot.model import rulesets
from bot.model.consistency import Flaw
from bot.model.facts.fights import FightsLeftBehind
from bot.model.records import Campaign
from bot.services.campaigns import management
from bot.services.core import files, ledger, worker
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, View
from bot.services.games import versions
from bot.services.referee import Referee
from bot.services.transfer import page_checks, unpacking
from bot.services.transfer.packing import MAX_UPLOADED
from bot.services.transfer.schema import Head, PartLabel
from bot.services.transfer.validation import Validation
from bot.storage import sweeping, tables
from bot.storage.errors import Unavailable
from bot.storage.store import Store, new_campaign_id
from rules import SYSTEMS, Effect, Refusal
from rules.effects import Does

UNDER_WAY = "import:"
"""With a server's id, names the memo that holds its `Lease`."""
_PROGRESS = "import progress:"
PATIENCE = 60 * 60
"""Seconds after its last part began that an import counts as abandoned."""


class Lease(BaseModel):
    """Keeps the janitor from sweeping a campaign that is still arriving."""

    campaign: int
    since: float


class Progress(BaseModel):
    """All that one part of an import hands on to the next."""

    label: PartLabel
    channel: int
    name: str | None
    validation: Validation = Field(validation_alias=AliasChoices("validation", "audit"))  # As format 1 called it.


def check_upload(table: Table, size: int) -> None:
    """The refusals that need no download."""
    table.require_manager("import a campaign")
    files.check_size(size, MAX_UPLOADED, "a campaign, as uploaded,")


async def import_campaign(referee: Referee, seat: Seat, data: bytes, name: str | None = None) -> View:
    """Take in a campaign's file, or the next of its parts."""
    await referee.read(seat, lambda table: check_upload(table, len(data)))
    async with referee.long_jobs.turn(seat):
        return await _take_in(referee, seat, data, name)


async def _take_in(referee: Referee, seat: Seat, data: bytes, name: str | None) -> View:
    with files.refusing_flaws():
        label, pages = await asyncio.to_thread(unpacking.unpack, data)
        first = await _next_page(seat, pages)
        assert first is not None
        head = await _read_head(seat, first) if label.part == 1 else None
        if head:
            await referee.read(seat, lambda table: _rehearse(table, head))
        progress = await referee.write(seat, lambda table: _begin(table, label, head, name))
        try:
            return await _carry_on(referee, replace(seat, deadline=None), progress, chain([first], pages))
        except (Refusal, Flaw):
            with contextlib.suppress(Unavailable):  # The janitor will see to it.
                await referee.database.write(seat.guild, lambda store: abandon(store, seat.guild))
                await sweeping.sweep(referee.database, progress.validation.campaign)
            raise


async def _next_page(seat: Seat, pages: Iterator[unpacking.Page]) -> bytes | None:
    page = await asyncio.to_thread(next, pages, None)
    return await worker.run_step(seat.guild, page) if callable(page) else page


async def _read_head(seat: Seat, page: bytes) -> Head:
    head, game = await worker.run_step(seat.guild, partial(page_checks.head_of, page, dict(SYSTEMS)))
    if game:
        rulesets.GAMES.keep(game)  # So that the event loop need not read its file again.
    return head


def lease_of(store: Store, guild: int) -> Lease | None:
    noted = store.memo(f"{UNDER_WAY}{guild}")
    return Lease.model_validate_json(noted) if noted else None


def abandon(store: Store, guild: int) -> None:
    """Give up an import. The janitor sweeps whatever has arrived."""
    store.forget_memo(f"{UNDER_WAY}{guild}")
    store.forget_memo(f"{_PROGRESS}{guild}")


def _rehearse(table: Table, head: Head) -> None:
    """Try the import's last step in a read, which saves nothing, to refuse early if this channel can't be tied."""
    records = table.store.records_of(Campaign(new_campaign_id(), None, head.name, head.system))
    if head.game:
        versions.keep(records, head.game, table.seat.member)
    management.move_in(table, records, "imported")


def _begin(table: Table, label: PartLabel, head: Head | None, name: str | None) -> Progress:
    seat, store = table.seat, table.store
    if head:
        validation = Validation(campaign=new_campaign_id(), head=head, moved=_moves(head, seat))
        progress = Progress(label=label, channel=seat.channel, name=name, validation=validation)
        store.put_campaign(Campaign(validation.campaign, None, head.name, head.system))
    else:
        progress = _resumed(store, seat.guild, label)
        progress.label, progress.name = label, name or progress.name
    _name(table, progress)
    store.put_memo(
        f"{UNDER_WAY}{seat.guild}", Lease(campaign=progress.validation.campaign, since=time.time()).model_dump_json()
    )
    # Should this part be cut off, there is no telling how much of it is in, and the import must start again.
    store.forget_memo(f"{_PROGRESS}{seat.guild}")
    return progress


def _resumed(store: Store, guild: int, label: PartLabel) -> Progress:
    noted = store.memo(f"{_PROGRESS}{guild}")
    progress = Progress.model_validate_json(noted) if noted else None
    due = progress.label.part + 1 if progress and progress.label.export == label.export else 1
    if progress is None or due != label.part:
        raise Refusal(f"That is part {label.part} of {label.parts}, and part {due} of that export comes next.")
    return progress


def _moves(head: Head, seat: Seat) -> dict[int, int]:
    """The newest fight comes to this channel, unless one is here already."""
    going = head.setup.fights
    if not going or seat.channel in going:
        return {}
    return {max(going, key=lambda channel: going[channel].number): seat.channel}


async def _carry_on(referee: Referee, seat: Seat, progress: Progress, pages: Iterator[unpacking.Page]) -> View:
    label, validation = progress.label, progress.validation

    async def write(work: Callable[[Store], object]) -> None:
        await referee.database.write(seat.guild, lambda store: work(_leased(store, seat.guild, validation)))

    seen = validation.model_dump_json()
    while (page := await _next_page(seat, pages)) is not None:
        start: int | None = 0
        while start is not None:
            check = partial(page_checks.check, page, start, seen, dict(SYSTEMS))
            batches, seen, start = await worker.run_step(seat.guild, check)
            for batch in batches:
                await write(partial(_put, batch))
    progress.validation = validation = Validation.model_validate_json(seen)
    if label.part < label.parts:
        await write(lambda store: store.put_memo(f"{_PROGRESS}{seat.guild}", progress.model_dump_json()))
        advice = (
            f"Give part {label.part + 1} to `/campaign import` within an hour. Nobody can play it until it is whole."
        )
        return Notice(f"Part {label.part} of {label.parts} is in", [advice], private=True)
    validation.finish()
    return await referee.write(replace(seat, channel=progress.channel), lambda table: _attach(table, progress))


def _leased(store: Store, guild: int, validation: Validation) -> Store:
    lease = lease_of(store, guild)
    if lease is None or lease.campaign != validation.campaign:
        raise Refusal("That import took too long and was given up, so nothing was saved. Start it again.")
    return store


def _put(batch: page_checks.Batch, store: Store) -> None:
    store.rationed = True
    for table, row in batch:
        store.changes.put(tables.metadata.tables[table], row)


def _name(table: Table, progress: Progress) -> str:
    if progress.name is not None:
        return management.claim_name(table, progress.name)
    return management.claim_name(table, table.store.free_campaign_name(table.seat.guild, progress.validation.head.name))


def _attach(table: Table, progress: Progress) -> View:
    seat, validation, head = table.seat, progress.validation, progress.validation.head
    records = _leased(table.store, seat.guild, validation).records(validation.campaign)
    assert records
    abandon(table.store, seat.guild)
    campaign, setup, told = records.campaign, head.setup, []
    campaign.guild, campaign.name, campaign.luck = seat.guild, _name(table, progress), head.luck
    campaign.last_character, campaign.last_entry, campaign.ticks = head.last_character, head.last_entry, head.ticks
    if progress.name is None and campaign.name != head.name:
        told.append(f"This server has a campaign called {head.name} already, so this one is {campaign.name}.")
    if validation.edited:
        setup = setup.but(closed=head.ticks)
        told.append("HP, tokens or the like were edited in the file. The edits stand, and earlier rolls are closed.")
    elif validation.too_much_open:
        setup = setup.but(closed=head.ticks)
        told.append("Its latest entries are very large, so earlier rolls are closed.")
    going, abroad = (
        {validation.moved.get(at, at): fight for at, fight in setup.fights.items()},
        head.server != seat.guild,
    )
    stranded = [going.pop(at) for at in list(going) if abroad and at != seat.channel]
    gms = {who: kind for who, kind in setup.gms.items() if kind == "member" or not abroad}
    campaign.setup = setup.but(fights=going, gms=gms)
    if head.game:
        versions.keep(records, head.game, seat.member)  # It is a new version if it was edited in the file.
    if gms != setup.gms:
        told.append("Roles in the other server are no longer GMs.")
    if seat.channel in going:
        told.append("Its fight goes on in this channel: `/fight status`.")
    if going.keys() - {seat.channel}:
        told.append("Its other fights go on where they were, once `/campaign use` has tied those channels to it.")
    if stranded:
        ending = tuple(Effect(who=who, does=Does.END_FIGHT) for fight in stranded for who in fight.fighters)
        fact, there = FightsLeftBehind(count=len(stranded)), Table(table.store, records, seat, table.dice)
        there.recorded = True  # The entry of the import itself answers for this interaction.
        ledger.record(there, fact, effects=ending)
        told.append(f"{fact.tell().headline}, as a channel holds only one.")
    arrival = management.move_in(table, records, "imported")
    return replace(arrival, after=[*told, "`/char list` shows who is here."])
