"""The numbers of a shared sheet. All that changes on one is a counter, so it works alike in every system."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from rules import clocks, limits
from rules.abilities.sheet_kind import PLAIN_CLOCK, SheetKind
from rules.effects.status import Counter, Status
from rules.errors import Refusal
from rules.names import same, under
from rules.notation import Expression
from rules.rolls.figures import Figures
from rules.rolls.formula import Formula
from rules.rolls.language import Language
from rules.sheet import Item, Sheet

CLOCK = "clock"
"""The `Sheet.kind` of a clock that has no other."""
AIM_AT_ONE = " Name a clock or a shared sheet that has, with the target option."
_FRESH = Status.new(1)


def kind_of(kinds: Mapping[str, SheetKind], sheet: Sheet) -> SheetKind | None:
    return under(sheet.kind, kinds) if sheet.kind else None


class Numbers:
    """Of one sheet, as they stand."""

    def __init__(self, kind: SheetKind, status: Status = _FRESH) -> None:
        self.kind, self._status = kind, status
        self._known: dict[str, int] = {}

    def __getitem__(self, name: str) -> int:
        if name not in self._known:
            self._known[name] = self._work_out(name)
        return self._known[name]

    def _work_out(self, name: str) -> int:
        if name in self.kind.values:
            return self._value(self.kind.values[name])
        if name in self.kind.changeable:
            return self.standing(name).value
        bounded = name.removeprefix("max ")
        rule = self.kind.counters.get(bounded)
        return max(0, self._value(rule.most)) if rule and rule.most else self.standing(bounded).most or 0

    def _value(self, text: str) -> int:
        formula = formula_of(self.kind.numbers, text)
        value = formula.expression.value({name: self[name] for name in formula.names})
        return limits.within(value, -limits.COUNT, limits.COUNT, f"The value of {text}")

    def counter(self, name: str) -> Counter | None:
        """A stat or a counter, at its start. None for Progress, since a clock's size can be changed in play."""
        kind = self.kind
        if name in kind.stats:
            start = dict(zip(kind.stats, kind.start, strict=False)).get(name, kind.start[0] if kind.start else 0)
            return Counter(value=start, least=-limits.SCORE, rests=False, free=True)
        if (rule := kind.counters.get(name)) is None:
            return None
        most, least = self[f"max {name}"] if rule.most else None, self._value(rule.least) if rule.least else 0
        counter = Counter(most=most, least=least if most is None else min(least, most), rests=False, free=rule.free)
        return counter.at(self._value(rule.start) if rule.start else most or 0)

    def standing(self, name: str) -> Counter:
        stored = self._status.counters.get(name)
        return counter.resumed(stored) if (counter := self.counter(name)) else stored or Counter(most=self.kind.clock)

    def workable(self) -> dict[str, int]:
        """Each number that can be worked out."""
        found = {}
        for name in self.kind.numbers:
            try:
                found[name] = self[name]
            except Refusal:
                continue
        return found

    def counters(self) -> dict[str, Counter]:
        """Its stats and counters, at their start, but for any that can't be worked out."""
        return {name: counter for name in self.workable() if (counter := self.counter(name))}


@lru_cache(maxsize=512)
def formula_of(names: tuple[str, ...], text: str) -> Formula:
    return Language(names).formula(text)


def common(name: str, kind: SheetKind, status: Status = _FRESH) -> dict[str, int]:
    """The numbers of the one sheet of a kind, as any formula names them: Crew.Heat."""
    return {f"{name}.{number}": value for number, value in Numbers(kind, status).workable().items()}


def common_names(kinds: Mapping[str, SheetKind]) -> list[str]:
    return [f"{name}.{number}" for name, kind in kinds.items() if kind.one for number in kind.numbers]


def read_common(kinds: Mapping[str, SheetKind], numbers: Mapping[str, int], name: str) -> int:
    """Where there is no campaign to have the sheet, as in a table of odds, it counts as new."""
    if name in numbers:
        return numbers[name]
    sheet, _, number = name.partition(".")
    return Numbers(kinds[sheet])[number]


def seen(kinds: Mapping[str, SheetKind], figures: Figures) -> Figures:
    """With the numbers of its kind, if it is a shared sheet that has any."""
    sheet = figures.party.sheet
    kind = kind_of(kinds, sheet) or (PLAIN_CLOCK if sheet.kind == CLOCK else None)
    if kind and not kind.clock and clocks.PROGRESS in figures.party.status.counters:
        kind = kind if same(clocks.PROGRESS, kind.numbers) else kind.but(clock=1)  # It was started with a size.
    return SheetFigures(kind, figures) if kind and not isinstance(figures, SheetFigures) else figures


class SheetFigures(Figures):
    """Beneath its kind a shared sheet is an average character, so that a ship can take the game's own attack."""

    def __init__(self, kind: SheetKind, beneath: Figures) -> None:
        self.party, self.kind, self._beneath = beneath.party, kind, beneath
        self.things = beneath.things
        self._numbers = Numbers(kind, beneath.party.status)

    @property
    def names(self) -> Collection[str]:
        return {*self.kind.numbers, *self._beneath.names}

    def __getitem__(self, name: str) -> int:
        return self._numbers[name] if name in self.kind.numbers else self._beneath[name]

    def counter(self, name: str) -> Counter | None:
        return self._numbers.counter(name) if name in self.kind.numbers else self._beneath.counter(name)

    def is_private(self, name: str) -> bool:
        return False

    def meaning(self, name: str, weapon: Item | None = None) -> tuple[int | Expression, str]:
        return (self[name], name) if name in self.kind.numbers else self._beneath.meaning(name, weapon)
