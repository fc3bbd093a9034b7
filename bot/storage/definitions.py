"""A campaign's definitions. Reads see what the use case has changed so far, in the names of today's game file."""

from collections.abc import Iterator, Mapping
from typing import TypeVar, cast

from sqlalchemy import Connection, bindparam, delete, select

from bot.model.definition import Definition, Key
from bot.model.definitions.games import Edition
from bot.model.editions import Editions
from bot.model.records import Campaign
from bot.storage import driver, rows
from bot.storage.changes import Changes
from bot.storage.tables import definitions
from rules import limits
from rules.names import fold

D = TypeVar("D", bound=Definition)

_d = definitions.c
_OWNED = [_d[column] == bindparam(column) for column in ("campaign", "kind", "who", "member")]
_NAMES = select(_d.folded, _d.name).where(*_OWNED).order_by(_d.folded)
_ALL = select(_d.body).where(*_OWNED).order_by(_d.folded)
_ONE = select(_d.body).where(*_OWNED, _d.folded == bindparam("folded"))
_ALIKE = select(_d.body).where(*_OWNED[:2], _d.folded.in_(bindparam("names", expanding=True)))


class Definitions:
    """Where a method takes `who` or `member`, it looks among their definitions. Otherwise, among the campaign's."""

    def __init__(self, connection: Connection, campaign: Campaign) -> None:
        self._connection, self._campaign = connection, campaign.id
        self.editions = Editions(campaign, lambda name: self.get(Edition, name))
        self.changed: dict[Key, Definition | None] = {}
        """What this use case has put or removed. None means removed."""
        self._stored: dict[Key, Definition | None] = {}
        self._owned: dict[Key, dict[Key, Definition]] = {}

    def get(self, kind: type[D], name: str, *, who: int = 0, member: int = 0) -> D | None:
        """The definition with exactly this name."""
        return cast(D | None, self.current(Key(kind.KIND, who, member, fold(name))))

    def names(self, kind: type[Definition], *, who: int = 0, member: int = 0) -> list[str]:
        owned = Key(kind.KIND, who, member, "")
        found = {row["folded"]: row["name"] for row in driver.select(self._connection, _NAMES, self._values(owned))}
        changed = {key.folded: new and new.name for key, new in self.changed.items() if key[:-1] == owned[:-1]}
        return [name for name in {**found, **changed}.values() if name]

    def every(self, kind: type[D], *, who: int = 0, member: int = 0) -> list[D]:
        owned = Key(kind.KIND, who, member, "")
        if owned not in self._owned:
            self._owned[owned] = {definition.key: definition for definition in self._read(_ALL, self._values(owned))}
        changed = {key: new for key, new in self.changed.items() if key[:-1] == owned[:-1]}
        return [
            cast(D, self.editions.definition(definition))
            for definition in {**self._owned[owned], **changed}.values()
            if definition
        ]

    def of_anyone(self, kind: type[D], *names: str) -> list[D]:
        """The definitions with these names, whoever owns them, as they were when the use case began."""
        wanted = {"campaign": self._campaign, "kind": kind.KIND, "names": list(map(fold, names))}
        return [cast(D, self.editions.definition(definition)) for definition in self._read(_ALIKE, wanted)]

    def put(self, definition: Definition) -> None:
        """Add a definition, or replace the one of that name. Refuses if its owner has too many."""
        key = definition.key
        if self.current(key) is None:
            count = len(self.names(type(definition), who=key.who, member=key.member))
            limits.at_most(count + 1, definition.most, definition.counted_as)
        self.changed[key] = definition.but(edition=self.editions.current) if definition.patched else definition

    def rename(self, renamed: Mapping[Key, Definition]) -> None:
        """Replace the definitions under these keys with renamed ones. They may swap names."""
        self.changed |= dict.fromkeys(renamed) | {definition.key: definition for definition in renamed.values()}

    def remove(self, definition: Definition) -> None:
        self.changed[definition.key] = None

    def current(self, key: Key) -> Definition | None:
        return self.changed[key] if key in self.changed else self.stored(key)

    def stored(self, key: Key) -> Definition | None:
        """A definition as it was when the use case began."""
        if key not in self._stored:
            self._stored[key] = next(self._read(_ONE, self._values(key)), None)
        return (definition := self._stored[key]) and self.editions.definition(definition)

    def save(self, changes: Changes) -> None:
        for key, definition in self.changed.items():
            if definition:
                changes.put(definitions, rows.definition_row(self._campaign, definition))
            else:
                changes.then(delete(definitions).filter_by(**self._values(key)))

    def _read(self, query: driver.Query, values: rows.Row) -> Iterator[Definition]:
        return map(rows.definition_from, driver.select(self._connection, query, values))

    def _values(self, key: Key) -> rows.Row:
        return {"campaign": self._campaign, **key._asdict()}
