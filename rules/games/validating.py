"""From a document to the keys of a game file, or to what is wrong with its shape."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.abilities import Condition
from rules.abilities.counter import CounterRule
from rules.definitions import Foe, latest
from rules.games import reading
from rules.games.feature import FORMAT
from rules.games.model import GameFile
from rules.games.reading import Document
from rules.games.syntax_errors import UNMARK
from rules.games.things import Money, Weapon
from rules.keys import habits, shapes
from rules.keys.mistakes import Mistakes, Path, quoted
from rules.keys.shapes import FileContext, Section
from rules.names import fold, same, under
from rules.rolls import effects
from rules.text import listed

S = TypeVar("S", bound=Section)

STAND_INS: dict[str, reading.Tree] = {"name": "Any", "stats": "Any", "check": {"results": {"Any": "otherwise"}}}
"""The keys that a game must have, for a file that takes them from another."""
_MAX_EXPLAINED = 100
_DETAILS: dict[str, type[Section]] = {
    "counters": CounterRule,
    "conditions": Condition,
    "weapons": Weapon,
    "foes": Foe,
}
_NEWER = ("also", "once", "knows", "options", "kind", "text", "adds", "stuck", "numbers", "gives", "needs")
"""A stored file may have a condition or a foe with one of these names."""
_SHAPES = {
    shapes.NOT_ONE_VALUE: "This needs one value on its line. If it has a colon or starts with [ or {, use quotes.",
    "dict_type": "This needs lines under it, each indented and with a name and a colon.",
    "model_type": "This needs lines under it, each indented and with a name and a colon.",
    "tuple_type": "This needs a list, with commas between its entries.",
    "bool_parsing": "This needs yes or no.",
    "bool_type": "This needs yes or no.",
    "too_short": "This needs at least one entry.",
}


def validated(document: Document, lists: dict[str, list[str]] | None = None, base: GameFile | None = None) -> GameFile:
    """The file's keys, over those of any `base`. An upload passes `lists`, to be filled as `FileContext.lists` says."""
    if base is None:
        return _own_keys(document, lists)
    assert isinstance(document.tree, dict)
    written = {fold(key) for key, value in document.tree.items() if value}
    lacking = {key: value for key, value in STAND_INS.items() if key not in written}
    own = _own_keys(replace(document, tree=document.tree | lacking), lists, list(base.sheets))
    return _laid_over(base, own, own.model_fields_set - lacking.keys())


def _laid_over(base: S, own: S, fields: Iterable[str]) -> S:
    """Named entries are added, or take the place of those of the same name. Any other key is replaced whole."""

    def merged(was: object, now: object) -> object:
        if isinstance(was, Money) and isinstance(now, Money):
            return _laid_over(was, now, now.model_fields_set)
        return latest((was, now)) if isinstance(was, dict) and isinstance(now, dict) else now

    return base.but(**{field: merged(getattr(base, field), getattr(own, field)) for field in fields})


def _own_keys(document: Document, lists: dict[str, list[str]] | None, sheets: Iterable[str] = ()) -> GameFile:
    tree = document.tree
    if not isinstance(tree, dict):
        document.fault((), "This is not a game file. One has lines such as “name: My game” and “stats: Might, Wits”.")
        raise Mistakes(document.mistakes)
    version = under("format", tree)
    if isinstance(version, str) and version.isdecimal() and version.lstrip("0") not in ("", str(FORMAT)):
        document.fault(("format",), f"This bot reads format {FORMAT}. Ask its host to upgrade it.")
        raise Mistakes(document.mistakes)
    _check_indents(document, tree)
    kinds = under("sheets", tree)
    sheets = [*sheets, *(kinds if isinstance(kinds, dict) else ())]
    strays = FileContext(sheets=sheets, lists=lists)
    try:
        return GameFile.model_validate(tree, context=strays)
    except ValidationError as error:
        errors = error.errors(include_url=False, include_input=False)[:_MAX_EXPLAINED]
    for path in (error["loc"] for error in errors if error["type"] == "extra_forbidden"):
        key, beside = str(path[-1]), strays.beside.get(str(path[-1]), ())
        if meant := habits.key_meant(key, beside):
            document.read_as(path, meant)
        document.fault(path, _stray(key, meant, beside))
    # With those keys read as they were meant, the mistakes that they would have hidden come to light.
    forgiving = FileContext(forgiven=True, sheets=sheets, lists=lists)
    try:
        return GameFile.model_validate(tree, context=forgiving)
    except ValidationError as error:
        errors = error.errors(include_url=False, include_input=False)[:_MAX_EXPLAINED]
    for mistake in errors:
        # A list whose entries are wrong is not also empty.
        if mistake["type"] != "too_short" or not any(other["loc"][:-1] == mistake["loc"] for other in errors):
            document.fault(mistake["loc"], _explained(mistake))
    # So do those in the rest of the file, once the details that can't be read are left out.
    if all(len(mistake["loc"]) > 2 for mistake in errors):
        document.passed_over += [mistake["loc"][:2] for mistake in errors]
        rest: reading.Tree = tree
        for mistake in errors:
            rest = _without(rest, mistake["loc"][:3])
        with suppress(ValidationError):
            return GameFile.model_validate(rest, context=forgiving)
    raise Mistakes(document.mistakes)


def _without(tree: reading.Tree, path: Path) -> reading.Tree:
    if not (isinstance(tree, dict) and (key := same(str(path[0]), tree))):
        return tree
    if path[1:]:
        return tree | {key: _without(tree[key], path[1:])}
    return {name: value for name, value in tree.items() if name != key}


def _check_indents(document: Document, tree: dict[str, reading.Tree]) -> None:
    """A detail that is level with its counter, say, would otherwise be one more counter."""
    found = len(document.mistakes)
    for section, entries in tree.items():
        if (details := _DETAILS.get(fold(section))) and isinstance(entries, dict):
            newer = (*_NEWER, *(("bonus", "on") if details is Weapon else ("rare",)))
            keys = [key for key in details.spellings().values() if key not in newer]
            for above, name in pairwise(entries):
                if name in keys or (fold(name) in keys and not entries[above]):
                    document.fault((section, name), f"Indent {quoted(name)} further than the name that it belongs to.")
    if len(document.mistakes) > found:
        raise Mistakes(document.mistakes)


def _stray(key: str, meant: str | None, beside: tuple[str, ...]) -> str:
    if key.startswith("+"):
        return UNMARK
    if fold(key) in effects.KINDS and "self" in beside:
        return f"Put {key} under a line that says “target:” or “self:”, to say whom it is for."
    if "check" in beside and (job := habits.done_by(key)):
        advice = job
    elif meant == "kit" and "knows" in beside:
        advice = "Put what a foe wears and holds in its kit, by the names under armour and weapons."
    elif meant:
        advice = f"Did you mean {meant}?"
    elif "check" in beside:
        advice = "If it belongs to the lines above, indent it like them."
    else:
        advice = f"Choose {listed(beside)}."
    return f"There is no key called {quoted(key)}. {advice}"


def _explained(error: ErrorDetails) -> str:
    kind, path = error["type"], error["loc"]
    key = str(path[-1]) if path else ""
    if path == ("stats",) and kind == "tuple_type":
        return "List only the names, like “stats: Might, Wits”. Their scores go in start."
    if path[:1] == ("foes",) and path[2:] in (("stats",), ("skills",)) and kind == shapes.NOT_ONE_VALUE:
        return f"Write these on one line, like “{key}: Might 4, Wits 1”."
    if kind == shapes.BLANK:
        return f"{quoted(key)} needs a number or a formula after its colon."
    if kind == "missing":
        return f"{quoted(path[-2]) if path[:-1] else 'The game'} needs a line for {quoted(key)}."
    if kind == "too_long":
        return f"The limit here is {error.get('ctx', {}).get('max_length')} entries."
    return _SHAPES.get(kind) or str(error.get("ctx", {}).get("error", error["msg"]))
