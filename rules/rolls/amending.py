"""Named rolls that offers can alter, by throwing dice again or by changing a value.

Each alteration is one more roll of its step, so a replay finds its dice, and whatever reads the step's rolls sees it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from operator import is_
from typing import NamedTuple

from rules.dice import Roll, Throw, side_by_side
from rules.notation import Expression, Fall, Reach
from rules.notation.operators import hull
from rules.notation.pools import MAX_SHOWN
from rules.notation.terms import Name, Number, Term, held, printed
from rules.plans import Rolls
from rules.rolls import working
from rules.rolls.formula import Formula
from rules.rolls.joint import Falls
from rules.rolls.landing import Landing, Meets, Shape, require_shape
from rules.rolls.setting import Setting, discreetly
from rules.rolls.throwing import Line, Throwing
from rules.text import signed, veil


class Again(NamedTuple):
    roll: str
    condition: Expression | None = None
    """What a die must meet, with the roll's name standing for that die. None throws the whole roll."""

    def meets(self, falls: Falls) -> Meets:
        condition, fall = self.condition, falls[self.roll]
        assert condition
        return cache(lambda die: bool(condition.value({**falls, self.roll: replace(fall, total=die)})))


class Adjustment(NamedTuple):
    roll: str
    line: Line
    sets: bool
    """Whether its line is the roll's new value. Otherwise it is added."""


Alteration = Again | Adjustment


@dataclass
class Standing:
    """How a step's rolls stand after some alterations."""

    thrown: Falls
    """The dice as they lie, before any adjustment."""
    landings: dict[str, Landing] = field(default_factory=dict)
    """For the rolls of which only some dice can be thrown again."""
    adjustments: list[tuple[Adjustment, int]] = field(default_factory=list)
    falls: Falls = field(default_factory=dict)
    """What formulas read."""


class Amending(Throwing):
    """No roll with dice may read one that is altered, since its own dice would no longer fit. Loading checks that."""

    def __init__(self, setting: Setting, rolls: tuple[str, ...]) -> None:
        super().__init__(setting, rolls)
        self.alterations: dict[str, Alteration] = {}
        """By the label of the throw that makes each."""
        self._in_part: set[str] = set()
        self._veiled: set[str] = set()
        """The rolls that a hidden number can change."""
        self._first: list[Roll | None] = []
        self._stages: list[tuple[str, Roll | None, Standing]] = []
        """How the rolls last asked about stood at first, and after each alteration. Every throw asks again."""

    def again(self, formula: Formula) -> Again:
        roll = subject_of(formula, self._rolls) or ""
        if isinstance(formula.expression.term, Name):
            return Again(roll)
        require_shape(self.named[roll].formula)
        self._in_part.add(roll)
        # The roll's name stands for one die here, so this doesn't count as reading its total.
        self.test(Formula.of(formula.filled({roll: Number(1)})))
        return Again(roll, self.setting.bound(formula, self.named))

    def allow(self, adjustments: Sequence[tuple[Adjustment, int]]) -> None:
        """Widen what is known of each roll by all that these can do, each as many times as is given."""
        reading = [pair for pair in adjustments if pair[0].line.waits]
        # Those that read rolls may be taken in any order.
        for adjustment, times in [pair for pair in adjustments if pair not in reading] + reading * len(reading):
            line = adjustment.line
            self._veiled.update([adjustment.roll] if line.hidden else ())
            for _ in range(times if line.waits else 1):
                with discreetly(Formula.of(line.formula), hidden=line.hidden):
                    by, was = line.formula.reach(self._reaches, strict=True), self._reaches[adjustment.roll]
                    scale = 1 if line.waits else times
                    added = was.low + scale * by.low, was.high + scale * by.high
                    self._widen(adjustment.roll, by[:2] if adjustment.sets else added)
                    self._follow()

    def _widen(self, name: str, span: tuple[int, int]) -> None:
        was = self._reaches[name]
        self._reaches[name] = held(Reach(*hull(was[:2], span), was.dice, was.faces))

    def _follow(self) -> None:
        for name, line in self.named.items():
            if line.waits:
                with discreetly(self.formula(name), hidden=line.hidden):
                    self._widen(name, line.formula.reach(self._reaches, strict=True)[:2])
                self._veiled.update([name] if line.formula.names & self._veiled else ())

    def hides(self, names: Iterable[str]) -> bool:
        names = list(names)
        return not self._veiled.isdisjoint(names) or super().hides(names)

    def does_anything(self, alteration: Alteration, rolls: Rolls) -> bool:
        """False if it would pick up no dice."""
        if isinstance(alteration, Adjustment):
            return True
        if not (alteration.condition and self.named[alteration.roll].has_dice):
            return self.named[alteration.roll].has_dice
        standing = self.standing(rolls)
        meets = alteration.meets(standing.falls)
        return any(meets(die.value) for dice in standing.landings[alteration.roll].dice for die in dice)

    def throw_for(self, label: str, rolls: Rolls) -> Throw | None:
        """What is thrown to make an alteration, if anything is."""
        alteration, standing = self.alterations[label], self.standing(rolls)
        if isinstance(alteration, Adjustment):
            return alteration.line.throw(label, alteration.line.given(standing.falls))
        line = self.named[alteration.roll]
        if not line.has_dice:
            return None
        if alteration.condition is None:
            return line.throw(label, line.given(standing.falls))
        dice = standing.landings[alteration.roll].picked_up(alteration.meets(standing.falls))
        return line.throw(label, dice) if dice else None

    def falls(self, rolls: Rolls) -> Falls:
        if self.alterations.keys().isdisjoint(rolls):
            return super().falls(rolls)
        return self.standing(rolls).falls

    def standing(self, rolls: Rolls, before: str = "") -> Standing:
        """After the alterations among these rolls, or after those that come before one of them."""
        named, stages = [rolls.get(line.label) for line in self.named.values()], self._stages
        if not (stages and all(map(is_, named, self._first))):
            first = super().falls(rolls)
            self._first, stages[:] = named, [("", None, Standing(dict(first), falls=first))]
            for name in self._in_part:
                self._land(stages[0][2], name, rolls.get(self.named[name].label))
        made = [label for label in takewhile(before.__ne__, rolls) if label in self.alterations]
        for place, label in enumerate(made, 1):
            if place == len(stages) or stages[place][0] != label or stages[place][1] is not rolls[label]:
                was = stages[place - 1][2]
                now = Standing(dict(was.thrown), dict(was.landings), list(was.adjustments), was.falls)
                self._alter(now, self.alterations[label], rolls[label])
                stages[place:] = [(label, rolls[label], now)]
        return stages[len(made)][2]

    def _land(self, standing: Standing, name: str, roll: Roll | None) -> None:
        """Odds hand over a landing in place of faces, or neither if no offer in question needs one."""
        if isinstance(roll, Roll):
            standing.landings[name] = Shape.of(self.named[name].given(standing.falls)).landed(roll.faces)
        elif landing := getattr(roll, "landing", None):
            standing.landings[name] = landing

    def _alter(self, standing: Standing, alteration: Alteration, roll: Roll) -> None:
        name = alteration.roll
        if isinstance(alteration, Adjustment):
            standing.adjustments.append((alteration, roll.total))
        elif alteration.condition:
            standing.landings[name] = standing.landings[name].after(alteration.meets(standing.falls), roll.faces)
            standing.thrown[name] = standing.landings[name].fall
        else:
            standing.thrown[name] = roll.fall
            self._land(standing, name, roll if name in self._in_part else None)
        standing.falls = self._summed_up(standing)

    def _summed_up(self, standing: Standing) -> Falls:
        falls: Falls = {}
        for name, line in self.named.items():
            fall = standing.thrown[name] if line.has_dice else Fall(line.value(falls))
            for adjustment, amount in standing.adjustments:
                if adjustment.roll == name:
                    fall = replace(fall, total=amount if adjustment.sets else fall.total + amount)
            falls[name] = fall
        return falls

    def tell(self, rolls: Rolls) -> list[str]:
        """The rolls as they first fell. Each offer that is taken adds a line of its own."""
        return super().tell({label: roll for label, roll in rolls.items() if label not in self.alterations})

    def told_of(self, labels: Sequence[str], rolls: Rolls) -> str:
        """What the alterations of one offer did, and the totals that they left."""
        if not (made := [label for label in rolls if label in labels]):
            return ""
        following = list(rolls)[list(rolls).index(made[-1]) + 1 :]
        stages = [self.standing(rolls, label) for label in (*made, next(iter(following), ""))]
        parts = [
            self._told_one(self.alterations[label], rolls[label], before, after)
            for label, before, after in zip(made, stages, stages[1:], strict=False)
        ]
        first, last = stages[0], stages[-1]
        shown = {name for name, line in self.named.items() if line.has_dice and last.falls[name] == last.thrown[name]}
        # A roll that only gathers changes has been told by its first.
        shown |= {name for name, line in self.named.items() if line.is_slot and not first.falls[name].total}
        moved = {name: fall.total for name, fall in last.falls.items() if fall.total != first.falls[name].total}
        return ", ".join(parts) + self._now({name: total for name, total in moved.items() if name not in shown})

    def _told_one(self, alteration: Alteration, roll: Roll, before: Standing, after: Standing) -> str:
        line, summed = self.named[alteration.roll], self._is_summed(alteration.roll)
        if isinstance(alteration, Adjustment):
            by = alteration.line
            if alteration.sets:
                return f"{line.label} becomes {self.working(by, before.falls, roll)}"
            worked = self.working(replace(by, hidden=False), before.falls, roll)
            amount = signed(roll.total) + ("" if isinstance(by.formula.term, Number) else f" ({worked})")
            return f"{line.label} {veil(amount, 'changes') if by.hidden else amount}"
        if alteration.condition is None:
            return f"{line.label} is now {self.working(line, before.falls, roll, summed=summed)}"
        landing = after.landings[alteration.roll]
        kept = landing.fall.kept
        worked = working.told(Expression("", landing.term), (), summed=summed)
        instead = "hidden" if line.hides_dice or len(kept) > MAX_SHOWN else side_by_side(kept)
        return f"{line.label} is now {veil(worked, instead) if line.hidden else worked}"

    def _now(self, totals: Mapping[str, int]) -> str:
        told = {name: f"{self.named[name].label} {printed(total)}" for name, total in totals.items()}
        seen = [text for name, text in told.items() if not self.hides([name])]
        whole, public = (f". Now {', '.join(texts)}" if texts else "" for texts in (list(told.values()), seen))
        return whole if whole == public else veil(whole, public)


def subject_of(formula: Formula, rolls: Sequence[str]) -> str | None:
    """The roll that a part of `again` is about, which is the first that it names."""
    found: list[str] = []

    def note(term: Term) -> Term:
        found.extend([term.name] if isinstance(term, Name) and term.name in rolls else ())
        return term

    formula.expression.term.rewritten(note)
    return next(iter(found), None)
