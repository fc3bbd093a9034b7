"""One character as a file."""

import json
from typing import Annotated, Any

from pydantic import Field

from bot.model.consistency import require
from bot.model.entries import Entry
from bot.model.facts.characters import ImportAsked, Imported
from bot.model.marks import Number
from bot.model.records import Character
from bot.services.characters import enrolment, sheet_lines, sheets
from bot.services.core import entry_views, files, ledger, requests
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, View
from bot.services.games import newcomers
from bot.services.referee import Referee
from rules import Refusal, Status, limits
from rules.effects import ActiveCondition, Count, Counter, Points
from rules.games.sheet import GameSheet
from rules.names import fold
from rules.play import builds
from rules.sheet import Sheet
from rules.values import Frozen, Name, Note

FORMAT, VERSION, MAX_BYTES = "heartbreaker character", 3, 256 * 2**10


class CharacterFile(Frozen):
    system: Name
    name: Name
    hp: Points
    tokens: Annotated[int, Field(ge=0, le=limits.TOKENS)]
    wound: Count = 0
    played: bool = False
    dead: bool = False
    conditions: Annotated[tuple[ActiveCondition, ...], Field(max_length=limits.CONDITIONS)] = ()
    counters: dict[Note, Counter] = Field(default_factory=dict, max_length=limits.COUNTERS + 2 * limits.ABILITIES)
    sheet: dict[str, Any]
    edition: Number = 0
    """The edition of its campaign's game file whose names it uses."""


def document(system: str, character: Character) -> dict[str, Any]:
    status = character.status
    file = CharacterFile(
        system=system,
        name=character.name,
        hp=status.hp,
        tokens=status.tokens,
        wound=status.wound,
        played=status.acted,
        dead=status.dead,
        conditions=status.conditions,
        counters=status.counters,
        sheet=character.sheet.model_dump(mode="json"),
        edition=status.edition,
    )
    return _labelled(file)


def export(table: Table, character: str | None = None) -> Notice:
    subject = table.actor(character)
    file = files.file_name(subject.name, "json"), files.to_json(document(table.campaign.game_key, subject))
    return Notice(
        f"{subject.name}, as a file", ["`/char import` reads it, here or in another server."], True, files=[file]
    )


def check_upload(table: Table, size: int) -> None:
    """Make the checks that need no download."""
    table.require_unlocked()
    files.check_size(size, MAX_BYTES, "a character")


async def import_file(referee: Referee, seat: Seat, data: bytes, name: str | None) -> View:
    return await referee.write(seat, lambda table: import_(table, data, name))


def import_(table: Table, data: bytes, name: str | None = None) -> View:
    check_upload(table, len(data))
    with files.refusing_flaws():
        file, sheet, status, lost = read(table, data)
    member = table.seat.member
    try:
        file = file.but(name=enrolment.claim(table, name or file.name))
    except Refusal as refusal:
        raise Refusal(f"{refusal} The name option imports them under a new one.") from None
    enrolment.make_room(table, member)
    lowered = [f"The file has {file.hp} HP, and their maximum here is {status.hp}."] if status.hp < file.hp else []
    if table.is_gm and not lost:
        playing = enrolment.Playing(table, [member])
        character, _ = _admit(table, file.name, member, sheet, status)
        return sheets.show(table, character, ["Imported.", *lowered, *playing.news()])
    lines = (line if isinstance(line, str) else ": ".join(line) for line in sheet_lines.in_full(table, sheet, status))
    text = json.dumps(_labelled(file), ensure_ascii=False, separators=(",", ":"))
    warning = [f"⚠ This campaign's game has no place for: {', '.join(lost)}"] if lost else []
    asked = ImportAsked(file=text, sheet=(f"Name: {file.name}", *warning, *lowered, *lines), lost=tuple(lost))
    return requests.make(table, asked, same=lambda other: other.file == text)


def approve(table: Table, request: ImportAsked, member: int) -> Notice:
    with files.refusing_flaws():
        file, sheet, status, lost = read(table, request.file.encode())
    if not set(lost) <= set(request.lost):
        raise Refusal("The game has changed since that was asked. Decline it, and have them import it again.")
    try:
        name = enrolment.claim(table, file.name)
    except Refusal:
        raise Refusal(
            f"The name {file.name} has been taken since. Decline this, and have them import it under another."
        ) from None
    enrolment.make_room(table, member)
    playing = enrolment.Playing(table, [member])
    return entry_views.view(table, _admit(table, name, member, sheet, status)[1], after=playing.news())


def read(table: Table, data: bytes) -> tuple[CharacterFile, Sheet, Status, list[str]]:
    """The file, the character as they would be here, and each thing that they would lose."""
    ruleset, lost = table.ruleset, list[str]()
    fields = files.read_document(data, FORMAT, VERSION, "`/char export`")
    with files.within(""):
        files.check_values(fields)
        file = CharacterFile.model_validate(fields)
        same_game = fold(file.system) == fold(ruleset.key)
        require(
            same_game,
            "system",
            f"the file's is {file.system} and this campaign's is {ruleset.key}, so use a campaign of {file.system}",
        )
        sheet = builds.load(ruleset, file.sheet)
        files.check_booleans(fields, file.model_dump() | {"sheet": sheet.model_dump()})
    file = file.but(sheet=sheet.model_dump(mode="json", exclude_defaults=True))
    status = Status.new(1).but(conditions=file.conditions, counters=file.counters, edition=file.edition)
    if isinstance(sheet, GameSheet):
        sheet, status, lost = newcomers.adopt(table, sheet, status)
    status = status.but(conditions=tuple(map(ruleset.armoury.things.as_listed, status.conditions)))
    maximum = ruleset.hp(sheet, table.house)
    full = status.but(max_hp=maximum).full_hp
    hp = 0 if file.dead else min(file.hp, full)
    status = Status(
        hp=hp,
        max_hp=maximum,
        tokens=file.tokens,
        earned=file.tokens,
        wound=file.wound if hp else 0,
        acted=file.played,
        dead=file.dead,
        conditions=status.conditions,
        counters=status.counters,
        edition=table.campaign.setup.edition,
        touched=file.played or hp < full,
    )
    return file, sheet, status, lost


def _labelled(file: CharacterFile) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, **file.model_dump()}


def _admit(table: Table, name: str, owner: int, sheet: Sheet, status: Status) -> tuple[Character, Entry]:
    character = enrolment.enter(table, name, owner, sheet)
    character.status = status
    return character, ledger.change(table, Imported(who=character.number), character)
