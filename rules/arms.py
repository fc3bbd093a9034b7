"""What the games with levels and one attack a turn have in common."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules import limits, modifiers, typed
from rules.dice import Dice, Roll, Throw, show_faces
from rules.effects import HANDS, Does, Effect
from rules.goods.gear import Armoury
from rules.names import choose, fold
from rules.plans import Assault, Harm, Strike, Trial
from rules.rulebook import Rule
from rules.scene import Party, S, Scene
from rules.sheet import Homebrew, House, Item, Kind, Place, Sheet
from rules.text import term

Level = Annotated[int, Field(ge=1, le=limits.SCORE)]

MIN_DAMAGE = 1
FISTS = Item(name="fists", kind="weapon", base="fists")
BEASTLY = ("claws", "fangs")
TWO_HANDED = "two-handed"
GRIPS = dict.fromkeys((TWO_HANDED, "2h"), TWO_HANDED)
"""The tag that takes both hands, by each name that a GM may give it."""

ONE_ATTACK = Rule(
    "H",
    "A turn has one attack, made with the weapon named, or else the one in hand, or else fists. A second attack, or "
    "one with a weapon from the pack, is rolled all the same and flagged.",
)
NO_MONEY = Rule(
    "H",
    "Nobody starts with money. Players pick their weapons and armour for nothing, and the GM may lock sheets. Other "
    "goods cost coins, which the GM hands out.",
)


def level(text: str) -> int:
    return typed.number(text, 1, limits.SCORE, "A level")


def show_dropped(faces: Sequence[int], dropped: int) -> str:
    """A sum that leaves out one die, which stays in view: "[3] + [4] + [5] = 12, dropping [1]"."""
    kept = list(faces)
    kept.remove(dropped)
    return f"{show_faces(kept)} = {sum(kept)}, dropping [{dropped}]"


def veil_any(scene: Scene[S], numbers: str, instead: object = "") -> str:
    """Like `Party.veil`, for text that gives away the numbers of everyone in the scene."""
    return next((party for party in scene.cast if party.veiled), scene.actor).veil(numbers, instead)


def brief_scores(scores: Mapping[str, object]) -> str:
    """Scores for a narrow screen: "Str 12 · Dex 9"."""
    return " · ".join(f"{name[:3]} {score}" for name, score in scores.items())


def versus(trait: str, against: str) -> str:
    """The title of a contest."""
    return trait if trait == against else f"{trait} against {against}"


def weapons(sheet: Sheet, innate: Sequence[Item] = (FISTS,)) -> dict[str, Item]:
    """All that a character could strike with, by name: what is in hand, then the pack, then their own body."""
    carried = [item for item in sheet.gear if item.kind == "weapon"]
    carried.sort(key=lambda item: (not item.hands, item.place == "off"))
    found: dict[str, Item] = {}
    for item in (*carried, *innate):
        found.setdefault(item.name, item)
    return found


def weapon_for(party: Party[S], named: str | None, innate: Sequence[Item] = (FISTS,)) -> Item:
    """The one weapon that an attack uses: the one named, or else the one in hand, or else fists."""
    owned = weapons(party.sheet, innate)
    if named is None:
        return next((item for item in owned.values() if item.hands), FISTS)
    if fold(named) == "unarmed":
        return FISTS
    return choose(named, owned, f"weapon on {party.name}'s sheet", "`/gear buy` adds one.")


def plain_strike(
    scene: Scene[S],
    hit: Trial,
    dice: Dice,
    strength: int,
    armour: int = 0,
    *,
    more: Sequence[tuple[int, str]] = (),
    times: int = 1,
) -> Strike:
    """A blow that deals its dice `times` over, plus Strength and `more`, less armour, and always something."""
    actor, target = scene.actor, scene.target
    added = modifiers.Terms(((strength, "Strength"), *more, *modifiers.terms(actor, "damage")))
    bonus = added.total - armour

    def harm(totals: Sequence[int], blocked: int) -> Harm:
        return Harm(max(MIN_DAMAGE, totals[0] * times + bonus))

    def tell(rolls: Sequence[Roll], block: Roll | None) -> Sequence[str]:
        (roll,) = rolls
        damage = roll.total * times + bonus
        total = f" = {damage}" if damage >= MIN_DAMAGE else f", raised to the least damage of {MIN_DAMAGE}"
        dealt = actor.veil(f"{roll}{added}" if times == 1 else f"({roll}) × {times}{added}", show_faces(roll.faces))
        return [f"Damage: {dealt}{target.veil(term(-armour, 'armour'))}{veil_any(scene, total)}"]

    return Strike(hit, (Throw(actor.id, "damage", dice),), harm, tell)


def one_attack(scene: Scene[S], weapon: Item, *strikes: Strike) -> Assault:
    """The attack that takes up the actor's turn."""
    actor, warnings = scene.actor, []
    if weapon.place == "pack" and weapon in actor.sheet.gear:
        warnings.append(f"{actor.tag} strikes with {weapon.name} from the pack. `/gear wield` puts it in hand.")
    if not scene.in_fight:
        return Assault(strikes, warnings=tuple(warnings))
    if actor.status.used:
        warnings.append(f"{actor.tag} has already attacked this turn.")
    return Assault(strikes, (Effect(who=actor.id, does=Does.USE_HANDS, hands=HANDS),), tuple(warnings))


@dataclass(frozen=True)
class Weapon:
    """A row of a weapon table."""

    dice: Dice
    two_handed: bool = False
    ranged: bool = False
    piercing: int = 0
    large: Dice | None = None
    """Against a large target, in a game where that differs."""


@lru_cache(maxsize=1024)
def _listed(name: str, kind: Kind) -> Item:
    return Item(name=name, kind=kind, base=name)


class TableArmoury(Armoury[S]):
    """The gear of a game with no materials, where every item is one row of a table."""

    weapons: Mapping[str, Weapon]
    innate: Mapping[str, Weapon]
    """Parts of the body, which are never on a list of gear."""
    armours: Mapping[str, int]
    shields: Sequence[str] = ()
    natural = BEASTLY

    @abstractmethod
    def designed(self, homebrew: Homebrew) -> Weapon:
        """What a weapon from `design` does."""

    def weapon(self, item: Item) -> Weapon:
        return self.designed(item.homebrew) if item.homebrew else {**self.innate, **self.weapons}[item.base or ""]

    def protection(self, armour: Item | None) -> int:
        return self.armours[armour.base] if armour and armour.base else 0

    def armour_value(self, item: Item, house: House) -> int | None:
        return self.protection(item)

    def catalogue(self, house: House) -> Sequence[Item]:
        kinds: dict[Kind, Sequence[str]] = {
            "weapon": list(self.weapons),
            "shield": self.shields,
            "armour": list(self.armours),
        }
        return [_listed(name, kind) for kind, names in kinds.items() for name in names]

    def places(self, item: Item) -> Sequence[Place]:
        return ("both",) if item.kind == "weapon" and self.weapon(item).two_handed else super().places(item)

    def equip(self, sheet: S, kit: Sequence[Item]) -> S:
        """The first weapon has first call on the hands, and a shield comes before any spare weapon."""
        first = next((at for at, item in enumerate(kit) if item.kind == "weapon"), None)
        order = sorted(range(len(kit)), key=lambda at: (at != first, kit[at].kind != "shield"))
        return super().equip(sheet, [kit[at] for at in order])
