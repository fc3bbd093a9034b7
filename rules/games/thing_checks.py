"""What can be wrong in a file's things, and in the keys that weapons, armour and conditions share with them."""

import math
import re
from collections.abc import Iterator

from rules import limits, typed
from rules.abilities import Condition
from rules.abilities.thing import Thing
from rules.definitions import Listing
from rules.errors import Refusal
from rules.goods import stacks
from rules.goods.shop import Shop
from rules.goods.things import Things
from rules.keys.mistakes import Path, quoted, slip_for, unknown
from rules.names import called, exact, fold, same
from rules.rolls import roll_checks, words
from rules.rolls.checking import Checking
from rules.sheet import House

_DICE_FIRST = re.compile(r"\d*d\d", re.IGNORECASE)
MAX_KINDS = 18
MAX_NUMBERS = 20
_SECTIONS = ("weapons", "armour", "things", "conditions")


def every_one(file: Listing) -> Iterator[tuple[Path, Thing]]:
    """With where each is in the file."""
    for section in _SECTIONS:
        yield from (((section, name), held) for name, held in getattr(file, section, {}).items())
    for section in ("abilities", "events"):
        for owner, ability in getattr(file, section, {}).items():
            yield from (((section, owner, "conditions", name), own) for name, own in ability.conditions.items())


def check_keys(checking: Checking, file: Listing) -> None:
    things = checking.language.things
    with checking.at("things"):
        limits.at_most(len(things.kinds), MAX_KINDS, "kinds of thing")
        limits.at_most(len(things.numbers), MAX_NUMBERS, "numbers of your own on things")
    others = {"a condition": things.conditions, "a counter": checking.language.counters, "a kind": things.kinds}
    nouns = {stacks.noun(name): name for name in things.listed if name not in file.things}
    for name, thing in file.things.items():
        is_pattern = thing.kind and same(name, [thing.kind])
        clashes = (what for what, names in others.items() if exact(name, names))
        clash = next((what for what in clashes if not (is_pattern and what == "a kind")), None)
        if (first := nouns.setdefault(stacks.noun(name), name)) != name or name in getattr(file, "weapons", ()):
            clash = f"listed, as {first}"
        if clash:
            checking.fault(("things", name), f"{quoted(name)} is already {clash}. Choose another name.")
        elif "," in name or ";" in name:
            checking.fault(("things", name), "Commas and semicolons separate the things in a list. Leave them out.")
    for path, held in every_one(file):
        if clash := _ability_or_kind(held, things):
            checking.fault((*path, "gives"), f"{quoted(clash)} is both an ability and a kind. Rename one of them.")
        for name in held.adds:
            _check_added(checking, (*path, "adds", name), name)
        if not isinstance(held, Condition):  # A condition's are checked with its other formulas.
            roll_checks.check_bonuses(checking, path, held)
        _check_gifts(checking, (*path, "gives"), held)
        roll_checks.check_needs(checking, path, held.needs)
        if "conditions" in path[2:] and not checking.stored:
            _check_namesake(checking, path, held)
    _check_circles(checking, file, things)


def _check_namesake(checking: Checking, path: Path, own: Thing) -> None:
    """Whoever bears a condition is known by its name alone, so one name can't stand for two sets of these keys."""
    things = checking.language.things
    meanings = [
        (it.adds, it.numbers, it.kind, things.abilities_of(it)) for it in (own, things.condition(str(path[-1])) or own)
    ]
    if meanings[0] != meanings[1]:
        checking.fault(path, "Another condition of this name adds or gives something else. Choose another name.")


def check_prices(checking: Checking, file: Listing, shop: Shop) -> None:
    """Gear sells for its whole price, so a thing that costs less than its gifts would make money without end."""
    house = House()
    for item in () if checking.stored else shop.everything(house):
        if (thing := shop.things.of(item)) and thing.gives and not shop.withheld(item, house):
            path = next(path for path, held in every_one(file) if held is thing)
            with checking.at(*path, "gives"):
                if (worth := shop.price_of_gifts(item, house)) > shop.asking(item, house):
                    raise Refusal(
                        f"That would sell for more than {item.name} costs. "
                        f"Give {item.name} a price of at least {math.ceil(worth):,}, or “rare: yes”."
                    )


def check_read(checking: Checking, file: Listing) -> None:
    """A number that nothing reads is more likely a slip than a note."""
    for path, held in every_one(file):
        for name in held.numbers:
            if not exact(name, checking.read):
                meant = slip_for(name, checking.read)
                advice = f"Did you mean {meant}?" if meant else f"Use it, as in total({name}), or put it in text."
                checking.fault((*path, name), f"There is no key called {quoted(name)}, and nothing reads it. {advice}")


def _ability_or_kind(thing: Thing, things: Things) -> str | None:
    return next((name for name in things.abilities_of(thing) if exact(name, things.choosable)), None)


def _check_added(checking: Checking, path: Path, name: str) -> None:
    counters, own = checking.language.counters, checking.own
    maxima = [f"max {counter}" for counter in (words.HP, *counters) if f"max {counter}" in own]
    scores = [name for trait in checking.traits for name in (trait, f"max {trait}") if name in own]
    known = (*scores, *maxima, *own.intersection(words.ARMS))
    if exact(f"max {name}", maxima):
        checking.fault(path, f"{name} goes up and down in play. To raise its maximum, write: max {name}")
    elif not exact(name, known):
        checking.fault(path, unknown("stat, skill, value or maximum", name, known))


def _check_gifts(checking: Checking, path: Path, thing: Thing) -> None:
    things = checking.language.things
    known = (*things.listed, *things.priced, *things.abilities, *things.kinds, *checking.language.coins)
    for part in thing.gives:
        name = typed.quantity(part)[1]
        if _DICE_FIRST.match(part):
            advice = "An effect can give by dice, as in an event with “on: created” and “self: {give: 1d4 torches}”."
            checking.fault(path, f"{quoted(part)} would be thrown again each time that this is picked. {advice}")
        elif exact(name, things.conditions):
            checking.fault(path, f"{quoted(name)} is a condition, and this takes only things, coins and abilities.")
        elif not (called(part, known) or called(name, known)) and checking.is_slip(name, known):
            checking.fault(path, unknown("thing or ability", name, known))
        elif len(name) > limits.NAME:
            checking.fault(path, f"Write {quoted(part)} as a name, or a number and a name.")


def _check_circles(checking: Checking, file: Listing, things: Things) -> None:
    def gifts(thing: Thing) -> Iterator[str]:
        return filter(None, (things.named(typed.quantity(part)[1]) for part in things.gifts_of(thing)))

    def path_of(name: str) -> Path:
        return next((*path, "gives") for path, _ in every_one(file) if fold(str(path[-1])) == fold(name))

    checking.in_order({name: gifts(thing) for name, thing in things.listed.items()}, "gives", path_of)
