"""Weapons, armour, goods and money."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import WrapValidator

from rules import arms, limits, typed
from rules.abilities.thing import GEAR, Thing
from rules.definitions import MAX_LISTED
from rules.dice import Dice
from rules.errors import Refusal
from rules.games import scores, thing_checks
from rules.games.feature import GameFigures, SheetFormula, Told, chart, maximum
from rules.games.scores import Scores
from rules.games.sheet import GameSheet
from rules.goods import stacks
from rules.goods.gear import Armoury
from rules.goods.queries import CONDITION, HAS, TOTAL
from rules.goods.things import Things as Index
from rules.goods.wares import Ware
from rules.keys import shapes
from rules.keys.habits import AND
from rules.keys.mistakes import Path, quoted, unknown
from rules.keys.shapes import MAX_FORMULA, Formula, Name, Named, Section, short_for, up_to, whole
from rules.names import exact, fold, pick, resembles
from rules.nouns import plural
from rules.rolls.checking import Checking
from rules.rolls.words import ARMOUR, WEAPON
from rules.sheet import Homebrew, House, Item, Place
from rules.text import clean, listed


class Weapon(Thing):
    damage: Formula
    """What weapon stands for in a formula: dice or a number."""
    trait: Name | None = None
    """The stat or skill that trait stands for in an attack with it."""


class Armour(Thing):
    protection: Formula
    """What armour stands for in a formula: dice or a number."""


def _or_dice(given: object, read: Callable[[object], int]) -> int | str:
    is_dice = isinstance(given, str) and re.search(r"(?<![a-z])d[\d%]", given, re.IGNORECASE)
    return clean(str(given), MAX_FORMULA, "A formula") if is_dice and len(str(given)) <= MAX_FORMULA else read(given)


class Money(Section):
    coin: Name = "coin"
    """What the money is called."""
    start: Annotated[int | str, whole(0, limits.PURSE), WrapValidator(_or_dice)] = 0
    """What a new character has, besides the kit: a number, or dice."""
    prices: Named[Annotated[int, whole(0, limits.PURSE)]] = up_to(MAX_LISTED)
    """Of weapons, armour and any other goods. What has no price is free."""


class Keys(scores.Keys):
    weapons: Named[Annotated[Weapon, short_for("damage", Weapon)]] = up_to(MAX_LISTED)
    """Names with dice or numbers. One called fists is what the unarmed strike with."""
    armour: Named[Annotated[Armour, short_for("protection", Armour)]] = up_to(MAX_LISTED)
    """Names with dice or numbers."""
    kit: shapes.Things = ()
    """What a new character holds and wears."""
    money: Annotated[Money, short_for("coin", Money)] | None = None
    """The coin and prices."""

    @property
    def every_thing(self) -> dict[str, Thing]:
        weapons = {name: weapon for name, weapon in self.weapons.items() if fold(name) != arms.FISTS.name}
        return {**weapons, **self.armour, **self.things}


_BARE_HANDS = Weapon(damage="1")


class GameArmoury(Armoury[GameSheet]):
    def __init__(self, file: Keys, say: Callable[[str], str]) -> None:
        self._file, self.say = file, say
        self.coins = {file.money.coin: 1} if file.money else {}

    @cached_property
    def things(self) -> Index:  # type: ignore[override]
        return self._file.index((self._file.money or Money()).prices)

    @cached_property
    def _prices(self) -> dict[str, int]:
        return {fold(name): price for name, price in (self._file.money or Money()).prices.items()}

    @cached_property
    def _arms(self) -> list[Item]:
        weapons = [name for name in self._file.weapons if fold(name) != arms.FISTS.name]
        return [
            *(Item(name=name, kind="weapon", base=name) for name in weapons),
            *(Item(name=name, kind="armour", base=name) for name in self._file.armour),
        ]

    @cached_property
    def goods(self) -> dict[str, Ware]:  # type: ignore[override]  # Worked out when first needed, and never set.
        """What has a price, and is neither a weapon nor armour."""
        file, armed = self._file, {fold(name) for name in (*self._file.weapons, *self._file.armour)}
        usable = {fold(name) for name, ability in file.abilities.items() if ability.item}
        prices = file.money.prices if file.money else {}
        return {
            self.things.named(name) or name: Ware(price, "for `/use`" if fold(name) in usable else "")
            for name, price in prices.items()
            if fold(name) not in armed
        }

    def catalogue(self, house: House) -> Sequence[Item]:
        return self._arms

    def weapon(self, item: Item) -> Weapon:
        """One that the game no longer lists is as good as fists."""
        if item.homebrew:
            return Weapon(damage=item.homebrew.damage, trait=item.homebrew.skill)
        weapons = self._file.weapons
        name = exact(item.base or "", weapons) or exact(arms.FISTS.name, weapons)
        return weapons[name] if name else _BARE_HANDS

    def protection(self, item: Item | None) -> str:
        """An armour's protection, as a formula."""
        name = exact(item.base or "", self._file.armour) if item else None
        return self._file.armour[name].protection if name else "0"

    def armour_value(self, item: Item, house: House) -> int | None:
        return int(points) if (points := self.protection(item)).isdecimal() else None

    def describe(self, item: Item, house: House) -> str:
        if item.kind == "weapon":
            weapon = self.weapon(item)
            return f"damage {self.say(weapon.damage)}" + (f", with {weapon.trait}" if weapon.trait else "")
        return f"armour {self.say(self.protection(item))}" if item.kind == "armour" else ""

    def design(self, name: str, damage: str, tags: Sequence[str], skill: str | None, house: House) -> Item:
        if tags:
            raise Refusal(f"Weapons in {self._file.name} have no tags. Leave them out.")
        plain = "d" not in damage.lower()
        dealt = typed.number(damage, 0, limits.SCORE, "Damage") if plain else Dice.parse(damage)
        trait = pick(skill, [*self._file.stats, *self._file.skills], "stat or skill") if skill else None
        return Item(name=name, kind="weapon", homebrew=Homebrew(damage=str(dealt), skill=trait))

    def price(self, item: Item, house: House) -> int:
        return self._prices.get(fold(item.base or ""), 0)

    def scarcity(self, item: Item, house: House) -> str | None:
        rows = {**self._file.weapons, **self._file.armour}
        if item.base is None or item.homebrew:
            return super().scarcity(item, house)
        return None if item.base in rows and not rows[item.base].rare else "it is rare"

    def places(self, item: Item) -> Sequence[Place]:
        # With one weapon to a formula, a second in the off hand would only mislead.
        return ("main",) if item.kind == "weapon" else super().places(item)

    def vet(self, item: Item) -> Item:
        """What an edit has taken out of the game stays on the sheet, and counts again if it is put back."""
        if item.homebrew:
            self.design(item.name[: limits.NAME], item.homebrew.damage, item.homebrew.tags, None, House())
        if item.place not in (*self.places(item), "pack"):
            raise Refusal(f"{item.name} can't have the place “{item.place}”.")
        return item

    def kitted(self, sheet: GameSheet, kit: Sequence[str]) -> GameSheet:
        """With a kit from the file in place of all its gear."""
        items = self.issued(() if _is_no_kit(kit) else kit)
        return self.pay(self.equip(sheet, self.with_gifts(items)), self.coins_with(items))


def _is_no_kit(kit: Sequence[str]) -> bool:
    return len(kit) == 1 and fold(kit[0]) in ("none", "nothing")


class Things(Scores):
    file: Keys
    armoury: GameArmoury

    @cached_property
    def plain(self) -> GameSheet:
        """A character with the starting scores and the usual kit."""
        start = self.file.money.start if self.file.money else 0
        least = start if isinstance(start, int) else self.language.formula(start).expression.reach().low
        sheet = GameSheet(scores=self.start, purse=max(0, min(least, limits.PURSE)))
        return self.armoury.kitted(sheet, self.file.kit)

    @property
    def thing_names(self) -> list[str]:
        """Every thing that the file lists."""
        usable = [name for name, ability in self.file.abilities.items() if ability.item]
        return [*self.file.weapons, *self.file.armour, *self.file.things, *usable, *self.armoury.goods]

    @property
    def largest_gear(self) -> int:
        """A bound on the terms of a weapon or an armour, found without parsing. A GM's own is at most like 1d6+1."""
        weapons, armour = self.file.weapons.values(), self.file.armour.values()
        texts = ("1d6+1", *(weapon.damage for weapon in weapons), *(worn.protection for worn in armour))
        return max(len(re.findall(r"\w+|\S", text)) + 2 * text.lower().count("d") for text in texts)

    def number_names(self) -> Iterator[str]:
        yield from (*super().number_names(), WEAPON, ARMOUR)

    def changing_names(self) -> Iterator[str]:
        things = self.armoury.things
        of_conditions = {name for condition in things.conditions.values() for name in condition.numbers}
        yield from super().changing_names()
        yield from (f"{HAS}({name})" for name in (*things.conditions, CONDITION))
        yield from (f"{TOTAL}({name})" for name in things.numbers if exact(name, of_conditions))

    def sheet_formulas(self) -> Iterator[SheetFormula]:
        yield from super().sheet_formulas()
        for name, armour in self.file.armour.items():
            yield SheetFormula(ARMOUR, ("armour", name), armour.protection, steady=False, no_dice="")
        for name, weapon in self.file.weapons.items():
            yield SheetFormula(WEAPON, ("weapons", name), weapon.damage, steady=False, no_dice="")

    def work_out(self, figures: GameFigures, name: str) -> int:
        if name == ARMOUR:
            return figures.value(self._protection(figures))
        return super().work_out(figures, name)

    def added(self, figures: GameFigures, name: str) -> int:
        """To a stat or a skill and to its maximum is the same."""
        also = [maximum(name)] if name in self.scored else []
        return super().added(figures, name) + self.armoury.things.added(figures.sheet, figures.status, name, *also)

    def _protection(self, figures: GameFigures) -> str:
        worn, added = self.armoury.protection(figures.sheet.armour), self.added(figures, ARMOUR)
        return f"({worn}) {added:+}" if added else worn

    def gear(self, figures: GameFigures, name: str, weapon: Item | None) -> tuple[str, str] | None:
        if name == WEAPON:
            item = weapon or arms.weapon_for(figures.party, None)
            damage, added = self.armoury.weapon(item).damage, self.added(figures, WEAPON)
            return f"({damage}) {added:+}" if added else damage, item.name
        return (self._protection(figures), ARMOUR) if name == ARMOUR else None

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        file, goods = self.file, self.armoury.goods
        defined = self.thing_names[: -len(goods) or None]
        for keys, names in ((("weapons",), file.weapons), (("armour",), file.armour), (("money", "prices"), goods)):
            for name in names:
                if "," in name or ";" in name:
                    advice = "Leave them out of a name."
                    checking.fault((*keys, name), f"Commas and semicolons separate the things in a list. {advice}")
                elif keys == ("armour",) and exact(name, file.weapons):
                    checking.fault((*keys, name), f"{quoted(name)} is already a weapon. Choose another name.")
                elif names is goods and not exact(name, defined) and resembles(name, defined):
                    checking.fault((*keys, name), unknown("weapon or armour", name, defined))
        for name, weapon in file.weapons.items():
            checking.trait(("weapons", name, "trait"), weapon.trait)
        self.check_kit(checking, ("kit",), file.kit)
        thing_checks.check_keys(checking, file)

    def check_kit(self, checking: Checking, path: Path, kit: Sequence[str]) -> None:
        """What the file doesn't list is a plain thing, unless it looks like a slip for one that it does."""
        things, nouns = self._known_things
        with checking.at(*path):
            for part in kit:
                name = typed.quantity(part)[1]
                if not nouns.isdisjoint(map(stacks.noun, (part, name))):
                    continue
                if not nouns.isdisjoint(stacks.noun(typed.quantity(piece)[1]) for piece in AND.split(part) if piece):
                    raise Refusal(f"Put a comma in place of the “and” in {quoted(part)}.")
                if checking.is_slip(name, things):
                    raise Refusal(unknown("item", name, things))
            self.armoury.kitted(GameSheet(scores={"any": 0}), kit)

    @cached_property
    def _known_things(self) -> tuple[list[str], set[str]]:
        names = self.thing_names
        return names, set(map(stacks.noun, names))

    def check_play(self, checking: Checking) -> None:
        super().check_play(checking)
        thing_checks.check_read(checking, self.file)
        for path, thing in thing_checks.every_one(self.file):
            with checking.at(*path, "gives"):
                if thing.gives:
                    self.armoury.endowed(GameSheet(scores={"any": 0}), *self.armoury.gifts(thing))
        thing_checks.check_prices(checking, self.file, self.armoury)
        if not checking.stored:
            with checking.at("start" if self.file.start else "stats"):
                self.require_workable(self.plain)

    def _first_purse(self, money: Money) -> str:
        return self.armoury.money(money.start) if isinstance(money.start, int) else f"{money.start} {money.coin}"

    def told(self) -> Iterator[Told]:
        file, armoury, house = self.file, self.armoury, House()
        columns = ("Item", "Does", "Price") if file.money else ("Item", "Does")
        rows = (
            (
                item.name,
                armoury.about(item, house),
                "rare" if armoury.withheld(item, house) else armoury.money(int(armoury.asking(item, house))),
            )[: len(columns)]
            for item in armoury.everything(house)
            if item.kind != "other" or armoury.things.kind_of(item) == GEAR
        )
        parts = [
            f"A new character has {listed(file.kit, 'and')}." if file.kit else "",
            f"A new character's purse holds {self._first_purse(file.money)}." if file.money else "",
            chart("Gear", columns, rows),
        ]
        yield from (*super().told(), ("Gear", parts))
        for name, thing in file.things.items():
            if thing.kind and fold(thing.kind) != GEAR:
                needs = f"To choose it: {self.say(thing.needs, condition=True)}" if thing.needs else ""
                gives = f"It gives {listed(thing.gives, 'and')}" if thing.gives else ""
                told = ". ".join(filter(None, [armoury.things.told(thing).removesuffix("."), gives, needs]))
                yield plural(thing.kind).capitalize(), [f"{name}: {told}." if told else f"{name}."]
