"""`extends` on a game that is written in Python: the file's definitions, laid over that game's.

A file that extends another file needs none of this. `validating` merges their keys, and it is an ordinary `Game`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from rules import limits, typed
from rules.abilities import Ability
from rules.abilities.event import Event
from rules.definitions import Definitions, Overlay
from rules.dice import Tray
from rules.effects import Status
from rules.games.feature import Told
from rules.games.game import Game, merged
from rules.games.model import GameFile
from rules.games.sheet import GameSheet
from rules.goods.gear import Armoury
from rules.names import exact
from rules.plans import Plan
from rules.play import builds, formulas
from rules.rolls import words
from rules.rolls.language import Language
from rules.rulebook import Topic
from rules.ruleset import Built, Request, Ruleset
from rules.scene import Intent, Party, Scene
from rules.sheet import House, Item, Sheet

_OF_A_WHOLE_GAME = ("Characters", "Checks", "Contests", "Attacks", "Health", "Gear", "Advancement", "Tokens")
"""The topics of `/rules` that would tell only of the keys that stand in for the game's."""


def blank(system: Ruleset[Any]) -> str:
    """The file of a campaign that has added nothing to its game."""
    return f"# Add abilities, things, conditions, foes, sheets and tables under this line.\nextends: {system.key}\n"


class Addition(Game):
    """The file alone, whose names are compared and renamed as any game's are. `ruleset` is what is played."""

    system: Ruleset[Any]

    def __init__(self, text: str, file: GameFile, system: Ruleset[Any]) -> None:
        super().__init__(text, file, system.version)
        self.system = system
        self.shows_hp = system.shows_hp
        self.definitions = Definitions(file, Overlay(system).conditions)
        if text == blank(system):  # It changes no roll, so those from before there was a file stay open.
            self.version = system.version

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[object, ...]]:
        return Addition, (self.text, self.file, self.system)

    @cached_property
    def ruleset(self) -> "Extended":
        extended: Extended = _with_mixin(Extended, self.system)
        extended.lay_over(self)
        return extended

    @cached_property
    def average(self) -> Party[Any]:
        """A plain character, whose numbers are those that formulas can name."""
        sheet = builds.sample_foe(self.system, House())
        return Party(id=1, name="A new character", sheet=sheet, status=Status.new(self.system.hp(sheet, House())))

    @cached_property
    def language(self) -> Language:  # type: ignore[override]
        return formulas.language(self.ruleset, self.average, House(), typed=False)

    def read_sheet(self, stored: str) -> GameSheet:
        return self.as_game_sheet(self.system.sheet_type.model_validate_json(stored))

    def carried_hp(self, sheet: GameSheet, status: Status) -> int:
        return status.max_hp

    def told(self) -> Iterator[Told]:
        armoury, things = self.ruleset.armoury, self.file.things
        yield from (topic for topic in super().told() if topic[0] not in _OF_A_WHOLE_GAME)
        gear = (name for name, thing in things.items() if not thing.kind)
        yield "Gear", (f"{name}: {armoury.things.told(things[name]).removesuffix('.') or 'a thing'}." for name in gear)


class Extended(Ruleset[Any]):
    """Mixed into a copy of a system, so that the system's own methods find what was added."""

    addition: Addition

    def lay_over(self, addition: Addition) -> None:
        system, file = addition.system, addition.file
        self.addition, self.text, self.file = addition, addition.text, file
        self.title, self.version = file.name, addition.version
        self._overlay = overlay = Overlay(system, addition.definitions)
        self.abilities, self.conditions, self.foes = overlay.abilities, overlay.conditions, overlay.foes
        self.sheet_kinds = {**system.sheet_kinds, **file.sheets}
        self.random_tables = {**system.random_tables, **addition.random_tables}
        self.armoury = armoury = _with_mixin(_ExtendedArmoury, system.armoury)
        armoury.lay_over(system.armoury, addition)

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return getattr, (self.addition, "ruleset")

    @property
    def events(self) -> Mapping[str, Event]:  # type: ignore[override]
        return self.addition.events

    @property
    def events_are_linked(self) -> bool:  # type: ignore[override]
        return self.addition.events_are_linked

    def known(self, sheet: Sheet) -> Sequence[Ability]:
        learned = (*sheet.learned, *self.armoury.things.granted(sheet))
        return list(self._overlay.known(super().known(sheet), learned).values())

    def hp(self, sheet: Sheet, house: House) -> int:
        added = 0 if sheet.fixed_hp else self.armoury.things.added(sheet, None, words.MAX_HP)
        return max(1, min(limits.HP, super().hp(sheet, house) + added))

    def create(self, request: Request, tray: Tray) -> Built[Any]:
        """The system knows only its own gear, so what the file adds comes afterwards."""
        armoury, options = self.armoury, dict(request.options)
        parts = armoury.parts(options["gear"]) if options.get("gear") else []
        added = [part for part in parts if armoury.things.named(typed.quantity(part)[1])]
        if added:
            options["gear"] = ", ".join(part for part in parts if part not in added) or "none"
        built: Built[Any] = super().create(replace(request, options=options), tray)  # type: ignore[safe-super]
        if not added:
            return built
        items = armoury.issued(added)
        if request.foe:
            return replace(built, sheet=armoury.endowed(built.sheet, items))
        return replace(built, sheet=armoury.buy_all(built.sheet, items, request.house))

    def plan(self, scene: Scene[Any], intent: Intent) -> Plan:
        return self.addition.bounded(super().plan, scene, intent)

    @property
    def rulebook(self) -> tuple[Topic, ...]:
        """What the file adds has topics of its own, so that none of it passes for the game's author's."""
        inherited = super().rulebook
        own = [name for name in self.file.rules if not exact(name, (topic.name for topic in inherited))]
        added = (
            topic if topic.name in own else replace(topic, name=f"Added {topic.name.lower()}")
            for topic in self.addition.topics
        )
        return merged((*inherited, *added))


class _ExtendedArmoury(Armoury[Any]):
    """Mixed into a copy of a system's armoury, whose tables have no row for what the file adds, or once added."""

    def lay_over(self, armoury: Armoury[Any], addition: Addition) -> None:
        self._rows = {item.base for item in armoury.everything(House())}
        self.things, self.goods = addition.armoury.things, {**armoury.goods, **addition.armoury.goods}
        for listing in ("_sundries", "_listed"):  # These were cached before anything was added.
            vars(self).pop(listing, None)

    def _is_added(self, item: Item) -> bool:
        return item.kind == "other" and item.place == "pack" and item.base is not None and item.base not in self._rows

    def describe(self, item: Item, house: House) -> str:
        return "" if self._is_added(item) else super().describe(item, house)  # type: ignore[safe-super]

    def price(self, item: Item, house: House) -> int:
        return 0 if self._is_added(item) else super().price(item, house)

    def scarcity(self, item: Item, house: House) -> str | None:
        return "it has no price" if self._is_added(item) else super().scarcity(item, house)

    def vet(self, item: Item) -> Item:
        return item if self._is_added(item) else super().vet(item)


def _with_mixin(mixin: type, original: object) -> Any:  # noqa: ANN401
    """A copy whose class has the mixin in front of its own."""
    original_class: type = type(original)
    copy: object = object.__new__(_mixed(mixin, original_class))
    vars(copy).update(vars(original))
    return copy


@cache
def _mixed(mixin: type, original: type) -> type:
    return type(f"Extended{original.__name__}", (mixin, original), {"__module__": __name__})


def file_of(ruleset: Ruleset[Any] | None) -> Game | None:
    """The game file behind some rules, if they have one."""
    return ruleset.addition if isinstance(ruleset, Extended) else ruleset if isinstance(ruleset, Game) else None
