"""The named rolls of one action, ready to throw, to tell, and to work out the odds of."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import lcm
from typing import Self, cast

from rules.dice import Roll, Throw
from rules.goods import queries
from rules.notation import Expression, Fall, Reach
from rules.notation.terms import Labelled, Number, Term, printed
from rules.nouns import after_one
from rules.plans import Call, Rolls
from rules.rolls import working
from rules.rolls.figures import Figures
from rules.rolls.formula import Formula
from rules.rolls.joint import Falls, joint_odds
from rules.rolls.landing import Landing
from rules.rolls.setting import Setting, discreetly
from rules.rolls.words import AGAINST, AGAINST_IS, DIFFICULTY, TARGET, TRAIT, TRAIT_IS
from rules.text import veil
from rules.work import Work


@dataclass(frozen=True)
class Line:
    """One formula with the sheets' numbers filled in. Only the names of earlier rolls are left in it."""

    label: str
    who: int
    formula: Expression
    reach: Reach
    waits: bool
    """Whether it reads an earlier roll."""
    hidden: bool
    """Whether its terms would give away a number that players may not see."""
    hides_dice: bool
    """Whether its dice would too, since such a number decides how many there are, or their size."""
    aimed: bool = False
    """Whether it reads anything of the target's."""
    heading: str = ""
    """What a reply calls it, if that is not its label, which keys its dice."""

    @property
    def has_dice(self) -> bool:
        return self.reach.dice > 0

    @property
    def is_slot(self) -> bool:
        """Whether it is just 0, and so is there only for an offer to change."""
        return self.formula.term == Number(0)

    def given(self, falls: Falls) -> Expression:
        return self.formula.bind(falls)

    def throw(self, label: str, dice: Expression) -> Throw:
        """Of its own dice, or of those that an offer throws again."""
        return Throw(self.who, label, dice, aimed=self.aimed, hides_dice=self.hides_dice)

    def value(self, falls: Falls) -> int:
        """The value of a line that throws nothing. It may still have a pool, of no dice."""
        return self.given(falls).replay(())[0].total if self.formula.has_dice else self.formula.value(falls)


@dataclass(frozen=True, eq=False)
class RollClass:
    """Stands in odds for all the ways that a roll can fall which no formula tells apart. It is compared by identity."""

    who: int
    fall: Fall
    landing: Landing | None = None

    @property
    def total(self) -> int:
        return self.fall.total


class Throwing:
    """Each formula is checked as it is added, so that nothing can go wrong with it once dice are thrown."""

    def __init__(self, setting: Setting, rolls: tuple[str, ...]) -> None:
        self.setting = setting
        self._rolls = rolls
        self.named: dict[str, Line] = {}
        self.dice = 0
        """The most dice that the named rolls can throw."""
        self.conditions: list[Expression] = []
        """Those of the results, in order."""
        self.readers: list[Expression] = []
        """Every formula that reads a roll."""
        self._reaches: dict[str, Reach] = {}
        self._summed: set[str] = set()
        self._looked_at: set[str] = set()
        self._unshown: dict[str, None] = {}
        """The names whose numbers no sum shows."""

    def by(self, figures: Figures) -> Self:
        """The same rolls, with another character's numbers in place of the actor's."""
        other = copy(self)
        other.setting = replace(self.setting, ours=figures, weapon=None, _known={})
        return other

    def formula(self, text: str) -> Formula:
        return self.setting.language.formula(text, self._rolls, self.setting.ask)

    def add(self, name: str, label: str, who: int, formula: Formula) -> None:
        """A named roll, which later formulas can read."""
        line = self.line(label, who, formula)
        self._note(formula.unshown)
        self.named[name], self._reaches[name] = line, line.reach
        self.dice += line.reach.dice

    def condition(self, formula: Formula) -> Expression:
        self._note(formula.names)
        self.conditions.append(self.test(formula))
        return self.conditions[-1]

    def test(self, formula: Formula) -> Expression:
        """A formula with no dice, whose numbers are not told."""
        bound = self._bound(formula)
        if formula.divides:
            with discreetly(formula, hidden=self.hides(formula.names)):
                bound.reach(self._reaches, strict=True)
        return bound

    def line(self, label: str, who: int, formula: Formula) -> Line:
        hidden = self.hides(formula.names)
        with discreetly(formula, hidden=hidden):
            bound = self._bound(formula)
            reach = bound.reach(self._reaches, strict=True)
        # What a GM typed for a foe's ability is one of that foe's numbers.
        hidden = hidden or (self.setting.language.typed and self.setting.actor.veiled)
        waits = not formula.names.isdisjoint(self.named)
        aimed = reads_target(formula) or any(self.named[name].aimed for name in formula.names & self.named.keys())
        return Line(label, who, bound, reach, waits, hidden, hidden and self.hides(formula.unshown), aimed)

    def hides(self, names: Iterable[str]) -> bool:
        """Whether any of these follows from a number that players may not see."""
        return any((self.named.get(name) or self.setting[name]).hidden for name in names)

    def _bound(self, formula: Formula) -> Expression:
        bound = self.setting.bound(formula, self.named)
        if not formula.names.isdisjoint(self.named):
            self.readers.append(bound)
            self._looked_at.update(formula.looked_at)
            self._summed.update(formula.summed)
        return bound

    @property
    def reads_faces(self) -> bool:
        return bool(self._looked_at)

    def call(self, line: Line) -> tuple[Call, ...]:
        """The throw for a line, if it has dice."""
        if not line.has_dice:
            return ()
        if not line.waits:
            return (line.throw(line.label, line.formula),)
        return (lambda rolls: line.throw(line.label, line.given(self.falls(rolls))),)

    def falls(self, rolls: Rolls) -> Falls:
        """The named rolls as far as they have been thrown, with those that are only sums of them."""
        falls: Falls = {}
        for name, line in self.named.items():
            if not line.has_dice:
                falls[name] = Fall(line.value(falls))
            elif (roll := rolls.get(line.label)) is None:
                break
            else:
                # Where no formula looks at dice, odds hand over nothing but totals.
                falls[name] = getattr(roll, "fall", None) or Fall(roll.total)
        return falls

    def tell(self, rolls: Rolls) -> list[str]:
        falls = self.falls(rolls)
        shown = {name: line for name, line in self.named.items() if not self._is_blank(name, falls, rolls)}
        lines = (
            self.told(line, falls, rolls, summed=self._is_summed(name), optional=place > 0)
            for place, (name, line) in enumerate(shown.items())
        )
        return [*lines, *self._footing()]

    def told(self, line: Line, falls: Falls, rolls: Rolls, *, summed: bool = True, optional: bool = False) -> str:
        """Players get no `optional` line at all if they may see none of it. An effect tells its own amount."""
        heading, roll = line.heading or line.label, rolls.get(line.label)
        label = heading[0].upper() + heading[1:]
        if line.hidden and optional and (line.hides_dice or not (roll and roll.faces)):
            return veil(f"{label}: {self.working(replace(line, hidden=False), falls, roll, summed=summed)}")
        return f"{label}: {self.working(line, falls, roll, summed=summed)}"

    def working(self, line: Line, falls: Falls, roll: Roll | None, *, summed: bool = True) -> str:
        formula = line.formula
        if line.waits:
            formula = Expression("", formula.filled(falls).term.rewritten(self._relabelled))
        told = working.told(formula, roll.faces if roll else (), summed=summed)
        return veil(told, working.bare(None if line.hides_dice else roll)) if line.hidden else told

    def _is_blank(self, name: str, falls: Falls, rolls: Rolls) -> bool:
        """Whether it is a bare 0, as a blow is that an `if` has ruled out."""
        line, fall = self.named[name], falls.get(name)
        roll = rolls.get(line.label)
        if line.hidden or (roll and roll.faces) or (fall and fall.total and not line.is_slot):
            return False
        return line.is_slot or working.told(line.given(falls), ()) == "0"

    def _relabelled(self, term: Term) -> Term:
        """An earlier roll goes by the name of its own line."""
        if not (isinstance(term, Labelled) and (earlier := self.named.get(term.label))):
            return term
        return replace(term, label=after_one(earlier.label) if term.term == Number(1) else earlier.label)

    def _is_summed(self, name: str) -> bool:
        """Whether its total matters, or only its dice."""
        return name in self._summed or name not in self._looked_at

    def hands(self, work: Work) -> Iterator[tuple[Rolls, int]]:
        """`Step.outcome_classes`: the dice are folded over only what the formulas read of them."""
        joint = joint_odds({name: line.formula for name, line in self.named.items()}, self.readers, work)
        thrown = [(name, line) for name, line in self.named.items() if line.has_dice]
        whole = lcm(*{chance.denominator for _, chance in joint})
        for falls, chance in joint:
            hand = {line.label: RollClass(line.who, falls[name]) for name, line in thrown}
            yield cast(Rolls, hand), chance.numerator * (whole // chance.denominator)

    def _note(self, names: Collection[str]) -> None:
        in_title = {name for name, answer in self.setting.answers.items() if not answer.trait}
        own = self.setting.ours.names
        in_title |= {name for name in names if name.startswith((TRAIT_IS, AGAINST_IS)) and name not in own}
        self._unshown |= dict.fromkeys(sorted(set(names) - self.named.keys() - in_title))

    def _footing(self) -> Sequence[str]:
        """Lines for the numbers that decided how many dice there were, or what they had to meet."""
        shown: dict[str, None] = {}
        hidden: dict[str, None] = {}
        for name in sorted(self._unshown, key=lambda name: name != TRAIT):
            value, label, is_hidden, is_die, _ = self.setting[name]
            if value == 1 and not is_hidden and queries.is_quality(self.setting.language.things, name):
                continue  # "With class 1" would tell a player nothing.
            if isinstance(value, int) and (value or is_hidden or name in (TRAIT, AGAINST, DIFFICULTY)):
                (hidden if is_hidden else shown)[f"{label} {'d' * is_die}{printed(value)}"] = None
        if hidden:
            return [f"With {veil(', '.join([*shown, *hidden]), ', '.join([*shown, 'hidden numbers']))}"]
        return [f"With {', '.join(shown)}"] if shown else []


def reads_target(formula: Formula) -> bool:
    return any(name.startswith(TARGET) or name == AGAINST for name in formula.names)
