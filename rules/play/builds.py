"""Making and changing sheets: the parts that every system shares, around the parts that it supplies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import repeat

from pydantic import ValidationError

from rules import limits, typed
from rules.dice import Source, Tray
from rules.effects import Status
from rules.errors import Refusal
from rules.goods import outfits, stacks
from rules.names import fold, pick, same
from rules.notation.terms import KnownFaces
from rules.ruleset import Built, Form, Request, Ruleset
from rules.scene import Party, S
from rules.sheet import House, Sheet
from rules.text import clean

FREE_TEXT = frozenset({"faults", "notes", "add_note", "remove_note"})
"""Options that are no part of the build, and so never need a GM's approval."""


def create(ruleset: Ruleset[S], request: Request, tray: Tray) -> Built[S]:
    """A new sheet. Besides the system's own options, a request may have faults, notes and hp.

    A ready foe may also have "knows", which lists ready abilities.
    """
    shared = _shared(ruleset, request.options, Sheet())
    if known := request.options.get("knows"):
        shared["learned"] = tuple(pick(name, ruleset.abilities, "ability") for name in typed.items(known))
    built = ruleset.create(_own(ruleset, request), tray)
    return replace(built, sheet=built.sheet.but(**shared))


def edit(ruleset: Ruleset[S], sheet: S, request: Request, tray: Tray) -> Built[S]:
    """A sheet with the requested changes."""
    shared, own = _shared(ruleset, request.options, sheet), dict(_own(ruleset, request).options)
    gear = own.pop("gear", None)
    if gear is not None and (choice := ruleset.unfinished(sheet)):
        raise Refusal(f"First {choice}, and then the gear.")
    built = ruleset.edit(sheet, replace(request, options=own), tray) if own else Built(sheet)
    edited = built.sheet.but(**shared)
    if gear is not None:
        edited = ruleset.armoury.outfit(edited, gear, request.house, free=request.foe)
    return replace(built, sheet=edited, steps=(*built.steps, *_dropped(ruleset, built.sheet, edited, request)))


def forms(ruleset: Ruleset[S], sheet: S, request: Request) -> list[Form]:
    """Everything that can be changed from a character's card."""
    found = list(ruleset.forms(sheet, request))
    if ruleset.has_tokens:
        hint = "Separate with semicolons: Fear of heights; Never lies"
        found.append(Form("faults", "Faults", "; ".join(sheet.faults), hint))
    if "gear" in ruleset.options and not ruleset.unfinished(sheet):
        hint = "Separate with commas. Move a weapon to the front to wield it. `/gear shop` has the list."
        found.append(
            Form("gear", "Gear", outfits.written(ruleset.armoury.tidy(ruleset.armoury.unstuck(sheet)).gear), hint)
        )
    return found


def recruit(ruleset: Ruleset[S], who: int, name: str, source: Source, **options: str) -> Party[S]:
    """A new character at full health, ready for a scene."""
    request = Request(options)
    sheet = create(ruleset, request, Tray(source)).sheet
    ruleset.require_workable(sheet)
    status = Status.new(ruleset.hp(sheet, request.house))
    return Party(id=who, name=name, sheet=sheet, status=status.but(verdict=ruleset.verdict(sheet, status)))


def sample_foe(ruleset: Ruleset[S], house: House, options: Mapping[str, str] | None = None) -> S:
    """A foe's sheet, to try out its options or to stand in for a character. Any dice show their lowest face."""
    return create(ruleset, Request(options or {}, house, by_gm=True, foe=True), Tray(KnownFaces(repeat(1)))).sheet


def load(ruleset: Ruleset[S], data: object) -> S:
    """A sheet from a file, checked and respelled. A refusal names the field."""
    try:
        sheet = ruleset.sheet_type.model_validate(data)
    except ValidationError as error:
        raise Refusal(explain(error, "sheet")) from None
    gear = []
    for at, item in enumerate(sheet.gear):
        try:
            gear.append(ruleset.armoury.vet(item))
        except Refusal as refusal:
            raise Refusal(f"sheet.gear.{at}: {refusal}") from None
    return sheet.but(gear=tuple(gear))


def explain(error: ValidationError, *under: str) -> str:
    """The first thing wrong with some data, after the path to its field."""
    first = error.errors(include_url=False, include_input=False)[0]
    path = ".".join(str(step)[:60] for step in (*under, *first["loc"]))
    problem = first["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{path}: {problem}." if path else f"{problem}."


def with_fault(faults: Sequence[str], fault: str) -> tuple[str, ...]:
    fault = clean(fault, limits.NOTE, "A Fault")
    if same(fault, faults):
        raise Refusal(f"“{fault}” is listed already. Each Fault goes on a sheet once.")
    limits.at_most(len(faults) + 1, limits.FAULTS, "Faults on a sheet")
    return (*faults, fault)


def _with_note(notes: Sequence[str], note: str) -> tuple[str, ...]:
    limits.at_most(len(notes) + 1, limits.NOTES, "notes on a sheet")
    return (*notes, clean(note, limits.NOTE, "A note"))


def _without_note(notes: Sequence[str], note: str) -> tuple[str, ...]:
    """The notes, less the one that begins so."""
    if not notes:
        raise Refusal("There are no notes on that sheet to remove.")
    at = notes.index(pick(note, notes, "note"))
    return (*notes[:at], *notes[at + 1 :])


def _dropped(ruleset: Ruleset[S], before: S, after: S, request: Request) -> Iterator[str]:
    """A list replaces what was there, so whatever it left out is named."""
    for what, old, new in (("Faults", before.faults, after.faults), ("Notes", before.notes, after.notes)):
        if gone := [other for other in old if other not in new]:
            yield f"{what} dropped: {'; '.join(gone)}"
    if "notes" in request.options and after.notes and before.notes and set(before.notes).isdisjoint(after.notes):
        yield "To add a note and keep the rest, use `/char edit` add_note."
    if before.gear is not after.gear:
        armoury = ruleset.armoury
        left_out = outfits.matched(armoury.tidy(before).gear, armoury.tidy(after).gear)[1]
        sold = [item for item in left_out if not request.foe and armoury.asking(item, request.house)]
        for what, items in (("sold", sold), ("dropped", [item for item in left_out if item not in sold])):
            if items:
                yield f"Gear {what}: {stacks.all_spoken(items)}"


def _own(ruleset: Ruleset[S], request: Request) -> Request:
    own = {option: value for option, value in request.options.items() if option not in {*FREE_TEXT, "hp", "knows"}}
    ruleset.require(*own)
    return replace(request, options=own)


def _shared(ruleset: Ruleset[S], options: Mapping[str, str], sheet: Sheet) -> dict[str, object]:
    if options.get("faults", "").strip():
        ruleset.require_tokens()
    shared: dict[str, object] = {}
    if "faults" in options:
        shared["faults"] = reduce(with_fault, _list(options["faults"], sheet.faults), tuple[str, ...]())
    notes = sheet.notes
    if "notes" in options:
        shared["notes"] = notes = reduce(_with_note, _list(options["notes"], notes), tuple[str, ...]())
    if "remove_note" in options:
        shared["notes"] = notes = _without_note(notes, options["remove_note"])
    if "add_note" in options:
        shared["notes"] = _with_note(notes, options["add_note"])
    if "hp" in options:
        shared["fixed_hp"] = typed.number(options["hp"], 1, limits.HP, "HP")
    return shared


def _list(text: str, written: Sequence[str]) -> list[str]:
    """The parts between semicolons. What was `written` already stays whole, even with a semicolon in it."""
    if fold(text) == "none" and text not in written:
        return []
    return typed.rejoined(text, written, lambda text: typed.items(text, ";\n"))
