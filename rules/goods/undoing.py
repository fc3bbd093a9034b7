"""Taking one change back out of a list of gear that has changed again since."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rules.goods import stacks
from rules.goods.gear import Armoury
from rules.sheet import Item, Sheet

Gear = Sequence[Item]


def without_change(armoury: Armoury[Any], now: Gear, before: Gear, after: Gear) -> Gear | None:
    """The gear less what the change added, and with what it took. None if something is gone, or was moved again.

    What comes back goes to its old place if that is free, and otherwise into the pack.
    """
    if now == after:
        return before
    now, before, after = ([armoury.renewed(item) for item in gear] for gear in (now, before, after))
    added, taken = _less(after, before, _placed), _less(before, after, _placed)
    rest, elsewhere = _less(now, added, _placed), _less(added, now, _placed)
    kept, gone = _less(rest, elsewhere, stacks.stack_key), _less(elsewhere, rest, stacks.stack_key)
    if gone or stacks.tally(elsewhere) & stacks.tally(taken):
        return None
    for item in taken:
        kept.append(item.but(place="pack") if any(armoury.clash(item, other) for other in kept) else item)
    tidied: Sheet = armoury.tidy(Sheet(gear=tuple(kept)))
    return tidied.gear


def _placed(item: Item) -> Hashable:
    return stacks.stack_key(item), item.place


def _less(items: Gear, others: Gear, key: Callable[[Item], Hashable]) -> list[Item]:
    """The items without those that the other list also has, where items with the same key count as the same."""
    counts, rest = stacks.tally(others, key), []
    for item in items:
        share = min(item.count, counts[key(item)])
        counts[key(item)] -= share
        if share < item.count:
            rest.append(item.but(count=item.count - share))
    return rest
