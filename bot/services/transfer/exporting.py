"""`/campaign export`."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import from_json, to_json

from bot.model.consistency import Flaw
from bot.model.definition import Definition
from bot.model.definitions.journal import JournalPage
from bot.model.entries import Entry, Part
from bot.model.records import Campaign, Character
from bot.model.telling import Background
from bot.services.core import entry_size, files
from bot.services.core.files import File
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, View
from bot.services.referee import Referee
from bot.services.transfer import entry_checks, packing
from bot.services.transfer.plain_text import tell
from bot.services.transfer.recap import Recap
from bot.services.transfer.schema import LABEL, MAX_ACTION_BYTES, PART_FILE, FileCharacter, FilePart, Head, PartLabel
from bot.services.transfer.spreadsheet import Rolls
from bot.storage.snapshot import snapshot
from rules import Refusal
from rules.text import counted

_SURELY_FITS = 20_000


@dataclass(frozen=True)
class Export:
    name: str
    parts: list[File]
    """What `import_campaign` takes, in order."""
    recap: list[File]
    rolls: list[File]
    withheld: int
    """How many entries were other members' own secrets."""


async def export_campaign(referee: Referee, seat: Seat, limit: int = packing.MAX_UPLOADED) -> Export:
    """The seat's campaign, in files of at most `limit` bytes."""
    wanted = await referee.read(seat, _exportable)
    async with referee.long_jobs.turn(seat):
        async with snapshot(referee.database) as stored:
            campaign = next(
                (campaign for campaign in await stored.campaigns(seat.guild) if campaign.id == wanted), None
            )
            if campaign is None:
                raise Refusal("This campaign has just been erased, so there is nothing to export.")
            size = min(limit, packing.MAX_UPLOADED)
            # With its records, as the campaign's game file may have to be read.
            writing = await stored.run(lambda store: _Writing(store.records_of(campaign).campaign, seat, size))
            async for characters in stored.characters(campaign):
                await asyncio.to_thread(writing.add_characters, characters)
            async for definitions in stored.definitions(campaign):
                await asyncio.to_thread(writing.add_definitions, definitions)
            async for entries in stored.entries(campaign):
                await asyncio.to_thread(writing.add_entries, entries, await stored.background(campaign, entries))
        return await asyncio.to_thread(writing.close)


def view(export: Export) -> View:
    first = export.parts[0][0]
    lines = [
        f"`/campaign import` reads the {len(export.parts)} parts, one at a time and in order, from {first}."
        if export.parts[1:]
        else f"`/campaign import` reads {first}, here or in another server.",
        "The recap and the rolls are for reading. All three have what only GMs may see.",
    ]
    if export.withheld:
        lines.append(f"Left out, as only their rollers may see them: {counted(export.withheld, 'secret')}.")
    return packing.attach(Notice(f"{export.name}, as files", lines), [*export.parts, *export.recap, *export.rolls])


def _exportable(table: Table) -> int:
    table.require_gm("export the campaign")
    if table.unsaved:
        raise Refusal("Nothing has been played here yet, so there is nothing to export. `/newchar` makes a start.")
    return table.campaign.id


class _Writing:
    def __init__(self, campaign: Campaign, seat: Seat, limit: int) -> None:
        self._name, self._member, self._withheld = campaign.name, seat.member, 0
        self._names: dict[int, str] = {}
        game = campaign.game_text(campaign.setup.game) if campaign.setup.game else None
        same = {field: getattr(campaign, field) for field in Head.model_fields.keys() - {"server", "game"}}
        self._pages = packing.Pages(
            campaign.name, LABEL, limit, campaign=_fields(Head(server=seat.guild, game=game, **same))
        )
        self._recap, self._rolls = Recap(campaign, limit), Rolls(campaign.name, self._names, limit)

    def add_characters(self, characters: Sequence[Character]) -> None:
        for character in characters:
            self._names[character.number] = character.name
            same = {field: getattr(character, field) for field in FileCharacter.model_fields.keys() - {"sheet"}}
            self._pages.add("characters", _fields(FileCharacter(sheet=_fields(character.sheet), **same)))
            self._recap.add_character(character)

    def add_definitions(self, definitions: Sequence[Definition]) -> None:
        for definition in definitions:
            self._pages.add("definitions", _fields(definition))
            if isinstance(definition, JournalPage):
                self._recap.add_page(definition)

    def add_entries(self, entries: Sequence[Entry], background: Background) -> None:
        for entry in entries:
            if entry.secret == "me" and entry.holder != self._member:
                self._withheld += 1
                entry = entry.withheld()
            else:
                self._recap.add_entry(entry, background)
                self._rolls.add_entry(tell(entry, background, self._names, unveiled=True))
            self._pages.add("entries", _record(entry, background.parts.get(entry.number, ())))

    def close(self) -> Export:
        export = secrets.token_hex(8)

        def label(part: int, parts: int) -> File:
            return PART_FILE, files.to_json(LABEL | _fields(PartLabel(export=export, part=part, parts=parts)))

        return Export(self._name, self._pages.close(label), self._recap.close(), self._rolls.close(), self._withheld)


def _record(entry: Entry, parts: Sequence[Part]) -> dict[str, Any]:
    record = _fields(entry.but(interaction=None))  # An interaction's id means nothing elsewhere.
    if parts:
        record["parts"] = [_fields(FilePart(who=part.who, prior=part.prior, effects=part.effects)) for part in parts]
    if entry.patches and len(to_json(record["patches"])) > entry_size.MAX_PATCH_BYTES:
        record = entry_checks.without_undo(record)
    if not entry.action:
        return record
    action = from_json(entry.action)
    # An action holds every sheet in it. If that is more than an import takes, the roll is closed in the file.
    return record | ({"action": action} if len(entry.action) < _SURELY_FITS or _fits(action) else {"sealed": True})


def _fits(action: object) -> bool:
    try:
        files.check_values({"action": action})
    except Flaw:
        return False
    return len(to_json(action)) <= MAX_ACTION_BYTES


def _fields(value: BaseModel) -> dict[str, Any]:
    return value.model_dump(mode="json", exclude_defaults=True)
