"""Resolving an action, and amending one: a re-roll and a block are both a change followed by a replay."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Generic

from rules import text
from rules.dice import Roll, Source, Throw, Tray
from rules.effects import Does, Effect, Hand, apply
from rules.plans import Assault, Grade, Trial
from rules.ruleset import Ruleset
from rules.scene import Intent, S, Scene
from rules.values import Frozen

MOST_TIES = 12
"""A contest that ties this often in a row is left to the GM. Fair d6s do that once in two thousand million."""


class Block(Frozen):
    """A hit that the target may block, or has chosen to."""

    who: int
    strike: int
    hands: tuple[Hand, ...]
    damage: int = 0


class Action(Frozen, Generic[S]):
    """All that a replay needs."""

    rules_version: int
    scene: Scene[S]
    intent: Intent
    blocks: tuple[Block, ...] = ()
    rolls: tuple[Roll, ...] = ()
    """Including those that the latest revision did not need: hit, miss, hit again gives no new damage roll."""


class Outcome(Frozen):
    """What came of an action. Its text has the gaps of `rules.text`."""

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
    offers: tuple[Block, ...] = ()

    def regret(self, who: int) -> Roll | None:
        """The roll that this character would most likely want thrown again."""
        own = [roll for roll in self.rolls if roll.who == who]
        others = [roll for roll in self.rolls if roll.who != who and roll.key not in self.failed]
        likely = [roll for keys in (self.failed, self.damaging) for roll in own if roll.key in keys]
        return next(iter(likely or own[::-1] or others or self.rolls), None)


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
    action = Action.model_construct(rules_version=ruleset.version, scene=scene, intent=intent)
    return _play(ruleset, action, Tray(source))


def replay(ruleset: Ruleset[S], action: Action[S], source: Source) -> Resolution[S]:
    """Play an action again with the dice that it has."""
    return _play(ruleset, action, Tray(source, action.rolls))


def reroll(
    ruleset: Ruleset[S], action: Action[S], key: str, source: Source, given_up: Collection[Hand] = ()
) -> Resolution[S]:
    """Throw one roll of an action again. Charging the token is for the caller.

    `given_up` are the hands that the target has blocked with by now. A standing order can't use them on a new hit.
    """
    target = action.scene.other
    if given_up and target and target.sheet.always_blocks:
        effects = replay(ruleset, action, source).outcome.effects
        here = {hand for effect in effects if effect.does is Does.BLOCK for hand in effect.hands}
        here |= {choice.hands[0] for choice in action.blocks}
        gone = apply(target.status, [Effect(who=target.id, does=Does.BLOCK, hands=tuple(set(given_up) - here))])
        action = action.but(scene=action.scene.but(other=target.but(status=gone)))
    tray = Tray(source, action.rolls)
    tray.again(key)
    return _play(ruleset, action, tray)


def block(ruleset: Ruleset[S], action: Action[S], offer: Block, hand: Hand, source: Source) -> Resolution[S]:
    """Take up one of an outcome's offers. Charging the hand is for the caller."""
    return replay(ruleset, action.but(blocks=(*action.blocks, offer.but(hands=(hand,)))), source)


@dataclass
class _Telling:
    """An outcome in the making."""

    tray: Tray
    effects: list[Effect]
    steps: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    damaging: list[str] = field(default_factory=list)

    def roll(self, throws: tuple[Throw, ...], suffix: str) -> list[Roll]:
        return [self.tray.roll(replace(throw, label=throw.label + suffix)) for throw in throws]

    def trial(self, trial: Trial, suffix: str = "") -> Grade:
        for ties in range(MOST_TIES):
            rolls = self.roll(trial.throws, f"{suffix} after tie {ties}" if ties else suffix)
            self.steps += trial.tell(*rolls)
            if (grade := trial.judge(*(roll.total for roll in rolls))) is not Grade.TIE:
                self.failed += [roll.key for roll in (rolls[1:] if grade.success else rolls[:1])]
                return grade
        return Grade.TIE

    def outcome(self, headline: str, detail: str, success: bool) -> Outcome:
        return Outcome(
            headline=headline,
            detail=detail,
            steps=tuple(self.steps),
            success=success,
            effects=tuple(self.effects),
            rolls=tuple(self.tray.used),
            failed=tuple(self.failed),
            damaging=tuple(self.damaging),
        )


def _play(ruleset: Ruleset[S], action: Action[S], tray: Tray) -> Resolution[S]:
    scene = action.scene
    plan = ruleset.plan(scene, action.intent)
    acts = Does.ACT_IN_FIGHT if scene.in_fight else Does.ACT
    effects = [Effect(who=party.id, does=Does.TOUCH if party is scene.other else acts) for party in scene.cast]
    telling = _Telling(tray, effects)
    outcome = _attack(action, plan, telling) if isinstance(plan, Assault) else _test(scene, plan, telling)
    return Resolution(action.but(rolls=tuple(tray.rolls.values())), outcome, tuple(tray.fresh))


def _test(scene: Scene[S], trial: Trial, telling: _Telling) -> Outcome:
    grade = telling.trial(trial)
    actor = "The group" if scene.helpers else scene.actor.tag
    if grade is Grade.TIE:
        headline = f"{actor} ties {MOST_TIES} times over: the GM decides"
    elif scene.other is None:
        headline = f"{actor} {'succeeds' if grade.success else 'fails'}"
    else:
        headline = f"{actor} {'wins' if grade.success else 'loses'} against {scene.other.tag}"
    return telling.outcome(headline, _titled(trial, grade), grade.success).but(exceptional=grade.exceptional)


def _attack(action: Action[S], assault: Assault, telling: _Telling) -> Outcome:
    actor, target = action.scene.actor, action.scene.target
    chosen = {choice.strike: choice.hands[0] for choice in action.blocks}
    guard = None if target.status.down else assault.guard
    free = [hand for hand in guard.hands if hand not in chosen.values()] if guard else []
    details, hits, open_hits = [], [], []
    telling.effects += assault.effects
    for number, strike in enumerate(assault.strikes, 1):
        suffix = f" {number}" if len(assault.strikes) > 1 else ""
        grade = telling.trial(strike.trial, suffix)
        details.append(_titled(strike.trial, grade))
        if not grade.success:
            continue
        rolls = telling.roll(strike.throws, suffix)
        telling.damaging += [roll.key for roll in rolls[:1]]
        by_order = bool(number not in chosen and target.sheet.always_blocks and free)
        if by_order:
            telling.effects.append(Effect(who=target.id, does=Does.BLOCK, hands=(free.pop(0),)))
        blocked = None
        if guard and (by_order or number in chosen):
            blocked = telling.tray.throw(f"block{suffix}", guard.dice, target.id)
        harm = strike.harm([roll.total for roll in rolls], blocked.total if blocked else 0)
        telling.steps += strike.tell(rolls, blocked)
        if by_order:
            telling.steps.append(f"{target.tag} blocks by standing order")
        telling.effects.append(Effect(who=target.id, does=Does.DAMAGE, amount=harm.damage))
        if harm.wound:
            telling.effects.append(Effect(who=target.id, does=Does.WOUND, amount=harm.wound))
        hits.append(harm.damage)
        if blocked is None:
            open_hits.append((number, harm.damage))
    offers = [Block(who=target.id, strike=n, hands=tuple(free), damage=damage) for n, damage in open_hits if free]
    detail = "; ".join(details if len(set(details)) > 1 else details[:1])
    outcome = telling.outcome(_blows(actor.tag, target.tag, hits, len(assault.strikes)), detail, bool(hits))
    return outcome.but(attack=True, warnings=assault.warnings, offers=tuple(offers))


def _blows(actor: str, target: str, hits: list[int], strikes: int) -> str:
    if not hits:
        return f"{actor} misses {target}"
    total = f"for {sum(hits)}" if any(hits) else "but does no damage"
    return f"{actor} hits {target} {total}" + (f" with {len(hits)} of {strikes} strikes" if strikes > 1 else "")


def _titled(trial: Trial, grade: Grade) -> str:
    return f"{trial.title}, {grade}" if grade.exceptional else trial.title
