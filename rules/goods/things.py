"""The things that a game defines, and what they amount to for whoever holds them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules import limits, typed
from rules.abilities import Condition
from rules.abilities.thing import GEAR, Thing
from rules.effects import ActiveCondition, Status
from rules.goods import stacks
from rules.names import called, exact, fold, loose, same, under
from rules.scene import S
from rules.sheet import Item, Sheet

ARMS = ("weapon", "armour")
USUAL_KINDS = (GEAR, *ARMS)


@dataclass(eq=False)
class Things:
    """An index of a game's things. Only `listed` ones have rules, and the rest of a sheet's gear is only carried."""

    listed: Mapping[str, Thing] = field(default_factory=dict)
    """Every thing that has rules, weapons and armour included."""
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    abilities: Collection[str] = ()
    """The names of the abilities that can be learned, which leaves out items such as potions."""
    chosen: Sequence[str] = ()
    """The kinds that players choose, as a file lists them: "2 aspects"."""
    priced: Collection[str] = ()

    def __post_init__(self) -> None:
        """Set apart each thing that has its own kind's name. Its rules apply to picks in a player's own words."""
        self._patterns = {name: thing for name, thing in self.listed.items() if thing.kind and same(name, [thing.kind])}
        self.listed = {name: thing for name, thing in self.listed.items() if name not in self._patterns}

    @cached_property
    def _by_noun(self) -> dict[str, str]:
        return {stacks.noun(name): name for name in self.listed}

    @cached_property
    def _conditions(self) -> dict[str, Condition]:
        return {fold(name): condition for name, condition in self.conditions.items()}

    @cached_property
    def every(self) -> list[Thing]:
        """All that has rules, conditions included."""
        return [*self.listed.values(), *self._patterns.values(), *self.conditions.values()]

    @cached_property
    def numbers(self) -> list[str]:
        """The names of the author's own numbers."""
        return _distinct(name for thing in self.every for name in thing.numbers)

    @cached_property
    def listed_kinds(self) -> list[str]:
        return _distinct((*USUAL_KINDS, *(thing.kind for thing in self.every if thing.kind)))

    @cached_property
    def kinds(self) -> list[str]:
        """Every kind: those of listed things, and then those that players fill in their own words."""
        return _distinct((*self.listed_kinds, *self.picks(self.chosen)))

    @cached_property
    def has_bonuses(self) -> bool:
        return any(thing.bonuses for thing in (*self.listed.values(), *self._patterns.values()))

    @cached_property
    def added_to(self) -> frozenset[str]:
        """The folded names of the numbers that anything adds to."""
        return frozenset(fold(name) for thing in self.every for name in thing.adds)

    def picks(self, entries: Iterable[str]) -> dict[str, int]:
        """How many of each kind a list such as "background, 2 aspects" has."""
        found: Counter[str] = Counter()
        for count, name in map(typed.quantity, entries):
            known = called(name, (*self.listed_kinds, *found))
            found[known or (name if count == 1 else _singular(name))[: limits.NAME]] += count
        return found

    def named(self, name: str) -> str | None:
        """A listed thing as the game spells it, given in the singular or the plural."""
        if name in self.listed or not self.listed:
            return name if self.listed else None
        return self._by_noun.get(stacks.noun(name[: limits.NOTE]))

    def of(self, item: Item) -> Thing | None:
        """The rules of an item, or None if the game lists none."""
        if item.base is None and (item.chosen_as or item.homebrew):
            return under(item.chosen_as or "", self._patterns)
        name = item.base or item.name
        return self.listed.get(name) or self.listed.get(self.named(name) or "")

    def kind_of(self, item: Item) -> str:
        thing = self.of(item)
        kind = thing.kind if thing else item.chosen_as
        return exact(kind, self.kinds) or kind if kind else item.kind if item.kind in ARMS else GEAR

    def is_stuck(self, item: Item) -> bool:
        """True if its holder can't drop, sell or give it away.

        A file may say so. Otherwise what a player chose, such as a background, is stuck unless it is gear or
        has a price.
        """
        thing = self.of(item)
        if thing is None:
            return item.base is None and item.chosen_as is not None
        if thing.stuck is not None or not thing.kind or item.kind != "other":
            return bool(thing.stuck)
        return bool(item.chosen_as or exact(thing.kind, self.chosen_kinds)) and loose(item.name) not in self._priced

    @cached_property
    def _priced(self) -> frozenset[str]:
        return frozenset(map(loose, self.priced))

    @cached_property
    def chosen_kinds(self) -> list[str]:
        return [kind for kind in self.picks(self.chosen) if kind != GEAR]

    @cached_property
    def choosable(self) -> list[str]:
        """The kinds that can be given, for a player to choose a thing of. A kit's plain "armour" is none of these."""
        return [kind for kind in self.kinds if kind not in USUAL_KINDS or kind in self.chosen_kinds]

    def of_kind(self, sheet: Sheet, kind: str) -> list[Item]:
        """All that a sheet has of a kind. Gear is whatever can be put down."""
        if fold(kind) == GEAR:
            return [item for item in sheet.gear if not self.is_stuck(item)]
        return [item for item in sheet.gear if fold(kind) in (item.kind, fold(self.kind_of(item)))]

    def working(self, sheet: Sheet, having: Callable[[Thing], object]) -> Iterator[tuple[str, Thing, int]]:
        """The name, rules and count of each thing that benefits its holder.

        A weapon or armour must be in use. Several copies count as one, unless they are stuck.
        """
        counts: Counter[str] = Counter()
        things: dict[str, Thing] = {}
        for item in sheet.gear if self.listed or self._patterns else ():
            if (item.kind == "other" or item.place != "pack") and (thing := self.of(item)) and having(thing):
                things[name := self.named(item.base or item.name) or item.name] = thing
                counts[name] = counts[name] + item.count if self.is_stuck(item) else 1
        return ((name, things[name], count) for name, count in counts.items())

    def added(self, sheet: Sheet, status: Status | None, *names: str) -> int:
        """What things and conditions add to the number that goes by any of these names."""
        if not (wanted := self.added_to.intersection(map(fold, names))):
            return 0
        carried = self.working(sheet, lambda thing: thing.adds)
        held = [
            *((thing, count) for _, thing, count in carried),
            *((condition, 1) for condition in self.borne(status)),
        ]
        return sum(by * count for thing, count in held for name, by in thing.adds.items() if fold(name) in wanted)

    def granted(self, sheet: Sheet) -> set[str]:
        """The abilities that a sheet's things give."""
        givers = self.working(sheet, lambda thing: thing.gives)
        return {name for _, thing, _ in givers for name in self.abilities_of(thing)}

    def lent(self, status: Status) -> list[str]:
        """The abilities that these conditions give for as long as they last."""
        return [name for condition in self.borne(status) for name in self.abilities_of(condition)]

    def with_lent(self, sheet: S, status: Status) -> S:
        """The sheet as if it had learned the abilities that are `lent`."""
        lent = self.lent(status)
        return sheet.but(learned=(*sheet.learned, *lent)) if lent else sheet

    def gifts_of(self, thing: Thing) -> list[str]:
        """The parts of its `gives` that are things or coins."""
        return [part for part in thing.gives if not self.ability(part)]

    def abilities_of(self, thing: Thing) -> list[str]:
        return [name for part in thing.gives if (name := self.ability(part))]

    def ability(self, name: str) -> str | None:
        return name if name in self.abilities else self._abilities.get(loose(name))

    @cached_property
    def _abilities(self) -> dict[str, str]:
        return {loose(name): name for name in self.abilities}

    def number_of(self, item: Item | None, name: str) -> int:
        """One copy's number, as effects have left it."""
        if item is None:
            return 0
        return own_number(self.of(item), name) + sum(by for changed, by in item.changed if fold(changed) == fold(name))

    def copies(self, sheet: Sheet, name: str) -> list[Item]:
        """What a sheet has of one thing. The copy that a formula means comes first: one in use, or else a worn one."""
        noun = stacks.noun(name[: limits.NOTE])
        found = [item for item in sheet.gear if stacks.noun(item.name) == noun]
        return sorted(found, key=lambda item: (item.place == "pack", not item.changed))

    def matching(self, sheet: Sheet, name: str) -> list[Item]:
        """What a sheet has of a thing, or else of a kind."""
        is_kind = name in self.kinds and name not in self.listed
        return self.of_kind(sheet, name) if is_kind else self.copies(sheet, name)

    def stuck(self, sheet: Sheet) -> tuple[Item, ...]:
        return tuple(filter(self.is_stuck, sheet.gear))

    def told(self, thing: Thing, item: Item | None = None) -> str:
        """A thing's numbers, benefits and text, in words. With `item`, the numbers are that copy's."""
        parts = []
        for name, listed in thing.numbers.items():
            now = self.number_of(item, name) if item else listed
            counted = f"{name} {now}".replace("-", "−") + (f"/{listed}" if now < listed else "")
            parts.append(name if name in thing.flags and now == listed else counted)
        return ". ".join(filter(None, [", ".join([*parts, *thing.benefits]), thing.text]))

    def condition(self, name: str) -> Condition | None:
        return self._conditions.get(fold(name))

    def as_listed(self, borne: ActiveCondition) -> ActiveCondition:
        """A condition from another game, or another version of this one, adding to maximum HP what it does here."""
        listed = self.condition(borne.name)
        return borne.but(max_hp=listed.max_hp if listed else 0)

    def borne(self, status: Status | None) -> list[Condition]:
        """The rules of each of a character's conditions that the game lists."""
        names = (fold(condition.name) for condition in (status.conditions if status else ()))
        return [self._conditions[name] for name in names if name in self._conditions]


def blank(kind: str, count: int = 1) -> Item:
    """An item that stands for a choice not yet made, so that it is given, taken and undone as any other is."""
    return Item(name=kind, kind="other", chosen_as=kind, count=count)


def is_blank(item: Item) -> bool:
    return item.base is None and item.name == item.chosen_as


def _singular(kind: str) -> str:
    """For "2 abilities" and "2 classes" as well as "2 aspects"."""
    return re.sub("ies$", "y", kind) if kind.endswith("ies") else re.sub("(?<=ss|ch|sh)es$|s$", "", kind)


def own_number(thing: Thing | None, name: str) -> int:
    return thing.numbers.get(exact(name, thing.numbers) or "", 0) if thing else 0


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return list(first.values())
