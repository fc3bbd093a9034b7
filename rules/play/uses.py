"""Using an ability in any system: what it costs, its plan, and its headline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic

from rules import counters, limits, modifiers, typed
from rules.abilities import Ability
from rules.abilities.ability import ROLL_OF_TEST
from rules.abilities.question import Ask
from rules.abilities.roll import Rolling
from rules.effects import Does, Effect
from rules.errors import Refusal
from rules.goods import queries
from rules.modifiers import Terms
from rules.names import called
from rules.plans import Amount, Plan, Result, Step, Taken, total_of
from rules.plans.steps import Statuses
from rules.play import crowds, formulas
from rules.rolls import asking, effects, shared
from rules.rolls.kinds import Meanings
from rules.rolls.language import Language
from rules.rolls.offers import Offered
from rules.rolls.planning import WORKS, Planning
from rules.rolls.setting import Answer, Around, Setting
from rules.rolls.speech import Speech
from rules.rolls.words import DIFFICULTY, MODIFIER, TARGET, TRAIT
from rules.ruleset import Ruleset
from rules.scene import Intent, Party, S, Scene
from rules.sheet import House
from rules.text import counted, stacked

_VERDICTS = {
    "check": ("fails", WORKS),
    "save": ("saves", "fails to save"),
    "contest": ("resists", "affected"),
    "attack": ("missed", "hit"),
}
"""For each test, the names of the user's failure and success, unless the game names its own results."""


def charge(ruleset: Ruleset[S], scene: Scene[S], ability: Ability) -> tuple[Effect, ...]:
    """The effects that pay for one use, or a refusal. What it takes from the sheet is for `goods`."""
    user = scene.actor
    if ability.on_self and any(target.id != user.id for target in scene.targets):
        raise Refusal(f"{ability.name} works only on its user. Leave out target.")
    limits.at_most(len(scene.targets), ability.max_targets or limits.TARGETS, f"targets for {ability.name}")
    if dead := next((target for target in scene.targets or (user,) if target.status.dead), None):
        raise Refusal(f"{dead.name} is dead, and nothing works on the dead. Name another target.")
    if ability.needs:
        require_met(ruleset, user, scene.house, ability.needs, f"use {ability.name}", typed=ability.short)
    if not (ability.uses or ability.cost):
        return ()
    standing = counters.of(ruleset, user, scene.house, [ability])
    defined = standing | counters.kept(ruleset, user, scene.house, [ability])
    effects: list[Effect] = []
    if ability.uses:
        if not standing[ability.name].value:
            raise Refusal(f"{user.name} has no uses of {ability.name} left. A rest gives them back.")
        effects += counters.pay(user.id, ability.name, defined[ability.name], 1)
    count, what = typed.quantity(ability.cost or "")
    if name := called(what, standing):
        if standing[name].spare < count:
            left = "too little" if user.veiled else standing[name].shown(standing[name].value)
            advice = "A rest gives it back." if standing[name].most and standing[name].rests else "`/track` changes it."
            raise Refusal(f"{ability.name} costs {ability.cost}, and {user.name} has {left}. {advice}")
        effects += counters.pay(user.id, name, defined[name], count)
    elif coin := coin_of(ruleset, user.sheet, what):
        if user.sheet.purse < count * ruleset.armoury.spoken_coins[coin]:
            left = "too little" if user.veiled else ruleset.armoury.money(user.sheet.purse)
            raise Refusal(f"{ability.name} costs {ability.cost}, and {user.name} has {left}. A GM hands out money.")
        effects.append(Effect(who=user.id, does=Does.FORFEIT, amount=count, name=coin))
    return tuple(effects)


def require_met(ruleset: Ruleset[S], user: Party[S], house: House, needs: str, to: str, *, typed: bool = False) -> None:
    language = formulas.language(ruleset, user, house, typed=typed)
    if not Setting(language, formulas.figures(ruleset, user, house)).number(needs):
        raise Refusal(f"{user.name} can {to} only if {Speech(language)(needs, condition=True)}.")


def goods(ruleset: Ruleset[S], scene: Scene[S], ability: Ability) -> list[tuple[int, str]]:
    """How many of which items one use takes: the thing itself, and a cost that is no counter."""
    taken = [(1, ability.name)] if ability.item else []
    user, (count, what) = scene.actor, typed.quantity(ability.cost or "")
    is_goods = what and not coin_of(ruleset, user.sheet, what)
    if is_goods and not called(what, counters.of(ruleset, user, scene.house, [ability])):
        taken.append((count, what))
    return taken


def price(ruleset: Ruleset[S], payer: S, ability: Ability) -> int:
    """What one use costs, in the smallest coin."""
    count, what = typed.quantity(ability.cost or "")
    coin = what and coin_of(ruleset, payer, what)
    return count * ruleset.armoury.spoken_coins[coin] if coin else 0


def coin_of(ruleset: Ruleset[S], payer: S, name: str) -> str | None:
    """The coin that a cost names, if it names one. Something in the pack that has the same name comes first."""
    armoury = ruleset.armoury
    coin = called(name, armoury.spoken_coins) if armoury.coins else None
    return coin if coin and not armoury.count(payer, name) else None


def is_hostile(ruleset: Ruleset[S], ability: Ability, target: S, house: House) -> bool:
    """Whether the ability harms its target."""
    meanings = Meanings(
        ability.conditions, ruleset.counters(target, house), ability.short, things=ruleset.armoury.things
    )
    return not ability.friendly and (ability.is_resisted or effects.harms_target(ability, meanings))


def plan(ruleset: Ruleset[S], scene: Scene[S], ability: Ability, intent: Intent) -> Plan:
    """One step if all targets must fare alike, and otherwise a step for each."""
    language = formulas.language(ruleset, scene.actor, scene.house, typed=ability.short)
    user = formulas.figures(ruleset, scene.actor, scene.house)
    answers = asking.answered(questions(ruleset, ability), user, scene, intent)
    use = _Use(ruleset, scene, ability, intent, language, answers)
    steps = use.steps()
    title = "; ".join(dict.fromkeys(step.title for step in steps if step.title))
    untold = {name: answer for name, answer in use.own_answers.items() if not (ability.test and answer.trait)}
    return Plan(steps, headline=partial(_headline, scene, ability), title=asking.told(title, untold))


def questions(ruleset: Ruleset[S], ability: Ability) -> Ask:
    """Its own, and those of the game's roll that its user makes for its test."""
    tested = ruleset.rolling(ROLL_OF_TEST[ability.test]) if ability.test and ability.test != "save" else None
    return {**(tested.ask if tested else {}), **ability.ask}


def rollings(ruleset: Ruleset[S], intent: Intent) -> list[Rolling]:
    """All that is written down of an action: its ability, and the game's own roll that it makes."""
    kind = ROLL_OF_TEST.get(intent.ability.test or "", "") if intent.ability else intent.kind
    return list(filter(None, [intent.ability, ruleset.rolling(kind)]))


def needs_a_user(ability: Ability, language: Language) -> bool:
    """Whether an ability reads or changes anything of its user's. A GM's that doesn't needs no character."""
    if ability.uses or ability.cost or ability.item or ability.test not in (None, "save"):
        return True
    if any(section.to_self for section in ability.consequences) or any(
        q.traits or q.kind for q in ability.ask.values()
    ):
        return True
    for_others = effects.names_in(ability, language, party=False) - {*ability.names, *ability.ask}
    for_others -= {*shared.common_names(language.sheets)}
    own = (name for name in for_others if not name.startswith(TARGET))
    return any(name in (TRAIT, *language.numbers) or queries.read(language.things, name) for name in own)


def by_several(scene: Scene[S], ability: Ability, alone: Sequence[Plan]) -> Plan:
    """Several users of one ability. Each throws their own damage, so no amount is shared."""

    def own(result: Result) -> Result:
        changes = (replace(change, amount=replace(change.amount, shared=False)) for change in result.changes)
        # Each line begins with a user, and a save is the target's.
        resisting = scene.other if ability.test in ("save", "contest") else None
        return replace(result, name=f"{resisting.tag} {result.name}" if resisting else result.name, changes=(*changes,))

    return Plan(
        tuple(replace(step, results=tuple(map(own, step.results))) for plan in alone for step in plan.steps),
        tuple(effect for plan in alone for effect in plan.effects),
        tuple(warning for plan in alone for warning in plan.warnings),
        partial(_headline, scene, ability),
        alone[0].title,
    )


@dataclass
class _Use(Generic[S]):
    ruleset: Ruleset[S]
    scene: Scene[S]
    ability: Ability
    intent: Intent
    language: Language
    answers: Mapping[str, Answer]
    shared: dict[str, Amount] = field(default_factory=dict)

    @property
    def own_answers(self) -> dict[str, Answer]:
        return {name: self.answers[name] for name in self.ability.ask}

    def steps(self) -> tuple[Step, ...]:
        ability, scene = self.ability, self.scene
        first = self._planning(scene.actor, scene.target)
        its_own_roll = (
            ability.names or ability.results or ability.offers or not first.used.isdisjoint((MODIFIER, DIFFICULTY))
        )
        if ability.test == "check" or not (ability.test or its_own_roll or first.reads_target):
            return (self._on_all(),)
        steps = [self._on_one(first)]
        if ability.together:  # It happens to them all at once, so no step waits to see what another left.
            steps += (self._on_one(self._planning(scene.actor, target)) for target in scene.others)
            return tuple(replace(step, together=bool(scene.others)) for step in steps)
        for target in scene.others:
            step = self._on_one(self._planning(scene.actor, target))
            steps.append(replace(step, replan=partial(self._again, target)))
        return tuple(steps)

    def _again(self, target: Party[S], changed: Statuses) -> Sequence[Step]:
        """A step as it goes after those before it, which may have changed the user."""
        now = self.scene.between(self.scene.actor, target).with_statuses(changed)
        return (self._on_one(self._planning(now.actor, now.target)),)

    def _planning(self, user: Party[S], target: Party[S], *, in_one_step: bool = False) -> Planning:
        ability, scene = self.ability, self.scene
        setting = Setting(
            self.language,
            formulas.figures(self.ruleset, user, scene.house),
            formulas.figures(self.ruleset, target, scene.house),
            ability.trait,
            ability.against,
            ability.conditions,
            ability.difficulty,
            by_gm=scene.by_gm,
            targets=len(scene.targets),
            ask=ability.ask,
            answers=self.own_answers,
            around=Around(scene, partial(formulas.figures, self.ruleset, house=scene.house)),
        )
        first = target.id == scene.target.id
        return Planning(setting, ability, shared=self.shared, in_one_step=in_one_step, first=first)

    def _on_all(self) -> Step:
        """Only the user rolls, or nobody does."""
        ability, user = self.ability, self.scene.actor
        plannings = [self._planning(user, target, in_one_step=True) for target in self.scene.targets]
        if ability.test:
            return self._tested(plannings)
        if not ability.short:
            plannings[0].take_options(self.intent)
        changes = tuple(change for planning in plannings for change in planning.outcomes(can_fail=False)[True])
        dice = sum(planning.dice for planning in plannings)
        return Step(user.id, None, "", (), (Result(WORKS, changes=changes),), lambda rolls: 0, dice=dice)

    def _on_one(self, planning: Planning) -> Step:
        ability, user, target = self.ability, planning.setting.actor, planning.setting.other.party
        if target.id == user.id and ability.is_resisted and ability.test != "save":
            raise Refusal(f"{ability.name} is rolled against someone else. Name a target, and leave out {user.name}.")
        if ability.test:
            return self._tested([planning])
        trait, against = planning.setting.trait, planning.setting.against
        resists = target.id != user.id and (against or ability.target_roll)
        ours = modifiers.terms(user, "checks", *filter(None, [trait]))
        theirs = modifiers.terms(target, "checks", *filter(None, [against])) if resists else Terms()
        step = planning.step(self.intent, "", ours, theirs)
        used_up = (*modifiers.used_up(user, ours), *modifiers.used_up(target, theirs))
        return replace(step, effects=used_up if MODIFIER in planning.used else ())

    def _tested(self, plannings: Sequence[Planning]) -> Step:
        """One of the game's own rolls, whose results also do what the ability does."""
        test, step = self.ability.test or "", self._test(plannings[0].setting)
        outcomes = [planning.outcomes() for planning in plannings]
        results = []
        for result in step.results:
            works = result.success != (test == "save")
            changes = (*result.changes, *(change for outcome in outcomes for change in outcome[works]))
            name = _VERDICTS[test][works] if step.graded else result.name
            results.append(Result(name, works, changes, result.exceptional, passage=result.passage))
        step = replace(step, options=(*step.options, *plannings[0].offers()))
        if not self.ability.short:
            step = replace(step, dice=step.dice + sum(planning.dice for planning in plannings))
        return replace(step, results=tuple(results))

    def _test(self, setting: Setting) -> Step:
        ability, user, target = self.ability, setting.actor, setting.other.party
        added = max(-limits.MODIFIER, min(limits.MODIFIER, setting.number(ability.modifier))) if ability.modifier else 0
        if added:
            name = f"for {ability.name}{' and the modifier' if self.intent.modifier else ''}"
            user, target = (party.but(modifier_name=name) for party in (user, target))
        asked = Intent(kind="check", trait=setting.trait or "", modifier=added + self.intent.modifier)
        answered = self.scene.but(chosen=tuple((name, answer.name) for name, answer in self.answers.items()))
        match ability.test:
            case "check":
                scene, asked = answered.between(user), asked.but(area=ability.area, difficulty=ability.difficulty)
                return self.ruleset.plan(scene, asked).steps[0]
            case "contest":
                asked = asked.but(kind="oppose", against=setting.against, area=ability.area)
                return self.ruleset.plan(answered.between(user, target), asked).steps[0]
            case "save":
                # Whatever helps the user hinders the save. Nobody chooses to make one, so it is planned as a GM's,
                # which spares it what a game refuses a player.
                modifier = added - self.intent.modifier
                asked = asked.but(trait=setting.against or "", difficulty=ability.difficulty, modifier=modifier)
                save = self.ruleset.plan(
                    self.scene.between(target).but(by_gm=True, chosen=()), asked.but(takes_first=True)
                ).steps[0]
                return replace(save, actor=user.id, target=target.id)
        attack = self.ruleset.plan(answered.between(user, target), asked.but(kind="attack", trait="")).steps[0]
        drawn = tuple(effect for effect in attack.effects if effect.does is Does.DRAW_ON)
        results = tuple(replace(result, changes=(), passage=None) for result in attack.results)
        options = tuple(option for option in attack.options if isinstance(option, Offered) and option.place is None)
        return replace(attack, title="to hit", results=results, effects=drawn, warnings=(), options=options)


def _headline(scene: Scene[S], ability: Ability, taken: Sequence[Taken]) -> str:
    users, targets = (scene.actor, *scene.fellows), scene.targets
    lead = f"{crowds.named(scene)} {'use' if scene.fellows else 'uses'} {ability.name}"
    lead = ability.name if scene.actor.sheet.kind else lead  # A shared sheet only stands in for a GM.
    if targets and (scene.fellows or [target.id for target in targets] != [scene.actor.id]):
        lead += f" on {counted(len(targets), 'target') if scene.others else targets[0].tag}"
    parts = list(filter(None, [_verdict(scene, ability, taken)]))
    for does, noun in ((Does.DAMAGE, "damage"), (Does.HEAL, "healing")):
        if total := total_of(taken, does, *(party.id for party in targets or users)):
            parts.append(f"{total:,} {noun}{' in all' if scene.others or scene.fellows else ''}")
    return f"{lead}: {', '.join(parts)}" if parts else lead


def _verdict(scene: Scene[S], ability: Ability, taken: Sequence[Taken]) -> str:
    worked = sum(step.result.success for step in taken)
    if ability.results:
        return ", ".join(stacked([step.result.name for step in taken]))
    if scene.fellows:
        return f"it works for {worked or 'none'} of them" if any(step.step.throws for step in taken) else ""
    if ability.test == "save":
        saved = len(taken) - worked
        alone = "the save is made" if saved else "the save fails"
        return f"{saved or 'none'} save{'s' * (saved < 2)}" if len(taken) > 1 else alone
    if not ability.test:
        return ""
    if len(taken) > 1:
        return f"{'all' if worked == len(taken) else worked or 'none'} affected"
    return "it works" if worked else "it fails"
