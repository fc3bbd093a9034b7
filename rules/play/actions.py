"""Resolving an action, and amending one. A re-roll changes a die, and taking an offer adds a choice: both replay."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from pydantic import ConfigDict, Field

from rules import text
from rules.dice import NOBODY, Roll, Source, Tray
from rules.effects import Does, Effect, Hand, apply
from rules.plans import Offer, Passage, Plan, Taken
from rules.play import interpreter, narration, shortfalls
from rules.ruleset import Ruleset
from rules.scene import Intent, Party, S, Scene
from rules.values import Frozen


class Action(Frozen, Generic[S]):
    """All that a replay needs."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    rules_version: int
    scene: Scene[S]
    intent: Intent
    choices: tuple[Offer, ...] = Field(default=(), alias="blocks")
    """The offers that have been taken."""
    rolls: tuple[Roll, ...] = ()
    """Including those that the latest revision did not need: hit, miss, hit again gives no new damage roll."""
    legacy: bool = True
    """As in `Scene`. The actions of formats 1 and 2 lack this field, which is why it defaults to True."""

    def plan(self, ruleset: Ruleset[S]) -> Plan:
        return ruleset.plan(self.scene.but(legacy=True) if self.legacy else self.scene, self.intent)


class Outcome(Frozen):
    """What came of an action. Its text has the placeholders of `rules.text`."""

    headline: str
    detail: str = ""
    steps: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    success: bool = False
    exceptional: bool = False
    attack: bool = False
    effects: tuple[Effect, ...] = ()
    rolls: tuple[Roll, ...] = ()
    failed: tuple[str, ...] = ()
    """Keys of the rolls that went against whoever threw them."""
    damaging: tuple[str, ...] = ()
    """Keys of the damage rolls."""
    offers: tuple[Offer, ...] = ()
    passages: tuple[Passage, ...] = ()
    """Where the texts of its results and offers are."""
    drawn: tuple[str, ...] = ()
    """What its draws on tables came to. No effect holds that, and `steps` has it only among the dice."""


@dataclass(frozen=True)
class Resolution(Generic[S]):
    action: Action[S]
    outcome: Outcome
    fresh: tuple[Roll, ...]
    """The dice thrown just now."""

    def __str__(self) -> str:
        names = {party.id: party.name or f"#{party.id}" for party in self.action.scene.cast}
        lines = [self.outcome.headline, *self.outcome.steps, *self.outcome.warnings]
        return text.fill("\n".join(lines), names.__getitem__, unveiled=True)


def resolve(ruleset: Ruleset[S], scene: Scene[S], intent: Intent, source: Source) -> Resolution[S]:
    """Play an action. Any refusal comes before the first die."""
    action: Action[S] = Action(rules_version=ruleset.version, scene=scene, intent=intent, legacy=False)
    return _resolved(action, action.plan(ruleset), Tray(source))


def replay(ruleset: Ruleset[S], action: Action[S], source: Source) -> Resolution[S]:
    """Play an action again with the dice that it has."""
    return _resolved(action, action.plan(ruleset), Tray(source, action.rolls))


def reroll(
    ruleset: Ruleset[S],
    action: Action[S],
    key: str,
    source: Source,
    given_up: Collection[Hand] = (),
    *,
    plan: Plan | None = None,
) -> Resolution[S]:
    """Throw one roll of an action again. Charging the token is for the caller.

    `given_up` are the hands that the target has blocked with by now. A standing order can't use them on a new hit.
    `plan` is the action's, if the caller has made it already. That of a crowd is slow to make.
    """
    action, target = action.but(choices=choices_in_force(ruleset, action, source)), action.scene.other
    if given_up and target and target.sheet.always_blocks:
        effects = replay(ruleset, action, source).outcome.effects
        here = {hand for effect in effects if effect.does is Does.BLOCK for hand in effect.hands}
        here |= {hand for choice in action.choices for hand in choice.hands}
        gone = apply(target.status, [Effect(who=target.id, does=Does.BLOCK, hands=tuple(set(given_up) - here))])
        action, plan = action.but(scene=action.scene.but(other=target.but(status=gone))), None
    tray = Tray(source, action.rolls)
    tray.again(key)
    return _resolved(action, plan or action.plan(ruleset), tray)


def take_offer(ruleset: Ruleset[S], action: Action[S], choice: Offer, source: Source) -> Resolution[S]:
    """Take one of an outcome's offers. For a block, `choice` has just the hand used. Charging is for the caller."""
    return replay(ruleset, action.but(choices=(*choices_in_force(ruleset, action, source), choice)), source)


def choices_in_force(ruleset: Ruleset[S], action: Action[S], source: Source) -> tuple[Offer, ...]:
    """An action's choices, less those that a re-roll has made needless, such as the block of what is now a miss."""
    if not action.choices:
        return ()
    return interpreter.play(action.plan(ruleset), Tray(source, action.rolls), action.choices).choices


def effects_of(scene: Scene[S], played: interpreter.Played) -> tuple[Effect, ...]:
    """All that an action did. Simulated fights take this, and skip the wording."""
    actors, acts = _actors(scene), Does.ACT_IN_FIGHT if scene.in_fight else Does.ACT
    taking_part = [Effect(who=party.id, does=acts if party.id in actors else Does.TOUCH) for party in scene.cast]
    return (*taking_part, *_drawing_once(played.effects))


def _actors(scene: Scene[S]) -> dict[int, Party[S]]:
    return {party.id: party for party in (scene.actor, *scene.helpers, *scene.fellows)}


def _resolved(action: Action[S], plan: Plan, tray: Tray) -> Resolution[S]:
    scene, intent = action.scene, action.intent
    played = interpreter.play(plan, tray, action.choices)
    taken = played.taken
    unfit = [flag for party in _actors(scene).values() if (flag := _unfit(party))]
    veiled = [party.id for party in scene.cast if party.veiled]
    quiet = {party.id for party in scene.players} - {party.id for party in (scene.actor, *scene.targets)}
    told, fell_short = shortfalls.as_they_went(plan, taken, veiled, quiet)
    outcome = Outcome(
        headline=narration.headline(scene, intent, plan, told),
        detail=narration.detail(scene, plan, taken),
        steps=(*narration.lines(intent, plan, told), *fell_short),
        warnings=(*unfit, *plan.warnings, *(warning for went in taken for warning in went.step.warnings)),
        success=any(went.result.success for went in taken),
        exceptional=not plan.of_strikes and all(went.result.exceptional for went in taken),
        attack=intent.kind == "attack",
        effects=effects_of(scene, played),
        rolls=tuple({roll.key: roll for roll in tray.used}.values()),
        failed=tuple(key for went in taken for key in _failed(went)),
        damaging=tuple(dict.fromkeys(key for went in taken for key in _damaging(went))),
        offers=played.offers,
        passages=tuple(dict.fromkeys(passage for went in taken for passage in _passages(went) if passage)),
        drawn=tuple(narration.drawn(taken)),
    )
    return Resolution(action.but(rolls=tuple(tray.rolls.values())), outcome, tuple(tray.fresh))


def _unfit(party: Party[S]) -> str | None:
    """The flag on an action by someone who should not be acting."""
    if party.status.down:
        return f"{party.tag} is {party.status.health}, and acts anyway."
    if skipped := party.status.skips:
        return f"{party.tag} loses their turn to {skipped.name}, and acts anyway."
    return None


def _drawing_once(effects: Iterable[Effect]) -> Iterator[Effect]:
    """A condition that counted in each of fifty rolls is drawn on once, unless it was given again between them."""
    drawn = set[tuple[int, str | None]]()
    for effect in effects:
        if effect.condition:
            drawn.discard((effect.who, effect.condition.name))
        elif effect.does is Does.DRAW_ON:
            if (effect.who, effect.name) in drawn:
                continue
            drawn.add((effect.who, effect.name))
        yield effect


def _passages(went: Taken) -> Iterator[Passage | None]:
    yield went.result.passage
    yield from (option.passage for option in went.step.chosen)
    if any(option.passage for option in went.step.options):
        yield from (option.passage for option, _ in interpreter.offers_of(went, ()))


def _failed(went: Taken) -> Iterator[str]:
    for roll in went.attempts[-1].values():
        for_actor = roll.who == went.step.actor or roll.who not in (went.step.target, NOBODY)
        if for_actor != went.result.success:
            yield roll.key


def _damaging(went: Taken) -> Iterator[str]:
    deciding = {roll.key for roll in went.attempts[-1].values()}
    for change, rolls in zip(went.result.changes, went.amounts, strict=True):
        if change.does is Does.DAMAGE:
            yield from (roll.key for roll in rolls.values() if roll.key not in deciding)
