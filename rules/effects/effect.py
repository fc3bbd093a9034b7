"""An effect, and what it does to a status.

An effect says what happened, never the resulting total. That lets an earlier effect be amended or voided, and
the later ones applied again on top.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import groupby
from typing import Self

from pydantic import model_validator

from rules import limits
from rules.effects import melee
from rules.effects.does import Does
from rules.effects.happening import Happening
from rules.effects.melee import Hand
from rules.effects.status import VERDICTS, ActiveCondition, Counter, Signed, Status
from rules.values import Frozen, Note


class Effect(Frozen):
    who: int
    does: Does
    amount: Signed = 0
    """Below 0 only as the new value of a counter."""
    hands: tuple[Hand, ...] = ()
    name: Note | None = None
    """Of the counter or the thing that changes, or the condition that is cured or drawn on."""
    number: Note | None = None
    """Which number of the named thing is mended or worn."""
    condition: ActiveCondition | None = None
    counter: Counter | None = None
    """The counter as the sheet defines it at the time, so that its maximum follows the sheet."""
    event: Happening | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        does, amount = self.does, self.amount
        if (needed := _NEEDS.get(does)) and getattr(self, needed) is None:
            raise ValueError(f"{does} needs a {needed}")
        if amount < 0 and does is not Does.SET_COUNT:
            raise ValueError(f"the amount of {does} can't be negative")
        if amount >= len(VERDICTS) and does is Does.JUDGE:
            raise ValueError("there is no such verdict")
        return self


_NAMED = (Does.CURE, Does.DRAW_ON, Does.GAIN, Does.LOSE, Does.PAY, Does.SET_COUNT, Does.TRACK, Does.UNTRACK)
_NEEDS = dict.fromkeys(_NAMED, "name") | {Does.AFFLICT: "condition"}


def apply(status: Status, effects: Iterable[Effect]) -> Status:
    """The status after these effects, in order. The caller must refuse an `overdraft`, and too many tokens."""
    for draws, run in groupby(effects, key=lambda effect: effect.does is Does.DRAW_ON):
        # A roll draws on every condition that it counts, and that changes only those that last for one roll.
        if not draws or any(condition.once for condition in status.conditions):
            status = reduce(_apply, run, status)
    return status


def overdraft(status: Status, effects: Iterable[Effect]) -> Effect | None:
    """The first of one character's effects that takes more tokens, or more of a counter, than they have by then."""
    for effect in effects:
        if effect.does in (Does.SPEND, Does.REVOKE) and effect.amount > status.tokens:
            return effect
        if effect.does is Does.PAY and effect.amount > _counter(status, effect).spare:
            return effect
        status = _apply(status, effect)
    return None


def share_of(who: int, effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Those of the effects that are on one character."""
    return tuple(effect for effect in effects if effect.who == who)


def realised(status: Status, effect: Effect) -> Effect | None:
    """A healing, a cure or a change to a counter as far as it really goes, or None if it changes nothing.

    This is for wording. The stored effect keeps its whole amount, since after an undo more of it may apply.
    """
    if effect.does is Does.CURE:
        return effect if status.condition(effect.name or "") else None
    if effect.does is Does.HEAL:
        after = _apply(status, effect)
        return effect.but(amount=after.hp - status.hp) if (after.hp, after.wound) != (status.hp, status.wound) else None
    if effect.does in (Does.GAIN, Does.LOSE, Does.SET_COUNT):
        was, now = _counter(status, effect).value, _counter(_apply(status, effect), effect).value
        return effect.but(amount=now if effect.does is Does.SET_COUNT else abs(now - was)) if now != was else None
    return effect


def _apply(status: Status, effect: Effect) -> Status:
    if (status.dead and effect.does in (Does.REST, Does.REST_FOR)) or (status.down and effect.does is Does.WOUND):
        return status
    after, changes = _apply_common(status, effect), melee.changes(status, effect.does, effect.amount, effect.hands)
    if after.conditions is not status.conditions and after.hp > after.full_hp:
        after = after.but(hp=after.full_hp)
    return after.but(**changes) if changes else after


def _apply_common(status: Status, effect: Effect) -> Status:
    """What an effect does to the fields that every game has."""
    amount = effect.amount
    match effect.does:
        case Does.ACT | Does.ACT_IN_FIGHT:
            return status if status.acted and status.touched else status.but(acted=True, touched=True)
        case Does.TOUCH:
            return status if status.touched else status.but(touched=True)
        case Does.DAMAGE:
            return _at(status, status.hp - amount)
        case Does.HEAL:
            return _at(status, status.hp + amount) if amount else status
        case Does.REST:
            return _rested(status, (status.but(conditions=_lasting(status)).full_hp + 1) // 2)
        case Does.REST_FOR:
            return _rested(status, amount)
        case Does.SET_HP:
            return _at(status, amount)
        case Does.SET_MAX_HP:
            resized = status.but(max_hp=amount)
            return resized.but(hp=min(status.hp, resized.full_hp) if status.touched else resized.full_hp)
        case Does.AWARD:
            return status.but(tokens=status.tokens + amount, earned=status.earned + amount)
        case Does.REVOKE:
            return status.but(tokens=status.tokens - amount, earned=max(0, status.earned - amount))
        case Does.SPEND:
            return status.but(tokens=status.tokens - amount, spent=status.spent + amount)
        case Does.BEGIN_TURN:
            counted = (
                _a_round_on(condition.but(due=False)) if condition.due else condition for condition in status.conditions
            )
            return status.but(in_turn=True, conditions=tuple(filter(None, counted)))
        case Does.END_TURN:
            return _after_turn(status).but(in_turn=False)
        case Does.WITHDRAW:
            return status.but(in_turn=False)
        case Does.LEAVE_FIGHT | Does.END_FIGHT:
            return status.but(in_turn=False, conditions=_lasting(status))
        case Does.KILL:
            return _killed(status)
        case Does.JUDGE:
            # Death comes as its condition becomes true, so that a GM can still bring someone back.
            dies = VERDICTS[amount] == "dead" != status.verdict
            return (_killed(status) if dies else status).but(verdict=VERDICTS[amount])
        case Does.REVIVE:
            return status.but(dead=False)
        case Does.AFFLICT:
            return _afflicted(status, effect.condition) if effect.condition else status
        case Does.CURE | Does.DRAW_ON:
            borne = status.condition(effect.name or "")
            return _without(status, borne) if borne and (borne.once or effect.does is Does.CURE) else status
        case Does.GAIN | Does.LOSE | Does.PAY | Does.SET_COUNT | Does.TRACK:
            counter = _counter(status, effect)
            changed = {Does.GAIN: counter.value + amount, Does.SET_COUNT: amount, Does.TRACK: counter.value}
            counter = counter.at(changed.get(effect.does, counter.value - amount))
            counters = {**status.counters, effect.name or "": counter}
            if counter.score and counter.value == counter.most:
                del counters[effect.name or ""]
            return status.but(counters=counters)
        case Does.UNTRACK:
            return status.but(
                counters={name: counter for name, counter in status.counters.items() if name != effect.name}
            )
    return status


def _at(status: Status, hp: int) -> Status:
    hp = 0 if status.dead else max(0, min(status.full_hp, hp))
    return status.but(hp=hp, touched=True, wound=status.wound if hp else 0)


def _killed(status: Status) -> Status:
    return _at(status, 0).but(dead=True, conditions=())


def _rested(status: Status, healed: int) -> Status:
    counters = {}
    for name, counter in status.counters.items():
        if counter.most is None or not counter.rests:
            counters[name] = counter
        elif not counter.kept:  # One that the rules keep is forgotten, and so starts again from the sheet as it is now.
            counters[name] = counter.at(counter.most)
    rested = status.but(conditions=_lasting(status), counters=counters)
    return rested.but(hp=min(rested.full_hp, status.hp + healed))


def _after_turn(status: Status) -> Status:
    if lost := status.lost_each_turn:
        status = _at(status, status.hp - lost)
    counted = (
        condition.but(due=True) if condition.lingers else _a_round_on(condition) for condition in status.conditions
    )
    return status.but(conditions=tuple(filter(None, counted))) if status.conditions else status


def _a_round_on(condition: ActiveCondition) -> ActiveCondition | None:
    """The condition with a round less, or None if that was its last."""
    if condition.rounds is None:
        return condition
    return condition.but(rounds=condition.rounds - 1) if condition.rounds > 1 else None


def _lasting(status: Status) -> tuple[ActiveCondition, ...]:
    """The conditions that outlast a fight or a rest: those with no count of rounds."""
    return tuple(condition for condition in status.conditions if condition.rounds is None)


def _afflicted(status: Status, condition: ActiveCondition) -> Status:
    """The status with this condition in place of any of the same name.

    At the limit the oldest is dropped, since an action can't be refused once its dice are thrown.
    """
    if status.dead:
        return status
    others = _without(status, status.condition(condition.name)).conditions
    if status.in_turn and condition.rounds:
        condition = condition.but(lingers=True)
    return status.but(conditions=(*others, condition)[-limits.CONDITIONS :])


def _without(status: Status, condition: ActiveCondition | None) -> Status:
    return status.but(conditions=tuple(other for other in status.conditions if other is not condition))


def _counter(status: Status, effect: Effect) -> Counter:
    """The counter that an effect changes."""
    stored = status.counters.get(effect.name or "")
    if stored and effect.counter:
        return effect.counter.resumed(stored)
    return stored or effect.counter or Counter(kept=False)
