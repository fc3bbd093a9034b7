"""Attacks: a d20 against armour class, then damage for the target's size."""

from collections.abc import Sequence

from rules import arms, modifiers
from rules.dice import Roll, Throw
from rules.errors import Refusal
from rules.modifiers import Terms
from rules.names import pick
from rules.notation.terms import printed
from rules.plans import Assault, Grade, Trial
from rules.scene import Intent, Party, Scene
from rules.systems.adnd.armoury import ARMOURY, full_name
from rules.systems.adnd.checks import D20, show_total
from rules.systems.adnd.sheet import LARGE, AdndSheet
from rules.systems.adnd.tables import BACKSTAB_TIMES, BACKSTAB_TO_HIT, EXTRA_ATTACK_LEVEL, FIGHTER, THIEF, at_level

BACKSTAB = "backstab"
TWENTIES = 6
"""How many armour classes in a row need a 20."""


def needed(sheet: AdndSheet, armour_class: int) -> int:
    """The total with which this character hits that armour class."""
    plain = sheet.to_hit_zero - armour_class
    return min(plain, max(D20.sides, plain - (TWENTIES - 1)))


def attack(scene: Scene[AdndSheet], intent: Intent) -> Assault:
    actor, target = scene.actor, scene.target
    item = arms.weapon_for(actor, intent.weapon and full_name(intent.weapon, arms.weapons(actor.sheet)))
    if reason := ARMOURY.forbids(actor.sheet, item):
        raise Refusal(reason)
    weapon, brawn = ARMOURY.weapon(item), actor.sheet.brawn
    backstab = intent.style is not None
    if intent.style is not None:
        _allow_backstab(actor, intent.style, weapon)
    magic = (item.bonus, "magic")
    aim = Terms(
        (
            (actor.sheet.worth("Dexterity").missile, "Dexterity") if weapon.ranged else (brawn.to_hit, "Strength"),
            magic,
            (BACKSTAB_TO_HIT if backstab else 0, BACKSTAB),
            *modifiers.terms(actor, "attacks", typed=intent.modifier),
        )
    )
    hit = _to_hit(scene, BACKSTAB if backstab else item.name, aim)
    dice = weapon.large if weapon.large and target.sheet.size == LARGE else weapon.dice
    times = at_level(BACKSTAB_TIMES, actor.sheet.level) if backstab else 1
    strike = arms.plain_strike(scene, hit, dice, 0 if weapon.ranged else brawn.damage, more=[magic], times=times)
    return arms.one_attack(scene, item, *[strike] * (1 if weapon.ranged else _melee_strikes(scene)))


def _to_hit(scene: Scene[AdndSheet], title: str, aim: Terms) -> Trial:
    actor, target = scene.actor, scene.target
    armour_class = ARMOURY.armour_class(target.sheet)
    least = needed(actor.sheet, armour_class)
    guard = modifiers.terms(target, "defence")
    added = Terms((*aim, *((-amount, f"for {target.tag}'s {name}") for amount, name in guard)))

    def tell(roll: Roll) -> Sequence[str]:
        goal = arms.veil_any(scene, f", needing {printed(least)} for AC {printed(armour_class)}")
        return [f"{show_total(actor, roll, *added)}{goal}"]

    throws = (Throw(actor.id, "hit", D20),)
    return Trial(title, throws, lambda face: Grade.of(face + added.total >= least), tell, heading="Hit")


def _melee_strikes(scene: Scene[AdndSheet]) -> int:
    sheet = scene.actor.sheet
    if sheet.character_class != FIGHTER:
        return 1
    if scene.target.sheet.under_one_hit_die:
        return sheet.level
    # Outside a fight there are no rounds, and an attack counts as the first.
    return 2 if sheet.level >= EXTRA_ATTACK_LEVEL and (scene.round or 1) % 2 else 1


def _allow_backstab(actor: Party[AdndSheet], style: str, weapon: arms.Weapon) -> None:
    pick(style, (BACKSTAB,), "style", "The only one in this game is a thief's backstab.")
    if actor.sheet.character_class != THIEF:
        raise Refusal(f"Only a thief can backstab, and {actor.name} is no thief. Leave out style.")
    if weapon.ranged:
        raise Refusal("A backstab takes a melee weapon. Name one, or leave out style.")
