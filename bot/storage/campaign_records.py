"""One campaign as one use case sees it: records load as they are asked for, and changed ones are saved at the end."""

from collections.abc import Iterable
from copy import copy
from functools import partial

from sqlalchemy import Connection, bindparam, func, select, text

from bot.model.definitions.games import GameVersion
from bot.model.records import Campaign, Character, Listed, State, StoredSheet, by_sheet
from bot.storage import driver, rows, tables
from bot.storage.changes import Changes
from bot.storage.definitions import Definitions
from bot.storage.log import Log
from rules.names import fold

_c = tables.characters.c
_HERE = _c.campaign == bindparam("campaign")
_ALL = select(tables.characters).where(_HERE)
_BY_NUMBER = _ALL.where(_c.number.in_(bindparam("numbers", expanding=True)))
_BY_NAME = _ALL.where(_c.folded == bindparam("folded"), text(tables.NAMED))
_BY_OWNER = _ALL.where(_c.owner == bindparam("owner"), _c.state == "live", _c.side != "clock")
_LATELY_REMOVED = (
    _ALL.where(_c.number > bindparam("since"), _c.state == "removed", _c.folded == bindparam("folded"))
    .order_by(_c.number.desc())
    .limit(1)
)
_ROSTER = (
    select(_c.number, _c.name, _c.owner, _c.hidden, _c.chosen, _c.side, _c.status)
    .where(_HERE, _c.state == bindparam("state"))
    .order_by(_c.number.desc())
    .limit(bindparam("most"))
)
_CLOCKS = _ROSTER.where(_c.side == "clock")
_MAX_REMOVED = 1_000
"""Removed characters pile up for ever, so only the newest are found by name."""
_NO_LIMIT = 2**31 - 1
_OWNED = select(func.count()).where(_HERE, _c.owner == bindparam("owner"), _c.side != "clock")


def _game_text(definitions: Definitions, digest: str) -> str | None:
    version = definitions.get(GameVersion, digest)
    return version.text if version else None


class CampaignRecords:
    """Queries see the database as it was when the use case began, so ask before changing what they filter on."""

    def __init__(self, connection: Connection, changes: Changes, campaign: Campaign) -> None:
        self.campaign = campaign
        self.log = Log(connection, changes, campaign.id)
        self.definitions = Definitions(connection, campaign)
        self.editions = self.definitions.editions
        campaign.game_text = partial(_game_text, self.definitions)
        self._sheets: dict[str, StoredSheet] = {}
        self._expected: dict[str, rows.Row] = {}
        self.loaded: dict[int, Character] = {}
        self.stored: dict[int, Character] = {}
        """Each loaded character as the database has them, in the names of today's game file."""
        self.stored_campaign = copy(campaign)
        self._connection, self._changes = connection, changes

    @property
    def changed(self) -> bool:
        return self.campaign != self.stored_campaign or bool(self.definitions.changed)

    def character(self, number: int) -> Character | None:
        return self.loaded.get(number) or self.characters([number]).get(number)

    def characters(self, numbers: Iterable[int]) -> dict[int, Character]:
        numbers = list(numbers)
        if missing := [number for number in numbers if number not in self.loaded]:
            self._load(_BY_NUMBER, numbers=missing)
        return {number: self.loaded[number] for number in numbers if number in self.loaded}

    def expect(self, folded: str, row: rows.Row) -> None:
        """Note who has a name, from a row of `opening.read`, so that asking for them takes no further read."""
        self._expected[folded] = row

    def named(self, name: str) -> Character | None:
        """The live or retired character with exactly this name."""
        if row := self._expected.get(fold(name)):
            return None if row["named_number"] is None else self._character_in(row, "named_")
        found = self._load(_BY_NAME, folded=fold(name))
        return found[0] if found else None

    def removed(self, name: str) -> Character | None:
        """The newest removed character with exactly this name."""
        found = self._load(_LATELY_REMOVED, folded=fold(name), since=self.campaign.last_character - _MAX_REMOVED)
        return found[0] if found else None

    def played_by(self, member: int) -> list[Character]:
        """A member's live characters, with the use case's changes so far. Their active one is last."""
        self._load(_BY_OWNER, owner=member)
        theirs = (
            character
            for character in self.loaded.values()
            if character.played and character.owner == member and character.state == "live"
        )
        return sorted(theirs, key=lambda character: character.chosen)

    def roster(self, states: tuple[State, ...] = ("live",)) -> list[Listed]:
        """The characters, oldest first. It reads no sheet, so a status may be from an earlier edition of the game."""
        listed: list[Listed] = []
        for state in states:
            found = self._fetch(_ROSTER, state=state, most=_MAX_REMOVED if state == "removed" else _NO_LIMIT)
            listed += map(rows.listed_from, reversed(found))
        return listed

    def clocks(self) -> list[Listed]:
        """The live clocks, in the form that `roster` gives."""
        return list(map(rows.listed_from, reversed(self._fetch(_CLOCKS, state="live", most=_NO_LIMIT))))

    def ever_owned(self, member: int) -> int:
        """How many characters a member has here, retired and removed ones included."""
        return self._connection.scalar(_OWNED, {"campaign": self.campaign.id, "owner": member}) or 0

    def add(self, character: Character) -> Character:
        """Give a new character their number. They are made under today's rules."""
        self.campaign.last_character += 1
        character.number = self.campaign.last_character
        character.status = character.status.but(edition=self.campaign.setup.edition)
        self.loaded[character.number] = character
        return character

    def keep(self, character: Character) -> Character:
        """Track a character that was read from the database. A batch of foes shares one sheet, parsed once."""
        if isinstance(character.held, StoredSheet):
            character.held = self._sheets.setdefault(character.held.json, character.held)
            self.editions.catch_up(character)
        self.loaded[character.number], self.stored[character.number] = character, copy(character)
        return character

    def save(self) -> None:
        if self.changed:
            self._changes.put(tables.campaigns, rows.campaign_row(self.campaign, self.stored_campaign))
        self.definitions.save(self._changes)
        self._dump_new_sheets()
        # Hidden foes go first, as one of them may be giving up its name to another character.
        for character in sorted(self.loaded.values(), key=self._claims_a_name):
            if character != (stored := self.stored.get(character.number)):
                self._changes.put(tables.characters, rows.character_row(self.campaign.id, character, stored))

    def _dump_new_sheets(self) -> None:
        """Serialise each changed sheet once, however many foes share it."""
        changed = [character for character in self.loaded.values() if not isinstance(character.held, StoredSheet)]
        for sheet, characters in by_sheet(changed):
            dumped = StoredSheet(rows.checked(sheet), self.campaign)
            for character in characters:
                character.held = dumped

    def _claims_a_name(self, character: Character) -> bool:
        stored = self.stored.get(character.number)
        return not (stored and stored.hidden and stored.state in ("live", "retired"))

    def _load(self, query: driver.Query, **values: object) -> list[Character]:
        return list(map(self._character_in, self._fetch(query, **values)))

    def _fetch(self, query: driver.Query, **values: object) -> list[rows.Row]:
        return driver.select(self._connection, query, {"campaign": self.campaign.id, **values})

    def _character_in(self, row: rows.Row, prefix: str = "") -> Character:
        return self.loaded.get(row[f"{prefix}number"]) or self.keep(rows.character_from(row, self.campaign, prefix))
