"""Attacks: one contest to hit, then damage."""

from collections.abc import Sequence

from rules import arms
from rules.dice import Roll, Throw, show_faces
from rules.percentile.armoury import ARMOURY, innate
from rules.percentile.checks import Attempt, Bound, area_for, score_floor
from rules.percentile.sheet import COMBAT, PercentileSheet
from rules.plans import Assault, Harm, Strike
from rules.scene import Intent, Scene
from rules.text import term

LEAST_DAMAGE = 1


def attack(scene: Scene[PercentileSheet], intent: Intent) -> Assault:
    actor, target = scene.actor, scene.target
    item = arms.weapon_for(actor, intent.weapon, innate(actor.sheet))
    working = f"Strength and Agility average {actor.sheet.prowess} × 5{term(intent.modifier, 'modifier')}"
    top = Bound(actor.sheet.attack_number + intent.modifier, working)
    area = area_for(actor, intent.area, COMBAT)
    hit = Attempt(scene, "hit", area, top, score_floor(target, "Agility"), "No roll could have hit.")
    bonus, armour = actor.sheet.damage_bonus, ARMOURY.protection(target.sheet.armour)

    def harm(totals: Sequence[int], blocked: int) -> Harm:
        return Harm(max(LEAST_DAMAGE, totals[0] + bonus - armour))

    def tell(rolls: Sequence[Roll], block: Roll | None) -> Sequence[str]:
        (roll,) = rolls
        damage = harm([roll.total], 0).damage
        total = f" = {damage}" if damage == roll.total + bonus - armour else f", raised to the least damage of {damage}"
        dealt = actor.veil(f"{roll}{term(bonus, 'Strength')}", show_faces(roll.faces))
        return [f"Damage: {dealt}{target.veil(term(-armour, 'armour'))}{arms.veil_any(scene, total)}"]

    throws = (Throw(actor.id, "damage", ARMOURY.weapon(item).dice),)
    return arms.one_attack(scene, item, Strike(hit.trial(item.name), throws, harm, tell))
