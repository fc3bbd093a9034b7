"""Dice, and the tray that remembers them by who threw them and what for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, Self

from rules import limits
from rules.errors import Refusal
from rules.text import term
from rules.values import Frozen

NOBODY = 0
"""Who throws a die that is no character's, such as a difficulty's."""

_DICE = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?")


class Source(Protocol):
    """Where faces come from. `random.Random` and `random.SystemRandom` both fit."""

    def randint(self, a: int, b: int, /) -> int: ...


@dataclass(frozen=True, slots=True)
class Dice:
    """Some dice of one size, plus a bonus: 2d6−1."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Read a weapon's dice."""
        if not (found := _DICE.fullmatch("".join(typed.lower().replace("−", "-").split()))):
            raise Refusal(f"I can't read “{typed[:60]}” as damage. Write it like 1d6 or 2d6-1.")
        return cls(
            limits.within(int(found[1] or 1), 1, limits.WEAPON_DICE, "A weapon's number of dice"),
            limits.within(int(found[2]), 1, limits.WEAPON_SIDES, "The sides of a weapon's die"),
            limits.within(int(found[3] or 0), -limits.MODIFIER, limits.MODIFIER, "A weapon's bonus"),
        )

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{term(self.bonus).replace(' ', '')}"


@dataclass(frozen=True, slots=True)
class Throw:
    """A roll that is called for. `who` and `label` together are its key, unique within an action."""

    who: int
    label: str
    dice: Dice


def show_faces(faces: Iterable[int]) -> str:
    return " + ".join(f"[{face}]" for face in faces)


class Roll(Frozen):
    """The faces that one throw showed, and those that it showed before each re-roll."""

    who: int
    label: str
    sides: int
    faces: tuple[int, ...]
    bonus: int = 0
    earlier: tuple[tuple[int, ...], ...] = ()

    @property
    def key(self) -> str:
        return f"{self.who}.{self.label}"

    @property
    def total(self) -> int:
        """The faces and the dice's own bonus."""
        return sum(self.faces) + self.bonus

    def __str__(self) -> str:
        return show_faces(self.faces) + term(self.bonus)


class Tray:
    """Throws dice. A throw that it already knows keeps its faces, which is what makes a replay faithful."""

    def __init__(self, source: Source, known: Iterable[Roll] = ()) -> None:
        self._source = source
        self.rolls = {roll.key: roll for roll in known}
        self.used: list[Roll] = []
        self.fresh: list[Roll] = []

    def roll(self, throw: Throw) -> Roll:
        roll = self.rolls.get(f"{throw.who}.{throw.label}")
        if roll is None:
            dice = throw.dice
            faces = self._faces(dice.count, dice.sides)
            roll = self._keep(Roll(who=throw.who, label=throw.label, sides=dice.sides, faces=faces, bonus=dice.bonus))
        self.used.append(roll)
        return roll

    def throw(self, label: str, dice: Dice, who: int = NOBODY) -> Roll:
        return self.roll(Throw(who, label, dice))

    def again(self, key: str) -> Roll:
        """Throw a known roll again. The new faces stand."""
        old = self.rolls[key]
        return self._keep(old.but(faces=self._faces(len(old.faces), old.sides), earlier=(*old.earlier, old.faces)))

    def _faces(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self._source.randint(1, sides) for _ in range(count))

    def _keep(self, roll: Roll) -> Roll:
        self.rolls[roll.key] = roll
        self.fresh.append(roll)
        return roll
