"""A campaign's entries, and each character's part in them. Every query here walks an index from one end."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from sqlalchemy import Connection, and_, bindparam, func, or_, select, text, true

from bot.model.entries import Entry, Part
from bot.storage import driver, rows, tables
from bot.storage.changes import Changes

_e, _p = tables.entries.c, tables.parts.c
_ENTRIES = select(_e.body, _e.action).where(_e.campaign == bindparam("campaign"))
_BY_NUMBER = _ENTRIES.where(_e.number.in_(bindparam("numbers", expanding=True)))
_AMENDMENTS = _ENTRIES.where(_e.parent == bindparam("parent"))
_BY_TICK = (
    _ENTRIES.where(_e.tick > bindparam("floor"), _e.tick < bindparam("ceiling"))
    .order_by(_e.tick.desc())
    .limit(bindparam("count"))
)
_FIRST_AFTER = (
    select(_e.number)
    .where(_e.campaign == bindparam("campaign"), _e.tick > bindparam("floor"))
    .order_by(_e.tick)
    .limit(1)
)
_PARTS = (
    select(tables.parts)
    .where(_p.campaign == bindparam("campaign"), _p.entry >= bindparam("since"))
    .where(_p.who.in_(bindparam("cast", expanding=True)))
    .order_by(_p.who, _p.entry)
)
_SIZE_OF_PARTS = _PARTS.with_only_columns(func.sum(func.length(_p.prior) + func.length(_p.effects))).order_by(None)
_PARTS_IN = select(tables.parts).where(
    _p.campaign == bindparam("campaign"),
    _p.who.in_(bindparam("cast", expanding=True)),
    _p.entry.in_(bindparam("numbers", expanding=True)),
)
_NEAR = 80
"""How far back, in entries, to look for the newest of something that has no index of its own."""
_NEARBY = _ENTRIES.where(_e.number > bindparam("since"), _e.tick.is_(None)).order_by(_e.number.desc())
_AMENDMENTS_SINCE = _NEARBY.where(_e.parent.is_not(None))
_ASIDES_SINCE = _NEARBY.where(_e.parent.is_(None), _e.member == bindparam("member"))
_DROPPED_AT_ONCE = 200
_BEYOND = 2**31 - 1
_LATEST = _ENTRIES.order_by(_e.number.desc()).limit(bindparam("count"))
_AUDIENCES = {
    "everyone": _e.secret.is_(None),
    "gm": and_(text("logged"), or_(_e.secret.is_(None), _e.secret != "me", _e.holder == bindparam("gm"))),
    "unfiltered": true(),
}


@cache
def _page(audience: str, *, newer: bool, of_character: bool, by_member: bool) -> driver.Query:
    query, number = _ENTRIES.where(_AUDIENCES[audience]), _e.number
    if of_character:
        query = query.join(tables.parts, and_(_p.campaign == _e.campaign, _p.entry == _e.number))
        query, number = query.where(_p.campaign == bindparam("campaign"), _p.who == bindparam("who")), _p.entry
    if by_member:
        query = query.where(_e.member == bindparam("member"))
    query = query.where(number > bindparam("cursor") if newer else number < bindparam("cursor"))
    return query.order_by(number if newer else number.desc()).limit(bindparam("count"))


class Log:
    def __init__(self, connection: Connection, changes: Changes, campaign: int) -> None:
        self._connection, self._changes, self._campaign = connection, changes, campaign
        self._written: dict[int, Entry] = {}
        self._written_parts: dict[tuple[int, int], Part] = {}
        self._stored_parts: dict[tuple[int, int], Part] = {}
        """A cache of the parts that have been read. A re-roll asks for the same ones three times."""
        self._stored: dict[tuple[str, str | None], Entry] = {}
        """A cache of parsed entries, by their text. An undo reaches the same ones by several queries."""

    def put(self, entry: Entry) -> Entry:
        """Store a new entry, or a new state of an old one."""
        self._written[entry.number] = entry
        self._changes.put(tables.entries, rows.entry_row(self._campaign, entry))
        return entry

    def put_part(self, part: Part) -> None:
        self._written_parts[part.entry, part.who] = part
        self._changes.put(tables.parts, rows.part_row(self._campaign, part))

    def drop_replays(self, floor: int) -> None:
        """Drop the replay data of entries at or below a tick, which nothing can amend or undo again.

        Their facts keep the dice and the wording. A backlog from an earlier format goes a little at each call.
        """
        first_open = _FIRST_AFTER.params(campaign=self._campaign, floor=floor).scalar_subquery()
        closed = (_e.campaign == self._campaign, _e.action.is_not(None), _e.number < first_open)
        if self._connection.dialect.name == "sqlite":
            # A row that shrank in place would leave room that SQLite never fills, so it is written afresh.
            kept = [column for column in _e if column is not _e.action]
            stale = select(*kept).where(*closed).order_by(_e.number).limit(_DROPPED_AT_ONCE)
            self._changes.then(tables.entries.insert().prefix_with("OR REPLACE").from_select(kept, stale))
        else:
            numbers = select(_e.number).where(*closed).order_by(_e.number).limit(_DROPPED_AT_ONCE)
            self._changes.then(tables.entries.update().where(closed[0], _e.number.in_(numbers)).values(action=None))

    def entry(self, number: int) -> Entry | None:
        return self.entries([number]).get(number)

    def entries(self, numbers: Collection[int]) -> dict[int, Entry]:
        found = {number: self._written[number] for number in numbers if number in self._written}
        if missing := [number for number in numbers if number not in found and 0 < number < _BEYOND]:
            found |= {entry.number: entry for entry in self._read(_BY_NUMBER, numbers=missing)}
        return found

    def amendments(self, number: int) -> list[Entry]:
        """The re-rolls and blocks of an entry, oldest first."""
        return sorted(self._read(_AMENDMENTS, parent=number), key=lambda entry: entry.number)

    def latest_amendments(self, last_entry: int) -> Iterator[Entry]:
        """The recent re-rolls and blocks of any entry, newest first."""
        return map(self._parse, self._fetch(_AMENDMENTS_SINCE, since=max(0, last_entry - _NEAR)))

    def latest_asides(self, member: int, last_entry: int, after: int = 0) -> Iterator[Entry]:
        """A member's entries that neither count toward closing older rolls nor amend one, newest first."""
        return map(self._parse, self._fetch(_ASIDES_SINCE, member=member, since=max(after, last_entry - _NEAR)))

    def latest(self, count: int) -> list[Entry]:
        return self._read(_LATEST, count=count)

    def newest(self, count: int) -> Iterator[Entry]:
        """Like `latest`, but it parses only as far as it is asked."""
        return map(self._parse, self._fetch(_LATEST, count=count))

    def after_tick(self, floor: int) -> Iterator[Entry]:
        """Entries that count toward closing rolls, newest first, down to a tick. Reads only as far as it is asked."""
        ceiling, count = _BEYOND, 25  # Enough for a full list of suggestions.
        while found := self._fetch(_BY_TICK, floor=floor, ceiling=ceiling, count=count):
            yield from map(self._parse, found)  # Parsing a row costs far more than fetching it.
            if len(found) < count:
                return
            ceiling, count = self._parse(found[-1]).tick, count * 4

    def first_after_tick(self, floor: int) -> int:
        """The number of the oldest entry that `after_tick` would give, or else one beyond any entry."""
        return self._connection.scalar(_FIRST_AFTER, {"campaign": self._campaign, "floor": floor}) or _BEYOND

    def of_character(self, who: int, floor: int) -> Iterator[Entry]:
        """Entries that a character was in, newest first, down to a tick. Reads only as far as it is asked."""
        query, cursor, count = _page("unfiltered", newer=False, of_character=True, by_member=False), _BEYOND, 3
        while found := self._read(query, who=who, cursor=cursor, count=count):
            yield from (entry for entry in found if entry.tick > floor)
            if len(found) < count or found[-1].tick <= floor:
                return
            cursor, count = found[-1].number, count * 4

    def page(self, cursor: int, count: int, *, newer: bool, who: int = 0, gm: int = 0, member: int = 0) -> list[Entry]:
        """Entries beyond `cursor`, nearest first; a cursor of 0 is the newest end.

        They are the public ones, of character `who` if given. With `gm`, they are the GM's log as that GM may see it.
        """
        query = _page("gm" if gm else "everyone", newer=newer, of_character=bool(who), by_member=bool(member))
        return self._read(query, cursor=cursor or _BEYOND, count=count, who=who, gm=gm, member=member)

    def parts(self, cast: Collection[int], since: int) -> list[Part]:
        """These characters' parts in an entry and all later ones, by character and then in order."""
        return list(map(self._stored_part, self._fetch(_PARTS, cast=list(cast), since=since)))

    def size_of_parts(self, cast: Collection[int], since: int) -> int:
        """How many characters of text `parts` would have to read."""
        values = {"campaign": self._campaign, "cast": list(cast), "since": since}
        return self._connection.scalar(_SIZE_OF_PARTS, values) or 0

    def parts_in(self, casts: Mapping[int, Collection[int]]) -> dict[int, list[Part]]:
        """By entry, the parts of the characters given for it, with the use case's changes so far."""
        wanted = [(number, who) for number, cast in casts.items() for who in cast]
        known = self._stored_parts | self._written_parts
        if missing := [key for key in wanted if key not in known]:
            numbers, cast = (list(set(column)) for column in zip(*missing, strict=True))
            found = map(self._stored_part, self._fetch(_PARTS_IN, cast=cast, numbers=numbers))
            known = {(part.entry, part.who): part for part in found} | known
        parts = defaultdict(list)
        for number, who in filter(known.__contains__, wanted):
            parts[number].append(known[number, who])
        return parts

    def _stored_part(self, row: rows.Row) -> Part:
        if (key := (row["entry"], row["who"])) not in self._stored_parts:
            self._stored_parts[key] = rows.part_from(row)
        return self._stored_parts[key]

    def _read(self, query: driver.Query, **values: object) -> list[Entry]:
        return list(map(self._parse, self._fetch(query, **values)))

    def _fetch(self, query: driver.Query, **values: object) -> list[rows.Row]:
        return driver.select(self._connection, query, {"campaign": self._campaign, **values})

    def _parse(self, row: rows.Row) -> Entry:
        if (entry := self._stored.get(key := (row["body"], row["action"]))) is None:
            entry = self._stored[key] = rows.entry_from(row)
        return self._written.get(entry.number, entry)
