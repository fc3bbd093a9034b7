"""A kind of shared sheet as a file defines it: a crew, a ship, a vow."""

from typing import Annotated

from pydantic import Field

from rules import limits
from rules.abilities.counter import CounterRules
from rules.clocks import MAX_SIZE, PROGRESS
from rules.keys.shapes import Flag, Formula, Line, Named, Names, Scores, Section, up_to, whole

MAX_KINDS = 50
MAX_NUMBERS = 20
"""Stats, counters and values on one kind, each."""


class SheetKind(Section):
    text: Line | None = None
    """What it is, in a line."""
    one: Flag = False
    """Whether the campaign starts with one sheet of this kind and name, which formulas and effects can name."""
    stats: Names = Field(default=(), max_length=MAX_NUMBERS)
    """The names of its scores."""
    start: Scores = ()
    """The scores that a new one has, in order, or one for them all. By default, 0."""
    counters: CounterRules = up_to(MAX_NUMBERS)
    """Numbers that go up and down in play, each with any of max, min, start and free."""
    values: Named[Formula] = up_to(MAX_NUMBERS)
    """Names with formulas, which are always worked out."""
    hp: Annotated[int, whole(1, limits.HP)] | None = None
    """Its maximum HP. With this it can be attacked, as a ship can."""
    clock: Annotated[int, whole(1, MAX_SIZE)] | None = None
    """It is a clock of this many segments, which formulas and effects call Progress."""
    holds: Flag = True
    """No if nobody can give it things or money, as with a calendar."""

    @property
    def changeable(self) -> tuple[str, ...]:
        """The numbers that an effect can change."""
        return (*self.stats, *self.counters, *([PROGRESS] if self.clock else []))

    @property
    def numbers(self) -> tuple[str, ...]:
        """All that a formula can read of one."""
        bounded = (*(name for name, rule in self.counters.items() if rule.most), *([PROGRESS] if self.clock else []))
        return (*self.changeable, *self.values, *(f"max {name}" for name in bounded))


PLAIN_CLOCK = SheetKind.model_construct(clock=1)
"""What rules can read of a clock that has no kind. Its size is its own."""
