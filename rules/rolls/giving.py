"""The effects on things: `give`, `take`, and a change to one copy's number."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rules import limits, typed
from rules.abilities.thing import Thing
from rules.effects import Does
from rules.errors import Refusal
from rules.goods import money, queries
from rules.goods.things import ARMS
from rules.keys.mistakes import Path, quoted, unknown
from rules.names import called, exact, fold
from rules.notation.operations import Operation
from rules.notation.operators import COMPARISON
from rules.plans import Amount, Change
from rules.rolls import lasting
from rules.rolls.checking import Checking, Scope
from rules.rolls.figures import Figures
from rules.rolls.kinds import Kind, Meanings, OfNumber, Recipient
from rules.rolls.setting import Setting
from rules.rolls.speech import Speech
from rules.rolls.words import TARGET

ALL = "all"
_MAX_PARTS = 10
# "2 torches", "1d6+1 arrows", "all Fatigue", "(level) rations" or "(level)d4 rations"
_COUNTED = re.compile(rf"({ALL}|\d*d\d+(?: ?[-+] ?\d+)?|\(.+\)(?:d\d+)?) (?:[x×] )?(\D.*)", re.IGNORECASE)


def _parts(text: str) -> list[tuple[str, str]]:
    """The count of each part of a list, as a formula or `ALL`, and its name."""
    found = []
    for part in _outside_brackets(text):
        counted = _COUNTED.fullmatch(part.strip())
        count, name = counted.groups() if counted else typed.quantity(part.strip())
        found += [(ALL if fold(str(count)) == ALL else str(count), name)] if name else []
    return found


def _outside_brackets(text: str) -> Iterator[str]:
    depth, start = 0, 0
    for at, sign in enumerate(f"{text},"):
        depth += (sign == "(") - (sign == ")")
        if sign in ",;" and (depth <= 0 or at == len(text)):
            yield text[start:at]
            start = at + 1


def _told(text: str, say: Speech) -> str:
    """A list of things, with each count that is a formula put into words."""

    def part_told(part: str) -> str:
        counted = _COUNTED.fullmatch(part)
        if not (counted and counted[1].endswith(")") and (formula := say.read(counted[1]))):
            return part
        term, inner = formula.expression.term, counted[1]
        if isinstance(term, Operation) and term.operator.binding <= COMPARISON:
            return f"{counted[2]} (if {say(inner, condition=True)})"
        return f"{counted[2]} (as many as {say(inner)})"

    return ", ".join(part_told(part.strip()) for part in _outside_brackets(text) if part.strip())


def _meant(name: str, setting: Setting, figures: Figures, *holders: str, given: bool = False) -> str | None:
    """As the game spells it. None if it stands for a thing, as a question does, and there is none.

    A player's own words stay on their sheet, where an erasure finds them. So what is `given` is a pick of that kind.
    """
    things = setting.language.things
    if holder := exact(name, (*setting.holders, *holders)):
        item = setting.copy(figures, holder)
        if item and item.chosen_as and not item.base and (given or item not in figures.party.sheet.gear):
            return item.chosen_as if given else None
        return item.name if item else None
    return things.named(name) or exact(name, things.abilities) or called(name, things.kinds) or name


def _coin(name: str, setting: Setting) -> str | None:
    language = setting.language
    return None if language.things.named(name) else money.coin_called(name, language.coins)


def _added_by(name: str, figures: Figures) -> Mapping[str, int]:
    """What one more of a thing adds. A weapon or armour may only go into the pack, so it is not counted on."""
    things = figures.things
    if (thing := things.listed.get(name)) is None or type(thing) is not Thing or not thing.adds:
        return {}
    held = things.copies(figures.party.sheet, name)
    return thing.adds if not held or things.is_stuck(held[0]) else {}


def _amount(to: Recipient, label: str, what: str, text: str, bound: Callable[[int], int] = int) -> Amount:
    """Only dice are told. A sum without any is most often a test of whether the effect applies at all."""
    amount = to.amount(label, what, text)
    tell = amount.tell if amount.throws else lambda rolls: ()
    return replace(amount, value=lambda rolls: bound(amount.value(rolls)), tell=tell)


class _OfThings(Kind):
    def formulas(self, text: str) -> list[str]:
        return [count for count, _ in _parts(text) if count != ALL]

    def check(self, checking: Checking, path: Path, key: str, text: str, scope: Scope) -> None:
        """A name that the file doesn't list is a plain thing, unless it looks like a slip for one that it does."""
        things, parts = checking.language.things, _parts(text)
        known = (*things.listed, *things.priced, *things.abilities, *things.kinds, *checking.language.coins)
        with checking.at(*path):
            limits.at_most(len(parts), _MAX_PARTS, "things in one effect")
            for count, name in parts:
                limits.at_most(len(name), limits.NAME, "characters in a thing's name")
                if count != ALL:
                    checking.formula(path, count, scope)
                elif isinstance(self, Give):
                    raise Refusal(f"Say how many to give, like: 2 {name}")
                if exact(name, scope.conditions):
                    raise Refusal(f"{quoted(name)} is a condition. Use condition or cure for it.")
                if exact(name, checking.language.counters):
                    raise Refusal(f"{quoted(name)} is a counter. Change it with a line such as “{name}: +1”.")
                if not called(name, (*known, *scope.names)) and checking.is_slip(name, known):
                    raise Refusal(unknown("thing", name, known))


class Give(_OfThings):
    def changes(self, to: Recipient, key: str, text: str) -> Iterator[Change]:
        setting, party = to.amounts.throwing.setting, to.figures.party
        if len(party.sheet.gear) >= limits.ITEMS:
            raise Refusal(f"{party.name} has no room for anything more. Something must be dropped first.")
        for count, written in _parts(text):
            if coin := _coin(written, setting):
                yield from lasting.of_purse(to, coin, f"max(0, {count})", sets=False)
            elif name := _meant(written, setting, setting.ours, given=True):
                amount = _amount(to, f"{written} given", written, count)
                yield Change(to.id, Does.GIVE, amount, name, adds=_added_by(name, to.figures))

    def told(self, key: str, text: str, meanings: Meanings) -> str:
        return f"gains {_told(text, meanings.say)}"

    def harms(self, key: str, text: str, meanings: Meanings) -> bool:
        """What can't be put down again is no mere gift."""
        things = meanings.things
        given = (things.listed.get(things.named(name) or "") for _, name in _parts(text))
        return any(thing and thing.stuck for thing in given)


class Take(_OfThings):
    def changes(self, to: Recipient, key: str, text: str) -> Iterator[Change]:
        setting, sheet = to.amounts.throwing.setting, to.figures.party.sheet
        things = setting.language.things
        for count, written in _parts(text):
            if coin := _coin(written, setting):
                yield from lasting.of_purse(to, coin, "0" if count == ALL else f"-max(0, {count})", sets=count == ALL)
            if coin or not (name := _meant(written, setting, to.figures, *ARMS)):
                continue
            held = Counter([name] if name in sheet.learned else [])
            for item in things.matching(sheet, name):
                held[item.name if item.base else name] += item.count
            if count == ALL:  # Each listed thing of a kind is named. A player's own words stay out of the log.
                by_name = sorted(held.items(), key=lambda pair: pair[0] == name)
                for each, many in by_name:
                    yield Change(to.id, Does.TAKE, replace(Amount.of(many), hidden=to.figures.party.veiled), each)
            else:
                yield Change(
                    to.id,
                    Does.TAKE,
                    _amount(to, f"{written} taken", f"{written} lost", count, partial(min, held.total())),
                    name,
                )

    def told(self, key: str, text: str, meanings: Meanings) -> str:
        return f"loses {_told(text, meanings.say)}"

    def harms(self, key: str, text: str, meanings: Meanings) -> bool:
        things = meanings.things
        taken = (things.listed.get(things.named(name) or "") for _, name in _parts(text))
        return not all(thing and thing.stuck for thing in taken)


class Alter(OfNumber):
    """A change to one copy's number, which is the key: `weapon.edge`. It stops at 0."""

    def check(self, checking: Checking, path: Path, key: str, text: str, scope: Scope) -> None:
        things = checking.language.things
        if key.lower().startswith(TARGET):
            checking.fault(path, "Leave out “target.”, and put this under a line that says “target:”.")
        elif spelled := queries.spelled(things, key, [name for name, question in scope.ask.items() if question.kind]):
            checking.read.add(spelled.rpartition(".")[2])
        else:
            holder, _, number = key.rpartition(".")
            wrong_holder = unknown("thing", holder, (*ARMS, *things.listed))
            known = exact(number, things.numbers)
            checking.fault(path, wrong_holder if known else unknown("thing's number", number, things.numbers))
        super().check(checking, path, key, text, scope)

    def changes(self, to: Recipient, key: str, text: str) -> Iterator[Change]:
        setting = to.amounts.throwing.setting
        things = setting.language.things
        query = queries.read(things, queries.spelled(things, key, setting.holders) or "")
        item = query and setting.copy(to.figures, query.of)
        if not (query and item and exact(query.name, (things.of(item) or Thing()).numbers)):
            return
        now, sets = things.number_of(item, query.name), text.startswith("=")
        label, [formula] = f"{query.name} change", self.formulas(text)
        change = _amount(
            to, label, query.name, formula, lambda value: max(value - now if sets else value, min(0, -now))
        )
        yield Change(to.id, Does.MEND, change, item.name, number=query.name)

    def told(self, key: str, text: str, meanings: Meanings) -> str:
        return super().told(key.replace(".", " "), text, meanings)
