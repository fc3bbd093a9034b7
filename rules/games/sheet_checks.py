"""Checking the formulas of a sheet together: their size, their circles, and what they may depend on."""

from rules.games.feature import Feature, SheetFormula
from rules.keys.mistakes import Path, quoted
from rules.names import fold
from rules.rolls import shared, words
from rules.rolls.checking import Checking, Scope
from rules.rolls.formula import MAX_IN_A_SHEET, Formula

_RESERVED = (*words.OF_A_CHARACTER, *words.OF_A_ROLL, "roll", "target_roll", "target", "otherwise", "and", "or", "not")


def check_name(checking: Checking, key: str, name: str, clash: str | None = None) -> None:
    """A number's name must be fit for formulas. `clash` is what else it stands for, such as "a stat"."""
    if fold(name) in map(fold, _RESERVED):
        clash = "a word that formulas use"
    if clash:
        checking.fault((key, name), f"{quoted(name)} is already {clash}. Choose another name.")
    elif ":" in name:
        checking.fault((key, name), f"Put a space after the colon in {quoted(name)}.")
    else:
        checking.plain_name((key, name), name)


def check_formulas(checking: Checking, game: Feature) -> None:
    scope, checking.size = Scope(checking.own - {words.WEAPON}), 0
    written = [entry for entry in game.sheet_formulas() if entry.text]
    read: dict[SheetFormula, Formula] = {}
    for is_gear in (False, True):
        for entry in (entry for entry in written if (entry.number in words.ARMS) == is_gear):
            if formula := checking.formula(entry.path, entry.text or "", scope, no_dice=entry.no_dice):
                read[entry] = formula
        if not is_gear:
            checking.require_size(("values",), MAX_IN_A_SHEET, "skills, values, hp and counters")
    uses: dict[str, set[str]] = {}
    for entry, formula in read.items():
        uses.setdefault(entry.number, set()).update(formula.names)
    for name, bounded in game.maxima.items():
        uses.setdefault(name, uses.get(bounded, set()))

    def path_of(name: str) -> Path:
        return next(entry.path for entry in read if entry.number in (name, game.maxima.get(name)))

    order = checking.in_order(uses, "needs", path_of) or []
    changing = set(game.changing_names())
    by_sharing = {False: _causes(changing, order, uses)}
    by_sharing[True] = _causes(changing - set(shared.common_names(game.file.sheets)), order, uses)
    armour_is_read = any(words.ARMOUR in names for names in uses.values())
    for entry, formula in read.items():
        causes = by_sharing[entry.shares]
        if entry.steady and order and (found := sorted(formula.names & causes.keys())):
            checking.fault(
                entry.path, f"This must follow from the sheet alone, and {causes[found[0]]} changes in play."
            )
        if entry.number == words.ARMOUR and formula.has_dice and armour_is_read:
            checking.fault(entry.path, "This can't have dice, as a formula outside the rolls uses armour.")


def _causes(changing: set[str], order: list[str], uses: dict[str, set[str]]) -> dict[str, str]:
    """Each number that follows from one that is changing, with that one."""
    causes = {name: name for name in changing}
    for name in order:
        if found := sorted(uses.get(name, set()) & causes.keys()):
            causes.setdefault(name, causes[found[0]])
    return causes
