"""The effects on a number of the sheet itself: a maximum, or the purse. A new value is made a change at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.effects import Does
from rules.effects.steps import place_of
from rules.plans import Amount, Change
from rules.rolls.kinds import Recipient
from rules.rolls.speech import spoken_name


def of_maximum(to: Recipient, name: str, formula: str, *, sets: bool) -> Iterator[Change]:
    """`name` is as a formula has it: max Body. For a die, the change is in steps."""
    counter, now = to.figures.counter(name.partition(" ")[2]), to.figures[name]
    steps = counter.steps if counter else ()

    def change(value: int) -> int:
        place = place_of(steps, value) if sets else place_of(steps, now) + value
        return (max(0, min(place, len(steps) - 1)) if steps else place) - place_of(steps, now)

    yield Change(to.id, Does.RAISE, _amount(to, name, formula, change), name, counter=counter if steps else None)


def of_purse(to: Recipient, coin: str, formula: str, *, sets: bool) -> Iterator[Change]:
    """The amount is in that coin, which may be worth several of the smallest."""
    purse = to.figures.party.sheet.purse // to.amounts.throwing.setting.language.coins.get(coin, 1)
    amount = _amount(to, coin, formula, lambda value: max(value - purse if sets else value, -purse), zero_told=sets)
    yield Change(to.id, Does.EARN, replace(amount, hidden=True) if sets and to.figures.party.veiled else amount, coin)


def _amount(to: Recipient, name: str, formula: str, change: Callable[[int], int], *, zero_told: bool = True) -> Amount:
    amount = to.amount(f"{name} change", spoken_name(name), formula, zero_told=zero_told)
    return replace(amount, value=lambda rolls: change(amount.value(rolls)))
