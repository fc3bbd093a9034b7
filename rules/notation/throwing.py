"""Throwing a dice expression, and showing every die."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Source
from rules.errors import Refusal
from rules.notation.terms import MOST_DICE, OPERATIONS, Expression, Negation, Operation, Pool, Term

_SUM, _PRODUCT, _SINGLE = range(3)
_PRINTED = str.maketrans("-*/", "−×÷")


@dataclass(frozen=True)
class Thrown:
    totals: tuple[int, ...]
    """One for each repeat."""
    steps: tuple[str, ...]
    """A line of plain text for each repeat: "[4] + [3] (dropped [1]) + 2 = 9". A die that exploded reads [6!]."""
    faces: tuple[tuple[int, int], ...]
    """The sides and the face of every die, dropped ones too."""


class _Part(NamedTuple):
    total: int
    text: str
    binding: int
    """How tightly the text holds together, which decides whether it needs brackets."""

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def throw(expression: Expression, source: Source) -> Thrown:
    """Throw the dice. The only refusal left by now is for explosions that pass the limit on dice."""
    cup = _Cup(source)
    parts = [cup.part(expression.term) for _ in range(expression.repeats)]
    steps = tuple(f"{part.text} = {part.total}".translate(_PRINTED) for part in parts)
    return Thrown(tuple(part.total for part in parts), steps, tuple(cup.faces))


class _Cup:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.faces: list[tuple[int, int]] = []

    def part(self, term: Term) -> _Part:
        match term:
            case int():
                return _Part(term, str(term), _SINGLE)
            case Pool():
                return self._pool(term)
            case Negation(inner):
                part = self.part(inner)
                return _Part(-part.total, f"-{part.within(_SINGLE)}", _PRODUCT)
            case Operation(left, sign, right):
                one, other = self.part(left), self.part(right)
                binding = _SUM if sign in "+-" else _PRODUCT
                text = f"{one.within(binding)} {sign} {other.within(binding if sign == '+' else binding + 1)}"
                return _Part(OPERATIONS[sign](one.total, other.total), text, binding)

    def _pool(self, pool: Pool) -> _Part:
        dice = [self._die(pool) for _ in range(pool.count)]
        order = sorted(range(pool.count), key=lambda at: dice[at].total, reverse=pool.highest)
        kept, dropped = ([dice[at] for at in sorted(places)] for places in (order[: pool.keep], order[pool.keep :]))
        text = " + ".join(die.text for die in kept)
        if dropped:
            text += f" (dropped {', '.join(die.text for die in dropped)})"
        return _Part(sum(die.total for die in kept), text, dice[0].binding if pool.count == 1 else _SUM)

    def _die(self, pool: Pool) -> _Part:
        faces = [self._face(pool.sides)]
        while pool.explodes and faces[-1] == pool.sides:
            faces.append(self._face(pool.sides))
        text = "".join(f"[{face}!] + " for face in faces[:-1]) + f"[{faces[-1]}]"
        return _Part(sum(faces), text, _SINGLE if len(faces) == 1 else _SUM)

    def _face(self, sides: int) -> int:
        if len(self.faces) == MOST_DICE:
            raise Refusal(f"The explosions passed the limit of {MOST_DICE:,} dice, so nothing counts. Roll fewer dice.")
        face = self._source.randint(1, sides)
        self.faces.append((sides, face))
        return face
