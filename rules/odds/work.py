"""Arithmetic on distributions, where each stage is paid for before it is begun."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import comb, prod

from icepool import Die as Die  # type: ignore[import-untyped]

from rules.dice import Dice
from rules.errors import Refusal

MOST_STEPS = 2_000_000
"""A step is about one multiplication and addition of small weights. This many take about half a second."""

_OUTCOME = 12  # Steps for icepool to take in one outcome of a new die.
_RULING = 8  # Steps for a system to judge one way that the dice can fall.


class TooMuch(Refusal):
    def __init__(self, advice: str) -> None:
        super().__init__(f"Working that out exactly would pass the limit of {MOST_STEPS:,} steps. {advice}")


class Work:
    """The steps left to one request.

    It makes its own dice: icepool's standard dice and pools are cached for ever, and players choose the sizes.
    """

    def __init__(self, advice: str = "Try smaller numbers, or fewer dice.") -> None:
        self.advice = advice
        self._left = MOST_STEPS
        self._known: dict[Dice, Die[int]] = {}

    def spend(self, steps: int, bits: int = 0) -> None:
        """Pay for steps on weights of up to this length. Long ones cost more."""
        self._left -= steps + steps * bits // 1_500 + steps * bits**2 // 1_000_000
        if self._left < 0:
            raise TooMuch(self.advice)

    def die(self, sides: int, bonus: int = 0) -> Die[int]:
        self.spend(sides * _OUTCOME)
        return Die(range(1 + bonus, sides + 1 + bonus))

    def exploding(self, sides: int, depth: int) -> Die[int]:
        """A die followed through so many explosions. Its top outcome stands for itself and everything higher."""
        self.spend(sides * depth * _OUTCOME, depth * sides.bit_length())
        totals = (total for total in range(sides * depth) if total % sides)
        return Die({total: sides ** (depth - 1 - total // sides) for total in totals} | {sides * depth + 1: 1})

    def dice(self, dice: Dice) -> Die[int]:
        if dice not in self._known:
            self._known[dice] = self.combine(
                self.total(self.die(dice.sides), dice.count), operator.add, Die([dice.bonus])
            )
        return self._known[dice]

    def combine(self, one: Die[int], operation: Callable[[int, int], int], other: Die[int]) -> Die[int]:
        corners = [operation(left, right) for left in ends(one) for right in ends(other)]
        pairs = len(one) * len(other)
        self.spend(pairs, _bits(one) + _bits(other))
        self.spend(min(pairs, max(corners) - min(corners) + 1) * _OUTCOME)
        return one.binary_operator(other, operation)

    def total(self, die: Die[int], count: int, add: Callable[[int, int], int] = operator.add) -> Die[int]:
        """The sum of several of a die."""
        total = die
        for _ in range(count - 1):
            total = self.combine(total, add, die)
        return total

    def kept(self, die: Die[int], count: int, keep: int, highest: bool) -> Die[int]:
        """The sum of the best few of several of a die, found by dealing out the faces from the best down."""
        span, bits = die.max_outcome() - die.min_outcome(), count * _bits(die)
        self.spend(len(die) * (keep**3 * span // 12 + keep * span // 2 + 4 * keep**2), bits)
        self.spend(keep * span * _OUTCOME)
        sums: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(keep))]  # By the dice kept so far.
        worse = die.denominator()
        for face, weight in sorted(die.items(), reverse=highest):
            worse -= weight
            for held in reversed(range(keep)):
                left = count - held
                ways = [comb(left, showing) * weight**showing for showing in range(keep - held)]
                too_few = sum(way * worse ** (left - showing) for showing, way in enumerate(ways))
                for showing, way in enumerate([*ways[1:], (weight + worse) ** left - too_few], 1):
                    for total, before in sums[held].items():
                        sums[held + showing][total + showing * face] += before * way
        return Die(sums[keep])

    def falls(self, dice: Sequence[Dice], rulings: int = 1) -> Iterator[tuple[tuple[int, ...], int]]:
        """Every set of totals that some throws can show, with its weight."""
        spread = [self.dice(each) for each in dice]
        self.spend(prod(map(len, spread)) * rulings * _RULING, sum(map(_bits, spread)))
        weights = map(prod, product(*(die.quantities() for die in spread)))
        return zip(product(*(die.outcomes() for die in spread)), weights, strict=True)

    def chances(self, weights: Mapping[int, int]) -> dict[int, Fraction]:
        """Weights as chances, lowest outcome first."""
        whole = sum(weights.values())
        self.spend(len(weights) * 2 * _OUTCOME, whole.bit_length())
        return {outcome: Fraction(weight, whole) for outcome, weight in sorted(weights.items()) if weight}


def ends(die: Die[int]) -> tuple[int, int]:
    return die.min_outcome(), die.max_outcome()


def _bits(die: Die[int]) -> int:
    return int(die.denominator()).bit_length()
