"""Buying, holding and losing things. A system supplies its tables; the handling is the same in all."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules import limits, typed
from rules.errors import Refusal
from rules.names import choose, exact, fold
from rules.scene import S
from rules.sheet import House, Item, Place
from rules.text import clean, listed

PLACES: dict[Place, str] = {
    "main": "main hand",
    "off": "off hand",
    "both": "both hands",
    "worn": "worn",
    "pack": "pack",
}


class Armoury(ABC, Generic[S]):
    """A system's gear. It fills in `catalogue`, `describe` and `design`, and overrides what else differs."""

    coins: dict[str, int] = {}  # noqa: RUF012
    """Each coin's worth in the smallest, largest first. Empty in a game with no money."""

    @abstractmethod
    def catalogue(self, house: House) -> Sequence[Item]:
        """Every listed item in its plainest form, scarce ones included and homebrew not."""

    @abstractmethod
    def describe(self, item: Item, house: House) -> str:
        """What an item does, in a few words: "1d6, Slash"."""

    @abstractmethod
    def design(self, name: str, damage: str, tags: Sequence[str], skill: str | None, house: House) -> Item:
        """A GM's weapon from its dice, tags and skill."""

    def parse(self, text: str, house: House) -> Item:
        """The item that someone means, whether or not they can have it."""
        known = {item.name: item for item in (*self.catalogue(house), *house.weapons)}
        return choose(text, known, "item", "/gear shop lists them.")

    def notes(self, house: House) -> Sequence[str]:
        """What a shopper should know that the catalogue does not show."""
        return ()

    def price(self, item: Item, house: House) -> int:
        """In the smallest coin."""
        return 0

    def scarcity(self, item: Item, house: House) -> str | None:
        """Why only a GM can hand this out, if that is so."""
        return "it is the GM's own design" if item.homebrew or item.base is None else None

    def places(self, item: Item) -> Sequence[Place]:
        """Where an item can be put to use, the likeliest first."""
        usual: dict[str, Sequence[Place]] = {"weapon": ("main", "off"), "shield": ("off",), "armour": ("worn",)}
        return usual.get(item.kind, ())

    def forbids(self, sheet: S, item: Item) -> str | None:
        """Why this character may not use the item, if they may not."""
        return None

    def vet(self, item: Item) -> Item:
        """An item from a file, with its names respelled as the tables have them, or a refusal."""
        if item.place != "pack" and item.kind == "other" and item.base is None:
            raise Refusal(f"{item.name} can only be in the pack.")
        if homebrew := item.homebrew:
            made = self.design(item.name[: limits.NAME], homebrew.damage, homebrew.tags, homebrew.skill, House())
            item = item.but(kind=made.kind, base=made.base, homebrew=made.homebrew)
        elif item.base is not None:
            rows = {row.base: row for row in self.catalogue(House()) if row.base}
            if (base := exact(item.base, rows)) is None:
                raise Refusal(f"There is no listed item called “{item.base}”.")
            item = item.but(base=base, kind=rows[base].kind)
        elif item.kind != "other":
            raise Refusal(f"{item.name} needs a base or a homebrew design.")
        if item.place not in (*self.places(item), "pack"):
            raise Refusal(f"{item.name} can't have the place “{item.place}”.")
        return item

    def money(self, amount: int) -> str:
        parts = []
        for coin, worth in self.coins.items():
            count, amount = divmod(amount, worth)
            if count:
                parts.append(f"{count:,} {coin}")
        return " ".join(parts) or f"0 {next(iter(self.coins), '')}".strip()

    def amount(self, text: str) -> int:
        """Money as typed, such as "12 gp 5 sp". A bare number is in the largest coin."""
        parts = re.findall(r"([\d,]*\d)\s*([^\d,]*)", text)
        if not parts or not text.strip()[0].isdigit():
            raise Refusal(
                f"I can't read “{text[:60]}” as money. Write it like {self.money(20 * max(self.coins.values()))}."
            )
        worths = self.coins | {f"{coin}s": worth for coin, worth in self.coins.items()}
        total = sum(
            typed.number(count, 0, limits.PURSE, "An amount")
            * (choose(coin, worths, "coin") if coin.strip() else max(worths.values()))
            for count, coin in parts
        )
        return limits.within(total, 0, limits.PURSE, "An amount")

    def invent(self, name: str, damage: str, tags: str | None, skill: str | None, house: House) -> Item:
        """A homebrew weapon from dice, or an improvised one that counts as the listed weapon named in `damage`."""
        name = clean(name, limits.NAME, "A weapon's name")
        if len(typed.items(name)) > 1:
            raise Refusal("Commas and semicolons separate the items in a list of gear. Leave them out of the name.")
        if exact(name, [item.name for item in self.catalogue(house)]):
            raise Refusal(f"{name} is already a listed item. Choose another name.")
        if re.fullmatch(r"[\dd\W]*\d[\dd\W]*", damage[: limits.NOTE], re.IGNORECASE):
            return self.design(name, damage, typed.items(tags or ""), skill, house)
        model = self.parse(damage, house)
        if model.kind not in ("weapon", "shield"):
            raise Refusal(f"{model.name} is no weapon. Give dice, like 1d6, or the listed weapon that it counts as.")
        if tags or skill:
            raise Refusal(f"{name} would take its tags and skill from {model.name}. Leave them out, or give dice.")
        return model.but(name=name)

    def find(self, sheet: S, text: str) -> int:
        """Where in a sheet's gear the named item is. Of several alike, one in the pack comes first."""
        order = sorted(range(len(sheet.gear)), key=lambda at: sheet.gear[at].place != "pack")
        first: dict[str, int] = {}
        for at in order:
            first.setdefault(sheet.gear[at].name, at)
        names = dict(first)
        for at in first.values():
            short = sheet.gear[at].base
            if short and not exact(short, first) and sum(sheet.gear[n].base == short for n in first.values()) == 1:
                names[short] = at
        return choose(text, names, "item on the sheet", "/sheet shows what is there.")

    def add(self, sheet: S, item: Item) -> S:
        """Give an item, putting it to use if its place is free."""
        limits.at_most(len(sheet.gear) + 1, limits.ITEMS, "items on a sheet")
        places = () if self.forbids(sheet, item) else self.places(item)
        placed = (item.but(place=place) for place in places)
        free = (new for new in placed if not any(self.clash(new, old) for old in sheet.gear))
        return sheet.but(gear=(*sheet.gear, next(free, item.but(place="pack"))))

    def buy(self, sheet: S, item: Item, house: House) -> S:
        price = self._for_sale(sheet, item, house)
        if price > sheet.purse:
            raise Refusal(
                f"{item.name} costs {self.money(price)}, and the purse holds {self.money(sheet.purse)}. "
                "Sell something, or choose something cheaper."
            )
        return self.add(sheet, item).but(purse=sheet.purse - price)

    def sell(self, sheet: S, at: int, house: House) -> S:
        if not self.coins:
            raise Refusal("This game has no money, so nothing is sold. Use /gear drop.")
        return self.pay(self.drop(sheet, at), self.price(sheet.gear[at], house))

    def pay(self, sheet: S, amount: int) -> S:
        return sheet.but(purse=limits.within(sheet.purse + amount, 0, limits.PURSE, "A purse"))

    def drop(self, sheet: S, at: int) -> S:
        return sheet.but(gear=sheet.gear[:at] + sheet.gear[at + 1 :])

    def wield(self, sheet: S, at: int, place: Place | None = None) -> S:
        """Put an item to use, or away. Whatever was in its place goes in the pack."""
        item = sheet.gear[at]
        places = self.places(item)
        if place != "pack":
            if reason := self.forbids(sheet, item):
                raise Refusal(reason)
            if not places:
                raise Refusal(f"{item.name} is neither held nor worn. It stays in the pack.")
            if place and place not in places:
                raise Refusal(f"{item.name} can't go there. Choose {listed([PLACES[p] for p in (*places, 'pack')])}.")
        moved = item.but(place=place or (item.place if item.place != "pack" else places[0]))
        gear = [old.but(place="pack") if self.clash(moved, old) else old for old in sheet.gear]
        gear[at] = moved
        return sheet.but(gear=tuple(gear))

    def kit(self, text: str, house: House, owned: Sequence[Item] = ()) -> list[Item]:
        """The items in a typed list, or none for "none". What is `owned` can be named, even if no shop has it."""
        if fold(text) in ("none", "nothing", ""):
            return []
        by_name = {fold(item.name): item for item in owned}
        kit: list[Item] = []
        for part in typed.items(text):
            count, name = (1, part) if fold(part) in by_name else typed.quantity(part)
            limits.at_most(len(kit) + count, limits.ITEMS, "items on a sheet")
            kit += [by_name.get(fold(name)) or self.parse(name, house)] * count
        return kit

    def outfit(self, sheet: S, text: str, house: House, *, free: bool = False) -> S:
        """Replace all gear with a typed list. What is left out is sold and what is new is bought, unless `free`."""
        kit = self.kit(text, house, sheet.gear)
        if [item.name for item in kit] == [item.name for item in sheet.gear]:
            return sheet
        spare = [item.but(place="pack") for item in sheet.gear]
        cost = 0
        for item in (item.but(place="pack") for item in kit):
            if item in spare:
                spare.remove(item)
            elif not free:
                cost += self._for_sale(sheet, item, house)
        budget = sheet.purse + (0 if free else sum(self.price(item, house) for item in spare))
        if cost > budget:
            raise Refusal(
                f"That gear costs {self.money(cost)}, and there is only {self.money(budget)} to spend. "
                "Leave something out; /gear shop has the prices."
            )
        return self.equip(self.pay(sheet.but(purse=0), budget - cost), kit)

    def equip(self, sheet: S, kit: Sequence[Item]) -> S:
        """Replace all gear, at no cost. The first weapon takes the main hand, or both if it is alone and can."""
        sheet = sheet.but(gear=())
        for item in kit:
            sheet = self.add(sheet, item)
        held = [at for at, item in enumerate(sheet.gear) if item.hands]
        if len(held) == 1 and "both" in self.places(sheet.gear[held[0]]):
            return self.wield(sheet, held[0], "both")
        return sheet

    def clash(self, one: Item, other: Item) -> bool:
        """Whether two items cannot both be where they are."""
        both_worn = one.place == other.place == "worn" and one.kind == other.kind
        return both_worn or bool(set(one.hands) & set(other.hands))

    def _for_sale(self, sheet: S, item: Item, house: House) -> int:
        if reason := self.scarcity(item, house):
            raise Refusal(f"{item.name} is not for sale: {reason}. Ask a GM, who can hand it out with /gm give.")
        if reason := self.forbids(sheet, item):
            raise Refusal(reason)
        return self.price(item, house)
