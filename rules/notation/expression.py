"""The one type for dice: what is typed to /roll, an ability's damage, a formula in a game file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

from rules import limits
from rules.errors import Refusal
from rules.notation.advantage import Advantage
from rules.notation.operations import Operation
from rules.notation.operators import COMPARISON, SIGNED
from rules.notation.pools import Pool
from rules.notation.readings import Fall, Reading, names_among, names_in
from rules.notation.terms import (
    MAX_BRACKETS,
    MAX_DICE,
    MAX_PINNED,
    MAX_REPEATS,
    MAX_TERMS,
    Cup,
    KnownFaces,
    Labelled,
    Name,
    Number,
    Part,
    Reach,
    Scope,
    Term,
    printed,
    unlabelled,
)

_NO_NAMES = Scope({}, strict=True)
_NOT_IN_A_LABEL = str.maketrans("[]", "()")


class Evaluation(NamedTuple):
    """One throw of an expression."""

    total: int
    """For a roll against a target, 1 or 0."""
    working: str
    """Every die and term: "[4] + [3] + 2"."""
    line: str
    """The working and what it comes to: "[4] + [3] + 2 = 9"."""
    outcome: str
    """For a headline: "9", "3 successes" or "19, success"."""
    kept: tuple[int, ...]
    rolled: int
    """The total that was held against the target, if there is one."""
    alone: bool = False
    """True if the working is a single term, and so says the total already."""


@dataclass(frozen=True)
class Expression:
    text: str
    """The dice as typed, without the note. `str` gives them in our own spelling."""
    term: Term
    repeats: int = 1
    note: str | None = None
    title: str = ""
    then: tuple["Expression", ...] = ()
    """The rolls after a semicolon."""
    advantage: Advantage | None = None
    """An advantage that is not yet applied, because a name has yet to be replaced by its dice."""
    remarks: tuple[str, ...] = field(default=(), compare=False)
    """Where the text could have meant something else: how it was read, and how to write the other."""

    names: frozenset[str] = field(init=False, compare=False, repr=False)
    """The names that have no value yet."""
    has_dice: bool = field(init=False, compare=False, repr=False)
    _counts: bool = field(init=False, compare=False, repr=False)
    """Whether its first roll comes to a number of successes."""

    def __post_init__(self) -> None:
        terms = self.term.walk()
        limits.at_most(len(terms), MAX_TERMS, "terms in one roll")
        scores = [term.die.score for term in terms if isinstance(term, Pool)]
        names, has_dice = names_among(terms), bool(scores)
        for other in self.then:
            names, has_dice = names | other.names, has_dice or other.has_dice
        vars(self).update(names=names, has_dice=has_dice, _counts=bool(scores) and all(scores))

    @classmethod
    def of(cls, term: Term) -> Self:
        return cls(term.spell(), term)

    def __str__(self) -> str:
        text = self.term.spell() + (f" {self.advantage.spell()}" if self.advantage else "")
        text = f"{self.repeats}x {text}" if self.repeats > 1 else text
        text = f"{self.title}: {text}" if self.title else text
        return "; ".join([text, *map(str, self.then)]) if self.then else text

    @property
    def rolls(self) -> tuple["Expression", ...]:
        """One expression for each roll that it asks for."""
        if self.repeats == 1 and not self.then:
            return (self,)
        own = Expression(self.term.spell(), self.term, title=self.title, advantage=self.advantage)
        return (own,) * self.repeats + tuple(roll for other in self.then for roll in other.rolls)

    @property
    def target(self) -> Operation | None:
        """The comparison, if this is a roll that succeeds or fails."""
        return self.term if isinstance(self.term, Operation) and self.term.binding == COMPARISON else None

    @cached_property
    def pinned(self) -> str:
        """Its spelling without labels, so that it holds nothing that a member wrote."""
        return self.term.rewritten(unlabelled).spell()

    def bind(self, values: "Mapping[str, int | Expression | Fall]") -> "Expression":
        """With values in place of names. Once no name is left, whatever could go wrong in throwing it is refused."""
        if self.names.isdisjoint(values):
            return self
        bound = self.filled(values)
        limits.at_most(len(text := str(bound)), MAX_PINNED, "characters in a roll, once its names are filled in")
        limits.at_most(depth_of(text), 3 * MAX_BRACKETS, "brackets deep, once its names are filled in")
        return bound.checked()

    def filled(self, values: "Mapping[str, int | Expression | Fall]") -> "Expression":
        """`bind` without its checks, for a roll that has been thrown already."""

        def fill(term: Term) -> Term:
            if isinstance(term, Reading):
                return _read(term, values.get(term.roll))
            if not isinstance(term, Name) or term.name not in values:
                return term
            value = values[term.name]
            if not isinstance(value, Expression):
                return _named(int(value), term.name)
            return _named(value.term.number, term.name) if isinstance(value.term, Number) else value.term

        term, advantage = self.term.rewritten(fill), self.advantage
        if advantage and not advantage.waits(term):
            term, advantage = advantage.within(term), None
        return replace(self, term=term, advantage=advantage, then=tuple(other.filled(values) for other in self.then))

    def checked(self) -> "Expression":
        """Refuse all that can be known to be wrong before a die is thrown."""
        rolls = dice = 0
        for part in (self, *self.then):
            rolls += part.repeats
            dice += 0 if self.names else part.repeats * part.term.reach(_NO_NAMES).dice
        limits.at_most(rolls, MAX_REPEATS, "rolls at once")
        limits.at_most(dice, MAX_DICE, "dice in one roll")
        return self

    def reach(self, known: Mapping[str, Reach] | None = None, *, strict: bool = False) -> Reach:
        """Bounds on its result and its dice, given those of its names. It is refused if it could pass a limit.

        `strict` also refuses what only some values would make wrong, such as dividing by zero.
        """
        reach = self.term.reach(Scope(known or {}, strict))
        limits.at_most(reach.dice, MAX_DICE, "dice in one roll")
        return reach

    def value(self, values: Mapping[str, int | Fall] | None = None) -> int:
        """What an expression with no dice comes to. A condition gives 1 or 0."""
        try:
            return self.term.value(values or {})
        except ZeroDivisionError:
            raise Refusal(f"{self} would divide by zero. Change the formula, or the score that is 0.") from None

    def play(self, cup: Cup) -> Evaluation:
        """Throw it once."""
        if self.target is None:
            total, working, _, kept = part = self.term.throw(cup)
            outcome = printed(total)
            if self._counts:
                outcome += " success" if total == 1 else " successes"
            return Evaluation(total, working, f"{working} = {outcome}", outcome, kept, total, _is_alone(part))
        operator = self.target.operator
        rolled, needed = (side.throw(cup) for side in self.target.operands)
        met = operator.function(rolled.total, needed.total)
        sign = operator.printed or operator.spelling
        working = f"{_summed(rolled)}, needing {sign} {_summed(needed)}"
        verdict = "success" if met else "failure"
        outcome = f"{printed(rolled.total)}, {verdict}"
        return Evaluation(int(met), working, f"{working}: {verdict}", outcome, rolled.kept + needed.kept, rolled.total)

    def replay(self, faces: Iterable[int]) -> tuple[Evaluation, list[tuple[int, int]]]:
        """What it comes to with these faces, and the sides of each. ValueError if its dice could not show them."""
        known = KnownFaces(faces)
        cup = known.cup()
        result = self.play(cup)
        if next(known.faces, None) is not None:
            raise ValueError(f"{self} doesn't throw that many dice")
        return result, cup.thrown


def depth_of(text: str) -> int:
    """How deep its brackets go."""
    return max(accumulate(((character == "(") - (character == ")") for character in text), initial=0))


def _is_alone(part: Part) -> bool:
    return part.binding >= SIGNED and part.text.partition(" ")[0].strip("[]") == printed(part.total)


def _summed(part: Part) -> str:
    """A part's text and its total, unless the text is only that total."""
    return part.text if _is_alone(part) else f"{part.text} = {printed(part.total)}"


def _named(number: int, name: str) -> Term:
    return Labelled(Number(number), name.translate(_NOT_IN_A_LABEL))


def _read(reading: Reading, fall: object) -> Term:
    if isinstance(fall, Fall):
        reading = replace(reading, fall=fall)
    if names_in(reading):
        return reading
    reading.reach(_NO_NAMES)
    value = reading.value({})
    return _named(value, reading.label(value))
