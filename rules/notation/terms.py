"""What a dice expression is made of, and the limits that hold it."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

MOST_CHARACTERS = 200
MOST_DICE = 1_000
"""In one request: every repeat and every explosion counts."""
MOST_SIDES = 1_000_000
MOST_BRACKETS = 20
MOST_REPEATS = 20
LARGEST = 10**15
"""No total, nor any step towards one, may be able to pass this. It is still exact in JSON and in a spreadsheet."""

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
"""Division rounds down, at once and also below zero: 7/2 is 3, and −7/2 is −4."""


@dataclass(frozen=True)
class Pool:
    """Dice of one size, of which the `keep` highest or lowest count."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    """A die that shows its top face is thrown again and added to itself, before any die is dropped."""


@dataclass(frozen=True)
class Negation:
    term: "Term"


@dataclass(frozen=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"


Term = int | Pool | Negation | Operation


@dataclass(frozen=True)
class Expression:
    text: str
    """The dice as typed, without the note."""
    term: Term
    repeats: int = 1
    note: str | None = None


def pools(term: Term) -> list[Pool]:
    """Every pool in a term, from left to right."""
    match term:
        case Operation(left, _, right):
            return pools(left) + pools(right)
        case Negation(inner):
            return pools(inner)
    return [term] if isinstance(term, Pool) else []


def combine(left: tuple[int, int], sign: str, right: tuple[int, int]) -> tuple[int, int]:
    """The least and most that an operation can give, from those of its two sides."""
    corners = [OPERATIONS[sign](one, other) for one in left for other in right]
    return min(corners), max(corners)
