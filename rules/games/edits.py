"""An edit to a game file: which names go on, and what becomes of the characters who play it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

from rules.effects import Status
from rules.errors import Refusal
from rules.games import guessing, holdings
from rules.games.game import Game
from rules.games.loading import load
from rules.games.model import GameFile
from rules.games.naming import KINDS, Names, Naming
from rules.games.renaming import Renaming
from rules.games.sheet import GameSheet
from rules.names import fold
from rules.notation.terms import printed
from rules.rolls import shared
from rules.sheet import Sheet
from rules.text import listed

_LEVELS = re.compile(r"^levels *:[ \t]*(?:#.*)?\n(?=(?:[ \t]*(?:#.*)?\n)*([ \t]+)\S)", re.IGNORECASE | re.MULTILINE)


class Pair(NamedTuple):
    """An old name and a new one, which may be the same thing renamed."""

    kind: str
    old: str
    new: str


class Fate(NamedTuple):
    """What an edit does to one character, each part in a few words."""

    losses: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Edit:
    """From one version of a game to another, each with its naming. An undo is an edit too."""

    old: Names
    new: Names
    before: Naming
    after: Naming
    ones: Mapping[str, Status] = field(default_factory=dict)
    """By kind, how the shared sheets that a formula can read stand before the edit."""

    @classmethod
    def proposed(cls, old: Game, new: Game, naming: Naming, answers: Sequence[tuple[Pair, bool]] = ()) -> Self:
        """Renames are guessed, except where `answers` say whether a pair is one. A later answer overrides."""
        was, now = Names(old), Names(new)
        successors = {kind: guessing.successors(was.listed[kind], now.listed[kind]) for kind in KINDS}
        for (kind, elder, heir), renamed in answers:
            names = successors.get(kind, {})
            if kind not in KINDS or elder not in was.listed[kind] or heir not in now.listed[kind]:
                continue
            if renamed and not (now.find(kind, elder) or was.find(kind, heir)):
                successors[kind] = {name: other for name, other in names.items() if other != heir} | {elder: heir}
            elif names.get(elder) == heir and fold(elder) != fold(heir):
                del names[elder]
        heir = successors["counter"].get(old.experience, old.experience)
        if new.file.levels and heir != new.experience == old.experience:
            try:
                now = Names(_levelling_by(new, heir))
            except Refusal:  # Progress toward a level matters more than the name that it is kept under.
                del successors["counter"][old.experience]
        return cls(was, now, naming, naming.after(was, now, successors))

    @cached_property
    def renaming(self) -> Renaming:
        return Renaming(self.before, self.after, self.new)

    @cached_property
    def successors(self) -> dict[str, dict[str, str]]:
        """By kind, the new name of each old one that goes on."""
        heirs = {kind: {name: self.renaming.successor(kind, name) for name in self.old.listed[kind]} for kind in KINDS}
        return {
            kind: {name: heir for name, heir in names.items() if heir in self.new.listed[kind]}
            for kind, names in heirs.items()
        }

    @cached_property
    def renames(self) -> list[Pair]:
        pairs = (Pair(kind, *pair) for kind, names in self.successors.items() for pair in names.items())
        return [pair for pair in pairs if fold(pair.old) != fold(pair.new)]

    @property
    def other_pairs(self) -> Iterator[Pair]:
        """Each name that is gone, with each of its kind that is new or guessed to be another's."""
        for kind in KINDS:
            come = [name for name in self.new.listed[kind] if not self.old.find(kind, name)]
            yield from (Pair(kind, *pair) for pair in product(self._gone(kind), come))

    @property
    def can_lose(self) -> bool:
        """False only if nobody could lose anything by it."""
        return any(map(self._gone, KINDS)) or _differs(self.old.game.file, self.new.game.file, "abilities")

    def _gone(self, kind: str) -> list[str]:
        return [name for name in self.old.listed[kind] if name not in self.successors[kind]]

    def summary(self) -> list[str]:
        """What is different in the game itself."""
        old, new = self.old.game, self.new.game
        keys = [key for key in GameFile.model_fields if _differs(old.file, new.file, key)]
        lines = [f"Changed: {listed(keys, 'and')}." if keys else "Only notes and layout have changed."]
        for kind, names in self.successors.items():
            lines += [f"The {kind} {was} becomes {now}." for was, now in names.items() if was != now]
            lines += [f"The {kind} {name} is gone." for name in self._gone(kind)]
            lines += [f"New {kind}: {name}." for name in self.new.listed[kind] if name not in names.values()]
        if old.experience != new.experience:
            lines.append(f"Levels are earned with {new.experience}.")
        return lines

    def shifted_scores(self) -> list[str]:
        """The ready foes, and the start, whose scores change although their line in the file does not."""
        old, new = self.old.game, self.new.game
        compared = {"A new character": (old.start, new.start)} if old.file.start == new.file.start else {}
        for name, foe in old.file.foes.items():
            if name in new.file.foes and foe.stats == new.file.foes[name].stats:
                compared[name] = _foe_scores(old, foe.stats), _foe_scores(new, foe.stats)
        lines = []
        for who, (before, after) in compared.items():
            pairs = ((now, before[was], after[now]) for was, now in self.successors["stat"].items())
            if shifts := [f"{name} {printed(had)} → {printed(has)}" for name, had, has in pairs if had != has]:
                lines.append(f"{who}: {', '.join(shifts)}")
        return lines

    def carry(self, sheet: GameSheet, status: Status) -> tuple[GameSheet, Status]:
        carried = self.renaming.sheet(sheet)
        return carried, self.renaming.on(sheet).status(status, self.new.game.carried_hp(carried, status))

    @cached_property
    def _common_before(self) -> dict[str, int]:
        return _common(self.old.game, self.ones)

    @cached_property
    def _common_after(self) -> dict[str, int]:
        carried = {
            self.renaming.successor("sheet", kind): self.renaming.on(Sheet(kind=kind)).status(status, status.max_hp)
            for kind, status in self.ones.items()
        }
        return _common(self.new.game, carried)

    def fate(self, sheet: GameSheet, status: Status) -> Fate:
        """What the edit does to a character as they are under the old version. It works out both sheets in full."""
        carried = self.carry(sheet, status)
        if (flaw := self.new.game.flaw_in(carried[0])) and not self.old.game.flaw_in(sheet):
            scores = ", ".join(f"{name} {printed(score)}" for name, score in carried[0].scores.items())
            raise Refusal(f"A character has {scores}, so nothing was changed. {flaw}")
        after = {(held.kind, held.name): held for held in holdings.of(self.new, *carried, self._common_after)}
        losses, changes = [], []
        for held in holdings.of(self.old, sheet, status, self._common_before):
            heir = self.renaming.successor(held.kind, held.name) if held.kind else held.name
            if (kept := after.pop((held.kind, heir), None)) is None:
                if held.own:
                    save = f" (except {held.fixed}, until it ends)" if held.fixed else ""
                    losses.append(f"the rules of {held}{save}" if held.stays else str(held))
                else:
                    changes.append(f"no longer has {held}")
            elif kept.amount != held.amount:
                changes.append(f"{kept.name} {held.amount or 'at will'} → {kept.amount or 'at will'}")
        changes += [f"gains the rules of {held}" if held.stays else f"gains {held}" for held in after.values()]
        changes += [f"{was} is called {now}" for was, now in holdings.respelled(self.renaming, self.old, sheet, status)]
        return Fate(tuple(losses), tuple(changes))


def _common(game: Game, ones: Mapping[str, Status]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for name, kind in game.file.sheets.items():
        numbers |= shared.common(name, kind, ones[name]) if name in ones else {}
    return numbers


def _levelling_by(game: Game, counter: str) -> Game:
    """The game with a line added under `levels`, so that a renamed counter still earns them."""
    plain = counter if counter.replace(" ", "").isalnum() else "'{}'".format(counter.replace("'", "''"))
    amended = load(_LEVELS.sub(lambda found: f"{found[0]}{found[1]}counter: {plain}\n", game.text, count=1))
    if amended.experience != counter:
        raise Refusal("The file's levels are not written as a section.")
    return amended


def _foe_scores(game: Game, stats: str | None) -> dict[str, int]:
    try:
        return game.typed_scores(stats, game.start) if stats else game.start
    except Refusal:  # A stored game may be older than one of today's checks.
        return game.start


def _differs(old: GameFile, new: GameFile, key: str) -> bool:
    """As JSON, since the order of results and of rolls matters."""
    return old.model_dump_json(include={key}) != new.model_dump_json(include={key})
