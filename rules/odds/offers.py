"""The odds of a plan in which some offers are taken wherever they are made."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import lcm, prod
from operator import add
from typing import Any, cast

from rules import limits, typed
from rules.dice import NOBODY
from rules.errors import Refusal
from rules.names import exact
from rules.notation import Expression, Fall
from rules.notation.die import Landed
from rules.notation.pools import Pool
from rules.notation.readings import Reading, names_in
from rules.notation.spreads import pool_statistic
from rules.notation.terms import Name, Term
from rules.odds.steps import Enumerator
from rules.plans import Plan, Rolls, Step
from rules.plans.steps import Statuses
from rules.play import offering
from rules.rolls.amending import Adjustment, Again, Alteration, Amending
from rules.rolls.joint import Falls, joint_odds
from rules.rolls.landing import Landing, Meets, Shape
from rules.rolls.offers import Offered
from rules.rolls.throwing import RollClass
from rules.ruleset import Ruleset
from rules.scene import Intent, S, Scene
from rules.text import listed
from rules.work import Work, rarity_for

MAX_TAKEN = 10
_PER_WAY = 20  # Steps to reach one way from another.
_PER_JUDGING = 200  # Steps to judge one way, and to see what it offers.

_Dice = tuple[Landed, ...]
_Ways = dict[tuple[tuple[str, Any], ...], Fraction]
"""The chance of each set of rolls, given as its labels with their rolls."""


class _Judged(dict[str, Any]):
    """A set of rolls that is already judged. `place` is its index among the results of all the amended steps."""

    place: int | None


def taking(ruleset: Ruleset[S], scene: Scene[S], intent: Intent) -> Plan:
    """`Ruleset.plan` for odds alone, where the intent's answers may also name offers.

    Those are taken in the order given, and one that is named twice is taken twice.
    """
    offered = offering.names(ruleset, intent)
    parts = typed.rejoined(intent.answers or "", offered, typed.items) if offered else []
    if not (names := [name for part in parts if (name := exact(part, offered))]):
        return ruleset.plan(scene, intent)
    limits.at_most(len(names), MAX_TAKEN, "offers in one question")
    answers = ", ".join(part for part in parts if not exact(part, offered))
    plan, work = ruleset.plan(scene, intent.but(answers=answers or None)), Work()
    _require_alike([_named(step, names) for step in plan.steps if step.together])
    steps = (_taking(step, names, work, follows=step.together and at > 0) for at, step in enumerate(plan.steps))
    return replace(plan, steps=tuple(steps))


def _named(step: Step, names: Sequence[str]) -> list[Offered]:
    return [option for option in step.options if isinstance(option, Offered) and option.terms.name in names]


def _require_alike(by_step: Sequence[Sequence[Offered]]) -> None:
    """Steps are worked out apart, which is exact only if an offer on their shared roll is made on all or on none."""
    for option in (option for options in by_step[:1] for option in options if option.on_other_targets):
        if _deciding(option):  # Any other offer could change what it reads.
            grounds: list[object] = [[_grounds(other) for other in options] for options in by_step]
        else:
            grounds = [[other.terms.who for other in options if other.on_other_targets] for options in by_step]
        if any(other != grounds[0] for other in grounds):
            raise Refusal(
                f"{option.terms.name} changes the roll for every target, and whether it is offered differs between "
                "them, so those odds can't be worked out. Ask about one target, or leave it out."
            )


def _deciding(option: Offered) -> list[Expression]:
    """The formulas that say whether an offer is made."""
    in_part = (alteration.condition for alteration in option.alterations if isinstance(alteration, Again))
    results = () if option.place is None else option.throwing.conditions
    return list(filter(None, [option.when, option.choose, *in_part, *results]))


def _grounds(option: Offered) -> object:
    """Who takes an offer, its formulas, and the rolls that those read. A target's numbers are labelled as theirs."""
    formulas = [*_deciding(option), *(made.line.formula for made in option.alterations if isinstance(made, Adjustment))]
    throwers = []
    for name, line in reversed(option.throwing.named.items()):
        if any(name in formula.names for formula in formulas):
            formulas.append(line.formula)
            throwers.append(line.who)
    return option.terms.who, throwers, [formula.term for formula in formulas]


def _taking(step: Step, names: Sequence[str], work: Work, *, follows: bool = False) -> Step:
    """`follows` is for a step that shares the roll of an earlier one, on which any offer for them all is taken."""
    options = _named(step, names)
    altering = [option for option in options if option.alterations]
    dice = _Rethrowing(altering, work) if altering else None
    variants = [(step, dice.first() if dice else _unaltered(step, work))]
    for name in names:
        named = [option for option in options if option.terms.name == name]
        variants = [
            (_amended(before, option, follows=follows), its_ways)
            for before, ways in variants
            for option, its_ways in _offered(before, ways, named, dice, work)
        ]
    whole = lcm(*{chance.denominator for _, ways in variants for chance in ways.values()})
    classes: list[tuple[Rolls, int]] = []
    for number, (_, ways) in enumerate(variants):
        work.spend(len(ways) * _PER_JUDGING)
        for way, chance in ways.items():
            rolls = _Judged(way)
            rolls.place = None if (index := step.judge(rolls)) is None else number * len(step.results) + index
            classes.append((rolls, chance.numerator * (whole // chance.denominator)))

    def replan(changed: Statuses) -> Sequence[Step]:
        return [_taking(again, names, work) for again in step.replan(changed)] if step.replan else ()

    return replace(
        step,
        title=", ".join(filter(None, [step.title, f"choosing {listed(list(names), 'and')} wherever that is offered"])),
        throws=(),
        results=tuple(result for amended, _ in variants for result in amended.results),
        judge=lambda rolls: cast(_Judged, rolls).place,
        outcome_classes=lambda _: classes,
        replan=replan if step.replan else None,
        unaided=None,
    )


def _unaltered(step: Step, work: Work) -> _Ways:
    ways = Enumerator(work).every_way(step)
    return {
        tuple((label, RollClass(roll.who, getattr(roll, "fall", Fall(roll.total)))) for label, roll in rolls.items()): (
            Fraction(weight, whole)
        )
        for rolls, weight, whole in ways
    }


def _offered(
    step: Step, ways: _Ways, options: Sequence[Offered], dice: "_Rethrowing | None", work: Work
) -> Iterator[tuple[Offered | None, _Ways]]:
    """Each of these options with the ways that offer it, as it alters them, and None with those that offer none."""
    work.spend(len(ways) * _PER_JUDGING)
    by_option: defaultdict[Offered | None, _Ways] = defaultdict(dict)
    for way, chance in ways.items():
        rolls = dict(way)
        index = step.judge(rolls)
        made = (
            option for option in options if index is not None and option.offer(step, step.results[index], (), rolls)
        )
        by_option[next(made, None)][way] = chance
    for option, its_ways in by_option.items():
        for label, alteration in option.labelled(step).items() if option else ():
            assert dice
            its_ways = dice.altered(its_ways, label, alteration)
        yield option, its_ways


def _amended(step: Step, option: Offered | None, *, follows: bool) -> Step:
    if option is None:
        return step
    return (option.follow(step, option.terms) if follows else None) or option.take(step, option.terms)


class _Rethrowing:
    """Follows a step's dice through alterations. Ways that end alike are merged after each."""

    def __init__(self, options: Sequence[Offered], work: Work) -> None:
        self._throwing: Amending = options[0].throwing
        self._work = work
        every = (alteration for option in options for alteration in option.alterations)
        self._in_part = [alteration for alteration in every if isinstance(alteration, Again) and alteration.condition]
        self._read = [term for reader in self._throwing.readers for term in reader.term.walk()]
        self._rarity = rarity_for([line.formula.term for line in self._throwing.named.values()]) * MAX_TAKEN
        self._spreads: dict[tuple[str, Term], list[tuple[RollClass, Fraction]]] = {}
        self._hands: dict[tuple[str, Pool, int, int], list[tuple[_Dice, Fraction]]] = {}
        self._landings: dict[tuple[str, int, tuple[_Dice, ...]], RollClass] = {}
        self._amounts: dict[int, RollClass] = {}

    def first(self) -> _Ways:
        ways: _Ways = {(): Fraction(1)}
        for name, line in self._throwing.named.items():
            ways = self.altered(ways, line.label, Again(name)) if line.has_dice else ways
        return ways

    def altered(self, ways: _Ways, label: str, alteration: Alteration) -> _Ways:
        """Dice that are thrown again take the place of their roll, so that no way remembers how it came about."""
        line = self._throwing.named[alteration.roll]
        if isinstance(alteration, Again) and not line.has_dice:
            return ways
        key = label if isinstance(alteration, Adjustment) else line.label
        after: _Ways = defaultdict(Fraction)
        for way, chance in ways.items():
            rolls = dict(way)
            outcomes = self._outcomes(alteration, self._throwing.falls(rolls), rolls.get(key))
            self._work.spend(_PER_JUDGING + len(outcomes) * _PER_WAY, chance.denominator.bit_length())
            for thrown, share in outcomes:
                rolls[key] = thrown
                after[tuple(rolls.items())] += chance * share
        return after

    def _outcomes(
        self, alteration: Alteration, falls: Falls, was: RollClass | None
    ) -> list[tuple[RollClass, Fraction]]:
        name = alteration.roll
        if isinstance(alteration, Adjustment):
            chances = self._work.chances(self._work.weights(alteration.line.given(falls)))
            return [(self._amounts.setdefault(by, RollClass(NOBODY, Fall(by))), share) for by, share in chances.items()]
        if alteration.condition is None:
            return self._whole(name, self._throwing.named[name].given(falls))
        assert was
        assert was.landing
        return self._partly(name, was.landing, alteration.meets(falls))

    def _whole(self, name: str, formula: Expression) -> list[tuple[RollClass, Fraction]]:
        if (key := (name, formula.term)) in self._spreads:
            return self._spreads[key]
        if any(again.roll == name for again in self._in_part):
            shape = Shape.of(formula)
            unthrown = tuple((Landed(0, 0, ""),) * count for _, count, _ in shape.pools)
            self._spreads[key] = self._partly(name, Landing(shape, unthrown), lambda die: True)
        else:
            who, joint = self._throwing.named[name].who, joint_odds({name: formula}, self._throwing.readers, self._work)
            self._spreads[key] = [(RollClass(who, falls[name]), chance) for falls, chance in joint]
        return self._spreads[key]

    def _partly(self, name: str, landing: Landing, meets: Meets) -> list[tuple[RollClass, Fraction]]:
        by_pool = []
        for (pool, count, sides), dice in zip(landing.shape.pools, landing.dice, strict=True):
            standing = tuple(die for die in dice if not meets(die.value))
            hands = self._hands_of(name, pool, count - len(standing), sides)
            by_pool.append([(tuple(sorted(standing + hand)), chance) for hand, chance in hands])
        self._work.spend(prod(map(len, by_pool)) * _PER_WAY)
        return [
            (self._landed(name, landing.shape, tuple(dice for dice, _ in case)), _product(chance for _, chance in case))
            for case in product(*by_pool)
        ]

    def _landed(self, name: str, shape: Shape, dice: tuple[_Dice, ...]) -> RollClass:
        if (key := (name, id(shape), dice)) not in self._landings:
            self._work.spend(_PER_JUDGING)
            landing = Landing(shape, dice)
            self._landings[key] = RollClass(self._throwing.named[name].who, landing.fall, landing)
        return self._landings[key]

    def _hands_of(self, name: str, pool: Pool, count: int, sides: int) -> list[tuple[_Dice, Fraction]]:
        """Every hand of so many dice, in which one face stands for all those that no formula tells apart."""
        if (key := (name, pool, count, sides)) not in self._hands:
            rarity = self._rarity * max(1, pool.count.value({}))
            self._work.spend(pool.die.spread(sides, rarity).steps)
            outcomes = sorted(pool.die.outcomes(sides, rarity).items())
            self._work.spend(len(outcomes) * _PER_WAY)
            kinds: dict[object, tuple[Landed, int]] = {}
            for (value, worth), weight in outcomes:
                die, so_far = kinds.get(kind := self._kind(name, pool, value, worth), (Landed(value, worth, ""), 0))
                kinds[kind] = die, so_far + weight
            weights: dict[_Dice, int] = pool_statistic(
                list(kinds.values()), count, range(count), _alike, add, (), lambda steps: self._work.spend(steps * 5)
            )
            self._work.spend(len(weights) * _PER_WAY)
            whole = sum(weights.values())
            self._hands[key] = [(hand, Fraction(weight, whole)) for hand, weight in weights.items()]
        return self._hands[key]

    def _kind(self, name: str, pool: Pool, value: int, worth: int) -> object:
        """A key that two dice share if no formula can tell them apart."""
        readings = [term for term in self._read if isinstance(term, Reading) and term.roll == name]
        conditions = [again.condition for again in self._in_part if again.roll == name and again.condition]
        counts_only = all(term.against and not names_in(term.against) for term in readings)
        by_value_alone = all(
            condition.names == {name} and not any(isinstance(term, Reading) for term in condition.term.walk())
            for condition in conditions
        )
        if pool.keeps or not (counts_only and by_value_alone):
            return value, worth
        counted = tuple(reading.statistic({}).of_face(value, 1) for reading in readings)
        picked = tuple(bool(condition.value({name: value})) for condition in conditions)
        return worth if Name(name) in self._read else None, counted, picked


def _alike(die: Landed, showing: int) -> _Dice:
    return (die,) * showing


def _product(chances: Iterator[Fraction]) -> Fraction:
    return prod(chances, start=next(chances, Fraction(1)))
