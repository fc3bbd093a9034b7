"""What can be wrong in a file's `sheets` and `tables`, and in the effects that reach them."""

from collections.abc import Mapping
from dataclasses import replace

from rules import clocks, tables
from rules.abilities import Ability
from rules.abilities.roll import Consequences, ResultRule
from rules.abilities.sheet_kind import SheetKind
from rules.errors import Refusal
from rules.keys.mistakes import Path, quoted, unknown
from rules.names import exact, fold, same
from rules.rolls import draws, effects, shared, words
from rules.rolls.checking import Checking, Scope
from rules.rolls.formula import MAX_IN_A_SHEET
from rules.rolls.kinds import OfNumber
from rules.rolls.language import Language

_NO_DICE = "A shared sheet throws none of its own."
_WORDS = (*words.OF_A_CHARACTER, *words.OF_A_ROLL, "target", "and", "or", "not")


def check_kinds(checking: Checking, kinds: Mapping[str, SheetKind]) -> None:
    keys = {*Ability.spellings(), *ResultRule.spellings(), fold(shared.CLOCK)}
    for name, kind in kinds.items():
        path = ("sheets", name)
        if fold(name) in (keys if kind.one else [shared.CLOCK]):
            checking.fault(path, f"{quoted(name)} is already a key of a game file. Choose another name.")
        elif kind.one:
            checking.plain_name(path, name)
        if len(kind.start) not in (0, 1, len(kind.stats)):
            checking.fault((*path, "start"), f"There are {len(kind.stats)} stats here. Give a score for each.")
        if _has_sound_names(checking, path, kind):
            _check_formulas(checking, path, kind)


def _has_sound_names(checking: Checking, path: Path, kind: SheetKind) -> bool:
    taken, sound = [*_WORDS, *effects.RESERVED, *([clocks.PROGRESS] if kind.clock else [])], True
    for key in ("stats", "counters", "values"):
        for name in getattr(kind, key):
            if same(name, taken):
                checking.fault((*path, key, name), f"{quoted(name)} already stands for something. Choose another name.")
                sound = False
            else:
                sound &= checking.plain_name((*path, key, name), name)
            taken.append(name)
    return sound


def _check_formulas(checking: Checking, path: Path, kind: SheetKind) -> None:
    """They read only the sheet's own numbers."""
    numbers = kind.numbers
    own = replace(checking, language=Language(numbers), own=frozenset(numbers), stats=numbers or ("",), size=0)
    written = [((*path, "values", name), name, text) for name, text in kind.values.items()]
    for name, rule in kind.counters.items():
        if rule.rest:
            checking.fault((*path, "counters", name, "rest"), "No rest touches a shared sheet. Take this line out.")
        parts = {"max": (f"max {name}", rule.most), "min": (name, rule.least), "start": (name, rule.start)}
        written += [((*path, "counters", name, key), number, text) for key, (number, text) in parts.items() if text]
    needs = {name: {f"max {name}"} for name in kind.counters}
    for where, number, text in written:
        if not (formula := own.formula(where, text, Scope(numbers), no_dice=_NO_DICE)):
            return
        needs.setdefault(number, set()).update(formula.names)
    own.require_size(path, MAX_IN_A_SHEET, "one sheet")
    if checking.in_order(needs, "needs", lambda name: path) is None:
        return
    fresh = shared.Numbers(kind)
    for where, number, _ in written:
        with checking.at(*where):
            fresh[number]


def check_tables(checking: Checking, written: Mapping[str, str]) -> None:
    read = {}
    for name, text in written.items():
        with checking.at("tables", name):
            read[name] = tables.one(text, name)
    with checking.at("tables"):
        tables.refuse_loops(read, lambda name: None)


def check_reach(checking: Checking, path: Path, section: Consequences, scope: Scope) -> None:
    """The effects of one section on the party and on shared sheets, and its draws."""
    language = checking.language
    for key, text in section.to_party.items():
        effects.kind_of(key, language.counters).check(checking, (*path, "party", key), key, text, scope)
    for name, keys in section.to_sheets.items():
        ones = [name for name, kind in language.sheets.items() if kind.one]
        if not (found := exact(name, ones)):
            checking.fault((*path, "sheets", name), unknown("sheet with “one: yes”", name, ones))
            continue
        for key, text in keys.items():
            _check_on_sheet(checking, (*path, name, key), language.sheets[found], key, text, scope)
    for name in section.draw:
        with checking.at(*path, "draw"):
            _check_draw(checking, name, in_the_file=path[0] == "events")


def _check_on_sheet(checking: Checking, path: Path, kind: SheetKind, key: str, text: str, scope: Scope) -> None:
    effect = effects.kind_of(key)
    if exact(key, kind.changeable):
        OfNumber.check(effects.COUNT, checking, path, key, text, scope)
    elif effect is effects.COUNT:
        checking.fault(path, unknown("effect or counter", key, (*kind.changeable, *effects.KINDS)))
    elif fold(key) in (effects.DAMAGE, effects.HEAL, words.HP) and not kind.hp:
        checking.fault(path, "That sheet has no hp. Add hp to it, or change a counter instead.")
    else:
        effect.check(checking, path, key, text, scope)


def _check_draw(checking: Checking, name: str, *, in_the_file: bool) -> None:
    """One that the file lacks may be a table that a GM uploads, unless it looks like a slip.

    An event is worked out again whenever the past is mended, so its tables must be in the file.
    """
    known = checking.language.tables
    if exact(name, known):
        draws.most_throws(name, known)
    elif in_the_file or checking.is_slip(name, known):
        raise Refusal(unknown("table", name, known))
