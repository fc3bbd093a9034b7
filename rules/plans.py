"""How a system describes an action before any die is thrown.

A plan names its dice and gives pure functions of their totals. Play calls those functions with the faces rolled,
and odds calls them with every face there could be, so the two cannot disagree. Every refusal belongs in the making
of the plan.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from rules.dice import Dice, Roll, Throw
from rules.effects import Effect, Hand


class Grade(IntEnum):
    """How a trial went for the actor."""

    EXCEPTIONAL_FAILURE = -2
    FAILURE = -1
    TIE = 0
    """Every die of the trial is thrown again."""
    SUCCESS = 1
    EXCEPTIONAL_SUCCESS = 2

    @classmethod
    def of(cls, success: bool) -> "Grade":
        return cls.SUCCESS if success else cls.FAILURE

    @property
    def success(self) -> bool:
        return self > Grade.TIE

    @property
    def exceptional(self) -> bool:
        return abs(self) == 2

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Trial:
    """A check, a contest, or the roll to hit."""

    title: str
    """What is tested, for the headline: "Stealth against Hearing". It must not give away a foe's numbers."""
    throws: tuple[Throw, ...]
    """The actor's first, then the opposition's if it rolls."""
    judge: Callable[..., Grade]
    """Takes the total of each throw."""
    tell: Callable[..., Sequence[str]]
    """Takes the `Roll` of each throw, and gives the lines that show every die and term."""
    unaided: Callable[..., Grade] | None = None
    """`judge` without the help that the actor applies after seeing the roll, where there is such help."""
    aid: str = ""
    """The name of that help."""


class Harm(NamedTuple):
    damage: int
    wound: int = 0


@dataclass(frozen=True)
class Strike:
    """One blow of an attack."""

    trial: Trial
    """Its title is the weapon or the kind of blow: "stab"."""
    throws: tuple[Throw, ...]
    """Made on a hit: the damage roll first, then any of the target's."""
    harm: Callable[[Sequence[int], int], Harm]
    """Takes the total of each throw, and the total of the block or 0."""
    tell: Callable[[Sequence[Roll], Roll | None], Sequence[str]]
    """Takes the `Roll` of each throw and of the block, and gives the lines that show the damage."""


@dataclass(frozen=True)
class Guard:
    """The hands with which the target could block now. Each blocks one hit."""

    hands: tuple[Hand, ...]
    dice: Dice


@dataclass(frozen=True)
class Assault:
    """A whole attack. Labels need not differ between its strikes: they are numbered when there are several."""

    strikes: tuple[Strike, ...]
    effects: tuple[Effect, ...] = ()
    """What attacking does to the attacker, hit or miss: hands used, a weapon thrown."""
    warnings: tuple[str, ...] = ()
    """What the GM should know, such as a hand used twice. A warning never stops the attack."""
    guard: Guard | None = None
    reload: int = 0
    """Whole turns spent before it can be made again."""
