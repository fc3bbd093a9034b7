"""Dice, and the tray that remembers them by who threw them and what for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules import limits
from rules.errors import Refusal
from rules.notation import Expression, Fall
from rules.notation.expression import Result
from rules.notation.operations import Operation
from rules.notation.operators import ADD, SUBTRACT
from rules.notation.parsing import pinned
from rules.notation.pools import Pool
from rules.notation.terms import LARGEST, MOST_DICE, MOST_SIDES, Cup, Number, Term
from rules.notation.terms import Source as Source
from rules.text import term
from rules.values import Frozen

NOBODY = 0
"""Who throws a die that is no character's, such as a difficulty's."""

_MOST_EARLIER = 10
_DICE = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?")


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

    @property
    def expression(self) -> Expression:
        return _expression(self.count, self.sides, self.bonus)


@lru_cache(maxsize=256)
def _expression(count: int, sides: int, bonus: int) -> Expression:
    dice: Term = Pool(Number(count), Number(sides))
    return Expression.of(Operation(ADD if bonus > 0 else SUBTRACT, (dice, Number(abs(bonus)))) if bonus else dice)


@dataclass(frozen=True, slots=True)
class Throw:
    """A roll that is called for. `who` and `label` together are its key, unique within an action."""

    who: int
    label: str
    dice: Dice | Expression
    """An expression must have a value for each of its names."""


def show_faces(faces: Iterable[int]) -> str:
    return " + ".join(f"[{face}]" for face in faces)


@lru_cache(maxsize=32)
def _replayed(formula: str, faces: tuple[int, ...]) -> tuple[Result, list[tuple[int, int]]]:
    return pinned(formula).replay(faces)


class Roll(Frozen):
    """The faces that one throw showed, and those that it showed before each re-roll.

    Plain dice have `sides` and a `bonus`. Any others have a `formula`. A roll with neither holds only its total.
    """

    who: int
    label: str
    sides: Annotated[int, Field(ge=0, le=MOST_SIDES)]
    faces: Annotated[tuple[int, ...], Field(max_length=MOST_DICE)]
    """As they were drawn, those that were dropped or re-rolled too."""
    bonus: Annotated[int, Field(ge=-LARGEST, le=LARGEST)] = 0
    earlier: tuple[tuple[int, ...], ...] = ()
    """What was `shown` before each of the latest re-rolls."""
    formula: str = ""
    """With the numbers that its names had, and no words."""
    forgotten: Annotated[int, Field(ge=0, le=LARGEST)] = 0
    """How many re-rolls came before those in `earlier`."""

    @model_validator(mode="after")
    def _could_be_thrown(self) -> Self:
        if self.formula:
            if self.sides or self.bonus:
                raise ValueError("a roll with a formula has no sides or bonus of its own")
            try:
                _replayed(self.formula, self.faces)
            except Refusal as refusal:
                raise ValueError(f"its formula can't be rolled. {refusal}") from None
        low, high, count = (1, self.sides, len(self.faces)) if self.sides else (-LARGEST, LARGEST, 1)
        for shown in (self.shown, *self.earlier):
            if len(shown) != count or (shown and not low <= min(shown) <= max(shown) <= high):
                raise ValueError(f"no dice could show the {self.label[:60]} roll")
        return self

    @property
    def key(self) -> str:
        return f"{self.who}.{self.label}"

    @property
    def total(self) -> int:
        """The faces and the dice's own bonus, or what the formula makes of them."""
        return _replayed(self.formula, self.faces)[0].total if self.formula else sum(self.faces) + self.bonus

    @property
    def fall(self) -> Fall:
        """For formulas that read this roll by name."""
        return Fall(self.total, _replayed(self.formula, self.faces)[0].kept if self.formula else self.faces)

    @property
    def thrown(self) -> tuple[tuple[int, int], ...]:
        """The sides and the face of every die."""
        if self.formula:
            return tuple(_replayed(self.formula, self.faces)[1])
        return tuple((self.sides, face) for face in self.faces if self.sides)

    @property
    def shown(self) -> tuple[int, ...]:
        """It in brief: the faces of plain dice, or else the total, before any comparison with a target."""
        return (_replayed(self.formula, self.faces)[0].rolled,) if self.formula else self.faces

    @property
    def history(self) -> str:
        """Such as "[2] → [1] → [5]"."""
        throws = [show_faces(faces) for faces in (*self.earlier, self.shown)]
        return " → ".join([f"{self.forgotten:,} more", *throws] if self.forgotten else throws)

    def after(self, old: "Roll") -> Self:
        """This roll, as the re-roll of another."""
        earlier = (*old.earlier, old.shown)
        return self.but(
            earlier=earlier[-_MOST_EARLIER:], forgotten=old.forgotten + max(0, len(earlier) - _MOST_EARLIER)
        )

    def __str__(self) -> str:
        if self.formula:
            return _replayed(self.formula, self.faces)[0].working
        return show_faces(self.faces) + term(self.bonus)


class Tray:
    """Throws dice. A throw that it already knows keeps its faces, which is what makes a replay faithful."""

    def __init__(self, source: Source, known: Iterable[Roll] = ()) -> None:
        self._source = source
        self.rolls = {roll.key: roll for roll in known}
        self.used: list[Roll] = []
        self.fresh: list[Roll] = []

    def roll(self, throw: Throw) -> Roll:
        """An expression that turns out to have no dice gives its value, and is not remembered."""
        roll = self._known(throw)
        if roll is None:
            roll = self._thrown(throw)
            if roll.formula and not roll.faces:
                return roll
            self.fresh.append(roll)
        self.rolls[roll.key] = roll
        self.used.append(roll)
        return roll

    def throw(self, label: str, dice: Dice | Expression, who: int = NOBODY) -> Roll:
        return self.roll(Throw(who, label, dice))

    def again(self, key: str) -> Roll:
        """Throw a known roll again. The new faces stand."""
        old = self.rolls[key]
        dice = pinned(old.formula) if old.formula else Dice(len(old.faces), old.sides, old.bonus)
        self.rolls[key] = roll = self._thrown(Throw(old.who, old.label, dice)).after(old)
        self.fresh.append(roll)
        return roll

    def _known(self, throw: Throw) -> Roll | None:
        """A re-roll can change the numbers in a later formula. Its faces stand for as long as its dice are the same."""
        roll = self.rolls.get(f"{throw.who}.{throw.label}")
        if roll is None or isinstance(throw.dice, Dice):
            return roll if roll and roll.sides else None
        formula = throw.dice.pinned
        if formula == roll.formula:
            return roll
        try:
            same = bool(roll.formula) and tuple(_replayed(formula, roll.faces)[1]) == roll.thrown
        except ValueError:
            return None
        return roll.but(formula=formula) if same else None

    def _thrown(self, throw: Throw) -> Roll:
        dice, cup = throw.dice, Cup(self._source)
        (dice.expression if isinstance(dice, Dice) else dice).play(cup)
        faces = tuple([face for _, face in cup.thrown])
        if isinstance(dice, Dice):
            return Roll(who=throw.who, label=throw.label, sides=dice.sides, faces=faces, bonus=dice.bonus)
        return Roll(who=throw.who, label=throw.label, sides=0, faces=faces, formula=dice.pinned)
