"""The shop, what each class may use, and armour class."""

from collections.abc import Iterable, Sequence

from rules import limits, typed
from rules.arms import GRIPS, TWO_HANDED, TableArmoury, Weapon
from rules.dice import Dice
from rules.errors import Refusal
from rules.names import called, choose, exact
from rules.notation.terms import printed
from rules.sheet import Homebrew, House, Item
from rules.systems.adnd import wares
from rules.systems.adnd.sheet import LARGE, AdndSheet
from rules.text import listed, signed

MISSILE = "missile"
MAX_MAGIC = 5
_TAGS = GRIPS | dict.fromkeys((MISSILE, "ranged"), MISSILE)


def full_name(text: str, names: Iterable[str]) -> str:
    """The name among these that a short name or a plural stands for, such as "mace" or "darts". Else the text."""
    known = {name: name for name in names}
    known |= {other: name for other, name in wares.OTHER_NAMES.items() if name in known and not exact(other, known)}
    name = called(text, known)
    return known[name] if name else text


class AdndArmoury(TableArmoury[AdndSheet]):
    coins = {"gp": wares.GP, "sp": wares.SP}  # noqa: RUF012
    other_coin_names = wares.OTHER_COINS
    goods = wares.GOODS
    weapons = {name: weapon for name, (weapon, _) in wares.WEAPONS.items()} | wares.BEASTS
    innate = wares.INNATE
    armours = {name: wares.UNARMOURED - ac for name, (ac, _) in wares.ARMOURS.items()}  # noqa: RUF012
    shields = tuple(wares.SHIELDS)

    def catalogue(self, house: House) -> Sequence[Item]:
        return [*super().catalogue(house), *(Item(name=name, kind="other", base=name) for name in wares.SUNDRIES)]

    def notes(self, house: House) -> Sequence[str]:
        return (f"1 gp is {wares.GP} sp. Only a fighter may use everything: `/rules` classes has the limits.",)

    def parse(self, text: str, house: House) -> Item:
        """Arms and armour may be magic: "long sword +1"."""
        own = [item.name for item in house.weapons]
        name, bonus = (text, 0) if exact(text, own) else typed.with_bonus(text, MAX_MAGIC, "A magic bonus")
        item = super().parse(full_name(name, (*wares.PRICES, *own)), house)
        if bonus and item.kind == "other":
            raise Refusal(f"Only weapons, armour and shields have a magic bonus. Leave it off {item.name}.")
        return item.but(name=f"{item.name} {signed(bonus)}", bonus=bonus) if bonus else item

    def find(self, sheet: AdndSheet, text: str) -> int:
        return super().find(
            sheet, full_name(text, (name for item in sheet.gear for name in (item.name, item.base) if name))
        )

    def renewed(self, item: Item) -> Item:
        if item.base == wares.DOZEN_ARROWS:
            return wares.GOODS[wares.ARROW].item(wares.ARROW)
        return super().renewed(item)

    def vet(self, item: Item) -> Item:
        if exact(item.base or "", [wares.DOZEN_ARROWS]) and (item.place, item.count) == ("pack", 1):
            return item.but(base=wares.DOZEN_ARROWS, kind="other")
        return super().vet(item)

    def price(self, item: Item, house: House) -> int:
        return 0 if item.bonus else wares.PRICES.get(item.base or "", 0)

    def scarcity(self, item: Item, house: House) -> str | None:
        if item.bonus:
            return "it is magic"
        return "it is the GM's own design" if item.name != item.base else super().scarcity(item, house)

    def describe(self, item: Item, house: House) -> str:
        if item.kind == "armour":
            return f"base AC {printed(wares.UNARMOURED - self.protection(item) - item.bonus)}"
        if item.kind != "weapon":
            return f"improves AC by {printed(1 + item.bonus)}" if item.kind == "shield" else ""
        weapon = self.weapon(item)
        large = f"{weapon.large} against large" if weapon.large and weapon.large != weapon.dice else ""
        parts = (str(weapon.dice), large, MISSILE if weapon.ranged else "", TWO_HANDED if weapon.two_handed else "")
        magic = f"{signed(item.bonus)} to hit and damage" if item.bonus else ""
        return ", ".join(filter(None, (*parts, magic)))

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
        shield = max((1 + item.bonus for item in sheet.gear if item.kind == "shield" and item.hands), default=0)
        armour = self.protection(sheet.armour) + (sheet.armour.bonus if sheet.armour else 0)
        return wares.UNARMOURED - armour - shield + sheet.worth("Dexterity").ac

    def with_starting_kit(self, sheet: AdndSheet, character_class: str, house: House) -> AdndSheet:
        for choices in wares.KITS[character_class][: limits.ITEMS - len(sheet.gear)]:
            if name := next((name for name in choices.split("/") if wares.PRICES[name] <= sheet.purse), None):
                sheet = self.buy_all(sheet, [self.parse(name, house)], house)
        return sheet

    def stow_forbidden(self, sheet: AdndSheet) -> AdndSheet:
        gear = (item.but(place="pack") if self.forbids(sheet, item) else item for item in sheet.gear)
        return sheet.but(gear=tuple(gear))


def _tag(text: str) -> tuple[str, str]:
    """Which tag this is, and how it is stored."""
    if (plain := text.strip().lower()).startswith(LARGE) and plain != LARGE:
        return LARGE, f"{LARGE} {Dice.parse(plain.removeprefix(LARGE).lstrip(' :='))}"
    tag = choose(text, _TAGS, "weapon tag in this game", "Damage against large foes is written like: large 1d12")
    return tag, tag


ARMOURY = AdndArmoury()
