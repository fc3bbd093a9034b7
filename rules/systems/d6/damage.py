"""From a damage roll to harm done: what each damage type makes of armour, and the line that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from rules.dice import Dice, Roll, show_faces
from rules.notation.terms import printed
from rules.plans import Harm
from rules.scene import Scene
from rules.systems.d6.sheet import D6Sheet
from rules.systems.d6.tables import Tag


def _stopped(damage_type: Tag, raw: int, armour: int) -> int:
    """How much armour takes off."""
    if damage_type is Tag.STAB:
        return 0 if raw > armour else armour
    return armour // 2 if damage_type is Tag.BASH else armour


def dealt(damage_type: Tag, raw: int, armour: int) -> int:
    return max(1, raw - _stopped(damage_type, raw, armour)) * (2 if damage_type is Tag.HACK else 1)


@lru_cache(maxsize=4096)
def best_type(types: tuple[Tag, ...], dice: Dice, added: int, armour: int) -> Tag:
    """The type with the highest mean immediate damage, or the first of those that tie."""
    if len(types) == 1:
        return types[0]
    ways = [1]
    for _ in range(dice.count):
        sums = [0] * dice.sides + list(accumulate(ways + [0] * (dice.sides - 1)))
        ways = [high - low for high, low in zip(sums[dice.sides :], sums, strict=False)]
    least = dice.count + dice.bonus + added
    return max(types, key=lambda tag: sum(n * dealt(tag, raw, armour) for raw, n in enumerate(ways, least)))


@dataclass(frozen=True)
class Damage:
    """What one strike does if it hits."""

    scene: Scene[D6Sheet]
    damage_type: Tag
    added: int = 0
    terms: str = ""
    """`added`, spelled out."""
    armour: int = 0

    def harm(self, totals: Sequence[int], block: int) -> Harm:
        damage = dealt(self.damage_type, totals[0] + self.added - block, self.armour)
        return Harm(damage, damage if self.damage_type is Tag.SLASH else 0)

    def tell(self, rolls: Sequence[Roll], block: Roll | None) -> list[str]:
        actor, target, roll = self.scene.actor, self.scene.target, rolls[0]
        blocked, less = (block.total, f" − {block} block") if block else (0, "")
        raw = roll.total + self.added - blocked
        harm = self.harm([roll.total], blocked)
        rolled = actor.veil(f"{roll}{self.terms}{less} = {raw}".replace("-", "−"), show_faces(roll.faces) + less)
        # The steps through armour give away the attacker's total as well as the target's armour.
        landed = (actor if actor.veiled else target).veil(self._through_armour(raw), f", dealing {harm.damage}")
        return [f"Damage: {rolled}{landed}" + (f", and a wound of {harm.wound}" if harm.wound else "")]

    def _through_armour(self, raw: int) -> str:
        stopped = _stopped(self.damage_type, raw, self.armour)
        left = printed(raw - stopped)
        if not self.armour:
            text = ""
        elif self.damage_type is Tag.STAB:
            text = f", {'stopped by' if stopped else 'through'} armour {self.armour}"
        elif self.damage_type is Tag.BASH:
            text = f", less {stopped} (half of armour {self.armour}) = {left}" if stopped else ""
        else:
            text = f", less armour {self.armour} = {left}"
        if raw - stopped < 1:
            text += ", so the minimum of 1"
        if self.damage_type is Tag.HACK:
            text += f", doubled to {dealt(Tag.HACK, raw, self.armour)}"
        return text
