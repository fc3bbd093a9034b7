"""Attacks: a d20 against armour class, then damage for the target's size."""

from collections.abc import Sequence

from rules import arms
from rules.adnd.armoury import ARMOURY, full_name
from rules.adnd.checks import D20, show_total
from rules.adnd.sheet import LARGE, AdndSheet
from rules.dice import Roll, Throw
from rules.errors import Refusal
from rules.plans import Assault, Grade, Trial
from rules.scene import Intent, Scene

TWENTIES = 6
"""How many armour classes in a row need a 20."""


def needed(sheet: AdndSheet, armour_class: int) -> int:
    """The total with which this character hits that armour class."""
    plain = sheet.training.to_hit_zero - armour_class
    return min(plain, max(D20.sides, plain - (TWENTIES - 1)))


def attack(scene: Scene[AdndSheet], intent: Intent) -> Assault:
    actor, target = scene.actor, scene.target
    item = arms.weapon_for(actor, intent.weapon and full_name(intent.weapon, arms.weapons(actor.sheet)))
    if reason := ARMOURY.forbids(actor.sheet, item):
        raise Refusal(reason)
    weapon, brawn = ARMOURY.weapon(item), actor.sheet.brawn
    aim = (actor.sheet.worth("Dexterity").missile, "Dexterity") if weapon.ranged else (brawn.to_hit, "Strength")
    armour_class = ARMOURY.armour_class(target.sheet)
    least = needed(actor.sheet, armour_class)

    def tell(roll: Roll) -> Sequence[str]:
        goal = arms.veil_any(scene, f", needing {arms.figure(least)} for AC {arms.figure(armour_class)}")
        return [f"Hit: {show_total(actor, roll, aim, (intent.modifier, 'modifier'))}{goal}"]

    hit = Trial(
        item.name, (Throw(actor.id, "hit", D20),), lambda face: Grade.of(face + aim[0] + intent.modifier >= least), tell
    )
    dice = weapon.large if weapon.large and target.sheet.size == LARGE else weapon.dice
    return arms.one_attack(scene, item, arms.plain_strike(scene, hit, dice, 0 if weapon.ranged else brawn.damage))
