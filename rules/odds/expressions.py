"""The odds of plain dice.

Exploding dice have no highest total. They are followed until little chance is left; every total short of that point
gets its exact chance, and the rest is stated as one figure. Play gives up at its limit on dice, and these odds don't.
"""

from dataclasses import dataclass
from fractions import Fraction

from rules.errors import Refusal
from rules.notation.terms import OPERATIONS, Expression, Negation, Operation, Pool, Term, combine
from rules.odds.work import Die, Work, ends

MOST_BEYOND = Fraction(1, 1_000)


@dataclass(frozen=True)
class ExpressionOdds:
    totals: dict[int, Fraction]
    """Lowest first."""
    mean: Fraction | None
    """Exact, endless explosions and all. None where those are dropped or divided, as then there is no formula."""
    beyond: Fraction
    """The chance of a total higher than any in `totals`. It is 0 unless dice explode."""


@dataclass(frozen=True)
class _Part:
    die: Die[int]
    mean: Fraction | None
    horizon: int | None = None
    """The die is exact for totals below this, or for all if there is none."""


def expression_odds(expression: Expression) -> ExpressionOdds:
    """For one repeat."""
    work, depth = Work("Try fewer dice, or smaller ones."), 2
    while True:
        part = _part(expression.term, depth, work)
        unsure = 0 if part.horizon is None else part.die.quantity(">=", part.horizon)
        if (beyond := Fraction(unsure, part.die.denominator())) <= MOST_BEYOND:
            chances = work.chances(dict(part.die.items()))
            exact = {total: chance for total, chance in chances.items() if part.horizon is None or total < part.horizon}
            return ExpressionOdds(exact, part.mean, beyond)
        depth *= 2


def _part(term: Term, depth: int, work: Work) -> _Part:
    match term:
        case int():
            return _finite(Die([term]))
        case Pool():
            return _pool(term, depth, work)
        case Negation(inner):
            return _part(Operation(0, "-", inner), depth, work)
        case Operation(left, sign, right):
            return _operation(_part(left, depth, work), sign, _part(right, depth, work), work)


def _finite(die: Die[int]) -> _Part:
    return _Part(die, Fraction(die.mean()))


def _pool(pool: Pool, depth: int, work: Work) -> _Part:
    die = work.exploding(pool.sides, depth) if pool.explodes else work.die(pool.sides)
    horizon = die.max_outcome() + pool.keep - 1
    if pool.keep < pool.count:
        kept = work.kept(die, pool.count, pool.keep, pool.highest)
        return _Part(kept, None, horizon) if pool.explodes else _finite(kept)
    if not pool.explodes:
        return _finite(work.total(die, pool.count))
    throws = Fraction(pool.count * pool.sides, pool.sides - 1)
    total = work.total(die, pool.count, lambda one, other: min(one + other, horizon))
    return _Part(total, throws * (pool.sides + 1) / 2, horizon)


def _operation(one: _Part, sign: str, other: _Part, work: Work) -> _Part:
    horizons = []
    for endless, rest, on_right in ((one, other, False), (other, one, True)):
        if endless.horizon is None:
            continue
        if (on_right and sign in "-/") or (sign in "*/" and rest.die.min_outcome() < 1):
            raise Refusal(
                "Exploding dice have no highest total, so their odds are exact only where an explosion always raises "
                "the result. Don't subtract them, divide by them, or scale them by anything below 1."
            )
        horizons.append(combine((endless.horizon, endless.horizon), sign, ends(rest.die))[0])
    die = work.combine(one.die, OPERATIONS[sign], other.die)
    if not horizons:
        return _finite(die)
    if sign == "/" or one.mean is None or other.mean is None:
        return _Part(die, None, min(horizons))
    means = {"+": one.mean + other.mean, "-": one.mean - other.mean, "*": one.mean * other.mean}
    return _Part(die, means[sign], min(horizons))
