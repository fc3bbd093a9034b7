"""Checks, contests and the roll to hit: a score and a d6, against a difficulty or against another's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules import modifiers, typed
from rules.arms import veil_any, versus
from rules.dice import Roll, Throw
from rules.effects import HANDS
from rules.errors import Refusal
from rules.modifiers import Terms
from rules.names import exact, pick
from rules.notation.terms import printed
from rules.plans import Grade, Trial
from rules.scene import Intent, Party, Scene
from rules.systems.d6.sheet import D6Sheet
from rules.systems.d6.switches import ULTRALIGHT
from rules.systems.d6.tables import D6, DIFFICULTIES, METALS, TRAITS
from rules.text import listed


@dataclass(frozen=True)
class _Effort:
    """One character's side of a trial."""

    party: Party[D6Sheet]
    trait: str
    more: Terms

    @classmethod
    def at(cls, party: Party[D6Sheet], trait: str, typed: int = 0) -> "_Effort":
        more = modifiers.terms(party, "checks", trait, party.sheet.statistic(trait), typed=typed)
        return cls(party, trait, more)

    @cached_property
    def score(self) -> int:
        return self.party.sheet.score(self.trait)

    def total(self, die: int) -> int:
        return self.score + die + self.more.total

    def throw(self, label: str) -> Throw:
        return Throw(self.party.id, label, D6)

    def tell(self, roll: Roll) -> str:
        total = printed(self.total(roll.total))
        return self.party.veil(f"{self.score} {self.trait} + {roll}{self.more} = {total}", roll)


def trait_names(sheet: D6Sheet, typed: str) -> Sequence[str]:
    """A bonus on a statistic helps the skills under it."""
    trait = pick(typed, (*TRAITS, *sheet.trades), "statistic or skill")
    return tuple(dict.fromkeys((trait, sheet.statistic(trait))))


def check(scene: Scene[D6Sheet], intent: Intent) -> Trial:
    trait = _own_trait(scene, intent)
    difficulty = typed.difficulty(intent.difficulty, DIFFICULTIES)
    effort = _Effort.at(scene.actor, trait, intent.modifier)
    return Trial(
        trait,
        (effort.throw("check"),),
        lambda die: Grade.of(effort.total(die) >= difficulty),
        lambda roll: [f"{effort.tell(roll)} v difficulty {difficulty}"],
    )


def oppose(scene: Scene[D6Sheet], intent: Intent) -> Trial:
    trait = _own_trait(scene, intent)
    against = _opposing_trait(scene, intent.against or trait)
    ours = _Effort.at(scene.actor, trait, intent.modifier)
    theirs = _Effort.at(scene.target, against)
    on_a_tie = Grade.SUCCESS if scene.in_fight and not scene.legacy else Grade.TIE

    def judge(our_die: int, their_die: int) -> Grade:
        lead = ours.total(our_die) - theirs.total(their_die)
        return Grade.of(lead > 0) if lead else on_a_tie

    def tell(our_roll: Roll, their_roll: Roll) -> list[str]:
        working = f"{ours.tell(our_roll)} v {theirs.tell(their_roll)}"
        if ours.total(our_roll.total) != theirs.total(their_roll.total):
            return [working]
        if on_a_tie.success:  # A tie gives away a hidden score, and only one that is thrown again must be shown.
            return [working + veil_any(scene, ", a tie, which the attacker wins")]
        return [f"{working}, a tie"]

    return Trial(versus(trait, against), (ours.throw("contest"), theirs.throw("contest")), judge, tell)


def to_hit(scene: Scene[D6Sheet], title: str, skill: str, modifier: int) -> Trial:
    actor, target = scene.actor, scene.target
    attack = _Effort(actor, skill, modifiers.terms(actor, "attacks", skill, typed=modifier))
    defence = _Effort(target, "Agility", modifiers.terms(target, "defence"))
    return Trial(
        title,
        (attack.throw("hit"), defence.throw("defence")),
        lambda hit, dodge: Grade.of(attack.total(hit) >= defence.total(dodge)),
        lambda hit, dodge: [f"{attack.tell(hit)} v {defence.tell(dodge)}"],
        heading="Hit",
    )


def _own_trait(scene: Scene[D6Sheet], intent: Intent) -> str:
    actor = scene.actor
    trait = pick(intent.trait, (*TRAITS, *actor.sheet.trades), "statistic or skill", "`/rules` skills lists them.")
    if trait == "Sorcery" and not scene.by_gm and not ULTRALIGHT.on(scene.house):
        touched = [*map(actor.holding, HANDS), *(item for item in actor.sheet.gear if item.place == "worn")]
        if metal := list(dict.fromkeys(item.name for item in touched if item and item.material in METALS)):
            raise Refusal(
                f"Nobody can cast while touching metal, and {actor.name} is touching {listed(metal, 'and')}. "
                "Put it away with `/gear wield` and place:pack, or ask a GM to make the roll."
            )
    return trait


def _opposing_trait(scene: Scene[D6Sheet], text: str) -> str:
    """The target's trades answer only to their whole name, so that no refusal lists them to a player."""
    own, theirs = scene.actor.sheet, scene.target.sheet
    known = (*TRAITS, *own.trades, *(theirs.trades if scene.by_gm else ()))
    name = exact(text, theirs.trades) or pick(text, dict.fromkeys(known), "statistic or skill")
    if shared := exact(name, (*TRAITS, *theirs.trades)):
        return shared
    # Whoever lacks a trade has it at its statistic, like any skill that was never changed.
    return next(skill.statistic for skill in own.skills if skill.name == name)
