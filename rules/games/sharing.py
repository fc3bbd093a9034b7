"""Shared sheets and random tables. Their keys are in `rules.definitions`, since any game can be given them."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rules.abilities import Condition
from rules.abilities.sheet_kind import SheetKind
from rules.games import thing_checks
from rules.games.feature import Feature, GameFigures, Told
from rules.keys.mistakes import Path
from rules.rolls import shared, shared_checks
from rules.rolls.checking import Checking
from rules.tables import RollTable
from rules.text import counted, listed


class Sharing(Feature):
    @property
    def random_tables(self) -> Mapping[str, RollTable]:  # type: ignore[override]
        return self.definitions.random_tables

    @cached_property
    def _common(self) -> dict[str, None]:
        return dict.fromkeys(shared.common_names(self.file.sheets))

    def number_names(self) -> Iterator[str]:
        yield from (*super().number_names(), *self._common)

    def changing_names(self) -> Iterator[str]:
        yield from (*super().changing_names(), *self._common)

    def work_out(self, figures: GameFigures, name: str) -> int:
        # A fresh character has fresh shared sheets. One in play has no such number without their campaign.
        if name in self._common and (figures.common is not None or figures.status is None):
            return shared.read_common(self.file.sheets, figures.common or {}, name)
        return super().work_out(figures, name)

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        shared_checks.check_kinds(checking, self.file.sheets)
        shared_checks.check_tables(checking, self.file.tables)

    def check_play(self, checking: Checking) -> None:
        """These are worked out from one sheet, with no campaign at hand."""
        super().check_play(checking)
        alone: list[tuple[Path, str | None]] = [
            (entry.path, entry.text) for entry in self.sheet_formulas() if entry.path in (("down",), ("dead",))
        ]
        things = thing_checks.every_one(self.file)
        alone += [((*path, "needs"), thing.needs) for path, thing in things if not isinstance(thing, Condition)]
        common, bounds = self._following(self._common), [e for e in self.sheet_formulas() if e.shares]
        while bounded := {str(entry.path[1]) for entry in bounds if entry.number in common} - common:
            common = self._following(common | bounded)
        for path, text in alone:
            if text and (read := sorted(self.language.formula(text).names & common)):
                checking.fault(path, f"This can't use {read[0]}, which follows from a shared sheet. An event can.")

    def told(self) -> Iterator[Told]:
        yield from super().told()
        yield "Shared sheets", (_told(name, kind) for name, kind in self.file.sheets.items())
        tables = self.random_tables.items()
        sizes = (f"{name}: {counted(len(table.rows), 'result')}, on {table.expression}." for name, table in tables)
        yield "Tables", [*sizes, "`/roll` with its name rolls on one." if tables else ""]


def _told(name: str, kind: SheetKind) -> str:
    numbers = [*kind.stats, *kind.counters, *([f"{kind.hp} HP"] if kind.hp else [])]
    if kind.one:
        making = "The campaign has one, which `/sheet` shows."
    else:
        making = f"{'`/clock`' if kind.clock else '`/gm npc`'} with like:{name} makes one."
    parts = [
        f"{name}:",
        kind.text,
        f"It is a clock of {counted(kind.clock, 'segment')}." if kind.clock else "",
        f"It has {listed(numbers, 'and')}." if numbers else "",
        making,
    ]
    return " ".join(filter(None, parts))
