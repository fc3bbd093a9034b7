"""All that a character has from a game file, in a form that can be compared before and after an edit."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules import counters
from rules.effects import Status
from rules.games.naming import NUMBERS, SHARED, Names
from rules.games.renaming import COUNTED, Renaming
from rules.games.sheet import GameSheet
from rules.notation.terms import printed
from rules.rolls import shared
from rules.scene import Party
from rules.sheet import House, Item


class Holding(NamedTuple):
    kind: str
    """One of `naming.KINDS`, or empty for what no file can rename."""
    name: str
    amount: str = ""
    own: bool = True
    """False if every character has it just the same, or if it follows from the rest."""
    stays: bool = False
    """Whether it remains on the sheet as a bare name once the game has no rules for it."""
    fixed: str = ""
    """What a condition goes on doing even then, since it was worked out when it was given."""

    def __str__(self) -> str:
        return f"{self.name} {self.amount}".rstrip()


def of(names: Names, sheet: GameSheet, status: Status, common: dict[str, int]) -> Iterator[Holding]:
    """`common` is as in `Party`."""
    for row in dict.fromkeys(filter(None, (_row(names, item) for item in sheet.gear))):
        yield Holding(*row, stays=True)
    for kind, name in _marks(sheet):
        if listed := names.find(kind, name):
            yield Holding(kind, listed, stays=True)
    if sheet.kind is not None:  # A shared sheet has only the numbers of its kind.
        if sheet_kind := shared.kind_of(names.game.file.sheets, sheet):
            numbers_of = shared.Numbers(sheet_kind, status)
            for name in numbers_of.counters():
                yield Holding(SHARED, name, str(numbers_of.standing(name)), own=name in status.counters)
        return
    game, house = names.game, House()
    party = Party.model_construct(id=0, sheet=sheet, status=status, common=common)
    numbers, scores = game.numbers_of(party, house), game.scores(sheet, status)
    for kind in ("stat", "skill", "value"):
        for name in names.listed[kind]:
            amount = str(scores.get(name) or printed(numbers[name])) if name in numbers else "?"
            yield Holding(kind, name, amount, own=kind == "stat" or name in sheet.raised)
    standing = counters.of(game, party, house)
    for name in game.counter_rules:
        if name not in standing:
            yield Holding("counter", name, "?", own=name in status.counters)
        elif names.find("counter", name) or standing[name].value:
            yield Holding("counter", name, str(standing[name]), own=name in status.counters)
    for ability in game.known(sheet):
        uses = str(standing[ability.name]) if ability.uses else ""
        yield Holding("ability", ability.name, uses, own=ability.name in sheet.learned)
    for condition in status.conditions:
        if listed := names.find("condition", condition.name):
            yield Holding("condition", listed, stays=True, fixed=condition.summary)
    if game.shows_hp:
        yield Holding("", "HP", f"{status.hp}/{status.full_hp}", own=False)
    if (needed := game.experience_needed(sheet, house)) is not None:
        yield Holding("", "next level at", printed(needed), own=False)


def respelled(renaming: Renaming, names: Names, sheet: GameSheet, status: Status) -> Iterator[tuple[str, str]]:
    """The bare names that make way for something renamed, or come back. `names` are the old version's."""
    pairs = [(item.name, renaming.item(item).name) for item in sheet.gear if not _row(names, item)]
    labels = [
        *(("condition", borne.name) for borne in status.conditions),
        *(("ability", name) for name in sheet.learned),
        *_marks(sheet),
    ]
    pairs += [(name, renaming.name(name, kind)) for kind, name in labels if not names.find(kind, name)]
    tracked = (name for name, counter in status.counters.items() if not (counter.kept or names.find("counter", name)))
    pairs += [(name, renaming.name(name, *COUNTED)) for name in tracked]
    return ((was, now) for was, now in dict.fromkeys(pairs) if was != now)


def _marks(sheet: GameSheet) -> list[tuple[str, str]]:
    """The kinds that things were picked as, and the numbers of theirs that play has changed."""
    picked = (("kind", item.chosen_as) for item in sheet.gear if item.chosen_as)
    worn = (("number", name) for item in sheet.gear for name, _ in item.changed)
    return list(dict.fromkeys((*picked, *worn)))


def _row(names: Names, item: Item) -> tuple[str, str] | None:
    if item.kind not in names.listed:
        return names.carried(item.base or item.name)
    name = names.find(item.kind, item.base or "")
    return (item.kind, name) if name else None


def without_a_place(
    renaming: Renaming, sheet: GameSheet, status: Status, is_gms: Callable[[str], bool]
) -> Iterator[str]:
    """What a character from elsewhere would lose here. `is_gms` tells whether a GM has made an ability of a name."""
    names, remembered = renaming.names, renaming.new.ids

    def listed(name: str, *kinds: str) -> bool:
        in_the_game = any(names.find(kind, renaming.successor(kind, name)) for kind in kinds)
        return in_the_game or ("ability" in kinds and is_gms(name))

    yield from (f"{name} {printed(score)}" for name, score in sheet.scores.items() if not listed(name, "stat"))
    yield from (f"{name} raised by {by}" for name, by in sheet.raised.items() if not listed(name, "skill"))
    yield from (name for name in sheet.learned if not listed(name, "ability"))
    for name, counter in status.counters.items():
        if counter.kept and not counter.score and not listed(name, *COUNTED) and name != names.game.experience:
            yield f"{name} {counter.value}"
    for item in dict.fromkeys(map(renaming.item, sheet.gear)):
        had_rules = item.base or any(item.name in remembered.get(kind, ()) for kind in ("ability", "item"))
        if had_rules and not item.homebrew and not _row(names, item):
            yield f"the rules of {item.name}"
        elif item.homebrew and (skill := item.homebrew.skill) and not any(names.find(kind, skill) for kind in NUMBERS):
            yield f"the {skill} of {item.name}"
