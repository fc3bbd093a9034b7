"""Ability checks, saving throws, thief skills and contests."""

import re
from collections.abc import Sequence

from rules import arms, modifiers
from rules.dice import Dice, Roll, Throw
from rules.errors import Refusal
from rules.modifiers import Terms
from rules.names import choose, exact
from rules.notation.terms import printed
from rules.plans import Grade, Trial
from rules.scene import Intent, Party, Scene
from rules.systems.adnd.scores import ABILITIES
from rules.systems.adnd.sheet import AdndSheet, within_chance
from rules.systems.adnd.tables import SAVES, THIEF_SKILLS
from rules.text import listed, term

D20, D100 = Dice(1, 20), Dice(1, 100)
MENTAL_SAVE, BLAST_SAVE = "Mental save", "Blast save"
ANY_SAVE = "saves"

_DANGERS = {f"{danger} save": danger for dangers in SAVES for danger in dangers}
_DANGERS |= {MENTAL_SAVE: "Spell", BLAST_SAVE: "Spell"}
_HELPED_BY_ARMOUR = (BLAST_SAVE, "Breath save")
_NAMES = {
    **{name: name for name in (*ABILITIES, *_DANGERS, *THIEF_SKILLS)},
    **{", ".join(dangers): f"{dangers[0]} save" for dangers in SAVES},
    **{f"{danger}s": f"{danger} save" for danger in ("Rod", "Wand", "Spell")},
    "Petrification": "Petrifaction save",
    "Paralyzation": "Paralysis save",
    "Breath weapon": "Breath save",
    "Climb walls": "Climb",
    "Traps": "Find traps",
    "Hear noise": "Hear",
    "Hide in shadows": "Hide",
    "Move silently": "Move quietly",
    "Open locks": "Locks",
    "Pick locks": "Locks",
    "Pick pockets": "Pockets",
}
_SAVE_AGAINST = re.compile(r"^\s*(?:save|saving throw)\b[\s:]*(?:(?:against|versus|vs?)\b\.?)?", re.IGNORECASE)


def traits(sheet: AdndSheet) -> Sequence[str]:
    return (*ABILITIES, *_DANGERS, *sheet.thief_skills)


def trait_names(sheet: AdndSheet, typed: str) -> Sequence[str]:
    if exact(typed, (ANY_SAVE, "saving throws")):
        return (ANY_SAVE,)
    trait = _trait(typed)
    if trait not in _DANGERS:
        return (trait,)
    return tuple(dict.fromkeys((trait, f"{_DANGERS[trait]} save", ANY_SAVE)))


def check(scene: Scene[AdndSheet], intent: Intent) -> Trial:
    actor, trait = scene.actor, _trait(intent.trait)
    more = modifiers.terms(actor, "checks", *trait_names(actor.sheet, trait), typed=intent.modifier)
    if trait in _DANGERS:
        return _save(actor, trait, more)
    if trait in ABILITIES:
        dice, own, most = D20, actor.sheet.scores[trait], actor.sheet.scores[trait] + more.total
    elif chance := actor.sheet.thief_skills.get(trait):
        dice, own, most = D100, chance, within_chance(chance + more.total)
    else:
        raise Refusal(f"{trait} is a thief's skill, and {actor.name} is no thief. Check an ability, such as Dexterity.")
    return Trial(
        trait,
        (Throw(actor.id, "check", dice),),
        judge=lambda face: Grade.of(face <= most),
        tell=lambda roll: [f"Check: {roll}{_at_most(actor, most, trait, own, more)}"],
    )


def oppose(scene: Scene[AdndSheet], intent: Intent) -> Trial:
    actor, target = scene.actor, scene.target
    ability = _ability(intent.trait)
    against = _ability(intent.against or ability)
    own, their_own = actor.sheet.scores[ability], target.sheet.scores[against]
    more = modifiers.terms(actor, "checks", ability, typed=intent.modifier)
    their_more = modifiers.terms(target, "checks", against)
    most, theirs = own + more.total, their_own + their_more.total

    def judge(face: int, their_face: int) -> Grade:
        return Grade.of(face <= most and not face <= their_face <= theirs)

    def tell(roll: Roll, their_roll: Roll) -> Sequence[str]:
        both = roll.total <= most and their_roll.total <= theirs
        verdict = ". Both succeed, so the higher die wins, and a tie goes to the defender" if both else ""
        return [
            f"{actor.tag}: {roll}{_at_most(actor, most, ability, own, more)}",
            f"{target.tag}: {their_roll}{_at_most(target, theirs, against, their_own, their_more)}"
            + arms.veil_any(scene, verdict),
        ]

    throws = (Throw(actor.id, "contest", D20), Throw(target.id, "contest", D20))
    return Trial(arms.versus(ability, against), throws, judge, tell)


def show_total(party: Party[AdndSheet], roll: Roll, *terms: tuple[int, str]) -> str:
    """A d20 with whatever is added to it."""
    added = "".join(term(*parts) for parts in terms)
    total = roll.total + sum(amount for amount, _ in terms)
    return f"{roll}{party.veil(f'{added} = {printed(total)}' if added else '')}"


def _save(actor: Party[AdndSheet], name: str, more: Terms) -> Trial:
    least = actor.sheet.save(_DANGERS[name])
    wisdom = actor.sheet.worth("Wisdom").mental_save if name == MENTAL_SAVE else 0
    armour = actor.sheet.armour.bonus if actor.sheet.armour and name in _HELPED_BY_ARMOUR else 0
    added = Terms(((wisdom, "Wisdom"), (armour, "magic armour"), *more))

    def tell(roll: Roll) -> Sequence[str]:
        return [f"Save: {show_total(actor, roll, *added)}{actor.veil(f', needing at least {least}')}"]

    return Trial(name, (Throw(actor.id, "save", D20),), lambda face: Grade.of(face + added.total >= least), tell)


def _at_most(party: Party[AdndSheet], most: int, trait: str, own: int, more: Terms) -> str:
    kept = "" if most == own + more.total else ", kept within 1 to 99"
    working = f"{trait} {own}{more}{kept}" if more else trait
    return party.veil(f", needing at most {printed(most)} ({working})")


def _trait(text: str) -> str:
    advice = "Name an ability, a save such as poison, or a thief's skill."
    return choose(_SAVE_AGAINST.sub("", text).strip() or text, _NAMES, "trait", advice)


def _ability(text: str) -> str:
    if (trait := _trait(text)) not in ABILITIES:
        raise Refusal(f"A contest is between abilities: {listed(ABILITIES)}. Use `/check` for {trait}.")
    return trait
