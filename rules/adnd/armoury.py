"""The shop, what each class may use, and armour class."""

from collections.abc import Iterable, Sequence

from rules import limits, typed
from rules.adnd import wares
from rules.adnd.sheet import LARGE, AdndSheet
from rules.arms import GRIPS, TWO_HANDED, TableArmoury, Weapon
from rules.dice import Dice
from rules.errors import Refusal
from rules.names import choose, exact, fold
from rules.sheet import Homebrew, House, Item
from rules.text import listed

MISSILE = "missile"
_TAGS = GRIPS | dict.fromkeys((MISSILE, "ranged"), MISSILE)


def full_name(text: str, names: Iterable[str]) -> str:
    """The name among these that a short name or a plural stands for, such as "mace" or "darts". Else the text."""
    known = {name: name for name in names}
    known |= {other: name for other, name in wares.OTHER_NAMES.items() if name in known and not exact(other, known)}
    name = exact(text, known) or exact(text.strip().lower().removesuffix("s"), known)
    return known[name] if name else text


class AdndArmoury(TableArmoury[AdndSheet]):
    coins = {"gp": wares.GP, "sp": wares.SP}  # noqa: RUF012
    weapons = {name: weapon for name, (weapon, _) in wares.WEAPONS.items()} | wares.BEASTS
    innate = wares.INNATE
    armours = {name: wares.UNARMOURED - ac for name, (ac, _) in wares.ARMOURS.items()}  # noqa: RUF012
    shields = tuple(wares.SHIELDS)

    def catalogue(self, house: House) -> Sequence[Item]:
        return [*super().catalogue(house), *(Item(name=name, kind="other", base=name) for name in wares.SUNDRIES)]

    def notes(self, house: House) -> Sequence[str]:
        return (f"1 gp is {wares.GP} sp. Only a fighter may use everything: /rules classes has the limits.",)

    def parse(self, text: str, house: House) -> Item:
        return super().parse(full_name(text, (*wares.PRICES, *(item.name for item in house.weapons))), house)

    def find(self, sheet: AdndSheet, text: str) -> int:
        return super().find(sheet, full_name(text, (item.name for item in sheet.gear)))

    def kit(self, text: str, house: House, owned: Sequence[Item] = ()) -> list[Item]:
        return super().kit(", ".join(map(_in_dozens, typed.items(text))), house, owned)

    def price(self, item: Item, house: House) -> int:
        return wares.PRICES.get(item.base or "", 0)

    def scarcity(self, item: Item, house: House) -> str | None:
        return "it is the GM's own design" if item.name != item.base else super().scarcity(item, house)

    def describe(self, item: Item, house: House) -> str:
        if item.kind == "armour":
            return f"base AC {wares.UNARMOURED - self.protection(item)}"
        if item.kind != "weapon":
            return "improves AC by 1" if item.kind == "shield" else ""
        weapon = self.weapon(item)
        large = f"{weapon.large} against large" if weapon.large and weapon.large != weapon.dice else ""
        parts = (str(weapon.dice), large, MISSILE if weapon.ranged else "", TWO_HANDED if weapon.two_handed else "")
        return ", ".join(filter(None, parts))

    def forbids(self, sheet: AdndSheet, item: Item) -> str | None:
        what, allowed = (
            ("weapons", sheet.training.weapons) if item.kind == "weapon" else ("armour", sheet.training.armours)
        )
        if sheet.any_gear or allowed is None or item.kind == "other" or item.base in (None, *self.innate, *allowed):
            return None
        instead = f"Their {what}: {listed(allowed)}." if allowed else "They go without armour or shield."
        return f"A {str(sheet.character_class).lower()} may not use {item.name}. {instead}"

    def design(self, name: str, damage: str, tags: Sequence[str], skill: str | None, house: House) -> Item:
        if skill:
            raise Refusal("Weapons have no skill in this game: the class decides who hits. Leave out skill.")
        homebrew = Homebrew(damage=str(Dice.parse(damage)), tags=tuple(dict(map(_tag, tags)).values()))
        return Item(name=name, kind="weapon", homebrew=homebrew)

    def designed(self, homebrew: Homebrew) -> Weapon:
        tags = dict(map(_tag, homebrew.tags))
        large = Dice.parse(tags[LARGE].removeprefix(LARGE)) if LARGE in tags else None
        return Weapon(Dice.parse(homebrew.damage), TWO_HANDED in tags, MISSILE in tags, large=large)

    def armour_class(self, sheet: AdndSheet) -> int:
        if sheet.fixed_ac is not None:
            return sheet.fixed_ac
        shield = any(item.kind == "shield" and item.hands for item in sheet.gear)
        return wares.UNARMOURED - self.protection(sheet.armour) - shield + sheet.worth("Dexterity").ac

    def with_starting_kit(self, sheet: AdndSheet, character_class: str, house: House) -> AdndSheet:
        for choices in wares.KITS[character_class][: limits.ITEMS - len(sheet.gear)]:
            if name := next((name for name in choices.split("/") if wares.PRICES[name] <= sheet.purse), None):
                sheet = self.buy(sheet, self.parse(name, house), house)
        return sheet

    def stow_forbidden(self, sheet: AdndSheet) -> AdndSheet:
        gear = (item.but(place="pack") if self.forbids(sheet, item) else item for item in sheet.gear)
        return sheet.but(gear=tuple(gear))


def _in_dozens(part: str) -> str:
    """Whoever asks for "24 arrows" wants two dozen, not twenty-four dozen."""
    count, name = typed.quantity(part)
    if count == 1 or fold(name) not in ("arrow", "arrows"):
        return part
    if count % wares.DOZEN:
        raise Refusal(f"Arrows are sold by the dozen. Ask for 12 or 24, or for “2 {wares.ARROWS}”.")
    return f"{count // wares.DOZEN} {wares.ARROWS}"


def _tag(text: str) -> tuple[str, str]:
    """Which tag this is, and how it is stored."""
    if (plain := text.strip().lower()).startswith(LARGE) and plain != LARGE:
        return LARGE, f"{LARGE} {Dice.parse(plain.removeprefix(LARGE).lstrip(' :='))}"
    tag = choose(text, _TAGS, "weapon tag in this game", "Damage against large foes is written like: large 1d12")
    return tag, tag


ARMOURY = AdndArmoury()
