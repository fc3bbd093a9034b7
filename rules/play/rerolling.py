"""Choosing the roll that a token goes on, when its player names none."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from rules.dice import Roll, Source, Tray
from rules.errors import Refusal
from rules.plans import Plan, Taken
from rules.play import interpreter
from rules.play.actions import Action, Outcome
from rules.play.interpreter import Thrower
from rules.scene import S

_MAX_TRIED = 400
"""How many dice may be tried, since this is done while other servers wait. Past it, the player is asked."""
_FORMULA_COST = 4  # A die in a formula counts as this many plain ones.


def likeliest_rerolls(outcome: Outcome, who: int) -> list[Roll]:
    """Every roll, beginning with those that this character would most want thrown again."""
    own = [roll for roll in outcome.rolls if roll.who == who]
    regretted = [roll for keys in (outcome.failed, outcome.damaging) for roll in own if roll.key in keys]
    opposing = [roll for roll in outcome.rolls if roll.who != who and roll.key not in outcome.failed]
    ordered = (*regretted, *(opposing if regretted else ()), *reversed(own), *opposing, *outcome.rolls)
    return list({roll.key: roll for roll in ordered}.values())


def default_reroll_for(plan: Plan, action: Action[S], outcome: Outcome, who: int) -> Roll | None:
    """The likeliest roll whose other faces could change a result or an amount. None if no such roll is found.

    A single die is tried with each of its faces. Several dice are tried all high, all low and then all alike.
    """
    tray = Tray(_Faces(1, 0), action.rolls)
    taken = interpreter.play(plan, tray, action.choices).taken
    steps = [(thrower, went, went.rolls) for thrower, went in zip(Thrower.for_steps(plan, tray), taken, strict=True)]
    left = _MAX_TRIED
    for roll in likeliest_rerolls(outcome, who):
        for thrower, went, rolls in steps:
            cost = sum(len(other.faces) * (1 if other.plain else _FORMULA_COST) for other in rolls.values())
            for source in _other_faces(roll) if roll.key in rolls else ():
                if left <= 0:
                    return None
                left -= cost
                if _changes(replace(thrower, tray=Tray(source, rolls.values())), went, roll.key):
                    return roll
    return None


def _changes(thrower: Thrower, went: Taken, key: str) -> bool:
    """Whether the step goes differently once this roll is thrown again."""
    try:
        thrower.tray.again(key)
        again = thrower.judge(went.step)
        tied = len(again.attempts) != len(went.attempts)
        return tied or again.result is not went.result or thrower.settle(again, []).effects != went.effects
    except Refusal:  # These faces would explode past the limit on dice.
        return False


def _other_faces(roll: Roll) -> Iterator[Source]:
    most = max(sides for sides, _ in roll.thrown)
    return (_Faces(face, len(roll.faces)) for face in (most, *range(1, most)))


class _Faces:
    """Shows one face, or the nearest, on the first few dice. Any more count upwards, so that explosions end."""

    def __init__(self, face: int, dice: int) -> None:
        self._face, self._dice, self._thrown = face, dice, count()

    def randint(self, low: int, high: int, /) -> int:
        thrown = next(self._thrown)
        return min(self._face, high) if thrown < self._dice else low + (thrown - self._dice) % (high - low + 1)
