"""What can be wrong in an offer, apart from its effects and its condition."""

from collections.abc import Collection

from rules import typed
from rules.abilities.roll import OfferRule, Rolling
from rules.errors import Refusal
from rules.keys import habits
from rules.keys.mistakes import Path, quoted, unknown
from rules.names import exact
from rules.notation.terms import Name
from rules.rolls import words
from rules.rolls.amending import subject_of
from rules.rolls.checking import Checking, Scope
from rules.rolls.formula import Formula
from rules.rolls.landing import require_shape


def check_alterations(checking: Checking, path: Path, rolling: Rolling, offer: OfferRule, scope: Scope) -> None:
    """Its `again` and its `change`."""
    try:
        texts = rolling.roll | rolling.target_roll
        rolls = {name: checking.language.formula(text, rolling.names, rolling.ask) for name, text in texts.items()}
    except Refusal:  # A roll has a mistake of its own.
        return
    if (offer.again or offer.change) and not rolls:
        key = "again" if offer.again else "change"
        checking.fault((*path, key), "This needs a roll of its own to work on. Add one, or take this line out.")
        return
    named = set[str]()
    for text in typed.items(offer.again or ""):
        if formula := checking.formula((*path, "again"), text, scope, no_dice="It names the dice to throw again."):
            with checking.at(*path, "again"):
                named.add(_thrown_again(formula, rolls, named))
    for key, text in offer.change.items():
        with checking.at(*path, "change", key):
            if not (name := exact(key, rolls)):
                raise Refusal(unknown("roll", key, rolls))
            _require_last_dice(name, rolls)
        checking.formula((*path, "change", key), text.removeprefix("="), scope)


def _thrown_again(formula: Formula, rolls: dict[str, Formula], named: Collection[str]) -> str:
    example = next((name for name, roll in rolls.items() if roll.has_dice), next(iter(rolls)))
    name, whole = subject_of(formula, tuple(rolls)), isinstance(formula.expression.term, Name)
    if name is None or not (whole or habits.compares(formula.expression)):
        raise Refusal(f"Name a roll, like “again: {example}”, or some of its dice, like “again: {example} = 1”.")
    if name in named:
        raise Refusal(f"{quoted(name)} is named twice. Join its comparisons with “or”.")
    if not _has_dice(rolls[name]):
        raise Refusal(f"{quoted(name)} has no dice of its own. Name the roll that has them, like: {example}")
    if not whole:
        require_shape(rolls[name].expression)
    _require_last_dice(name, rolls)
    return name


def _has_dice(formula: Formula) -> bool:
    return formula.has_dice or not words.EITHERS_ARMS.isdisjoint(formula.names)


def _require_last_dice(name: str, rolls: dict[str, Formula]) -> None:
    following = {name}
    for later, formula in rolls.items():
        if formula.names & following:
            if _has_dice(formula):
                raise Refusal(
                    f"{quoted(later)} depends on {name} and has dice of its own, which would no longer fit. "
                    "Give those dice a name of their own, or move them into an effect."
                )
            following.add(later)
