"""What can be wrong in a roll, an ability or a condition of a file."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from rules import modifiers
from rules.abilities import Ability, Condition
from rules.abilities.roll import OTHERWISE, Consequences, Rolling
from rules.abilities.thing import Thing
from rules.keys import habits
from rules.keys.mistakes import Path, quoted, unknown
from rules.names import exact, fold
from rules.rolls import effects, offer_checks, question_checks, shared_checks, words
from rules.rolls.checking import Checking, Scope
from rules.rolls.formula import MAX_IN_A_ROLL
from rules.rolls.kinds import OfNumber

_ONLY_WORDS = re.compile(r"(?!.*\b(?:and|or|not)\b)[^\d<>=()]+", re.IGNORECASE)  # "Strong hit"
_IN_PLACE_OF_OTHERWISE = ("else", "default", "always", "any", "anything else")
_ONLY_DAMAGE = "Only a condition's damage is thrown."
_TESTED = {"check": ["trait"], "save": ["against"], "contest": ["trait", "against"], "attack": []}


def check_roll(
    checking: Checking, path: Path, rolling: Rolling, conditions: Mapping[str, Condition], values: Collection[str] = ()
) -> None:
    """`values` are the names that may stand for a whole comparison."""
    allowed, rolls, checking.size = _allowed(checking, path, rolling), rolling.names, 0
    own = rolling.conditions if isinstance(rolling, Ability) else {}
    scope = Scope(allowed, rolls, {**conditions, **own}, rolling.ask)
    question_checks.check_questions(checking, path, rolling)
    for place, (name, text) in enumerate((*rolling.roll.items(), *rolling.target_roll.items())):
        by_target = place >= len(rolling.roll)
        where = (*path, "target_roll" if by_target else "roll", name)
        if by_target and path == ("check",):
            checking.fault(where, "A check has no target. Give this roll a name of its own, under roll.")
        if exact(name, (*checking.language.reserved, *rolls[:place])):
            checking.fault(where, f"{quoted(name)} already stands for something. Give this roll another name.")
        allowed.discard(name if name in words.UNRESERVED else "")
        checking.formula(where, text, scope)
        allowed.add(name)
    for place, (name, result) in enumerate(rolling.results.items(), 1):
        where, last = (*path, "results", name), place == len(rolling.results)
        example = habits.as_comparison(name, rolls[0]) if rolls else None
        if example and _ONLY_WORDS.fullmatch(result.when) and not exact(result.when, (*allowed, OTHERWISE)):
            checking.fault(where, f"The result's name comes first, like “{result.when}: {example}”.")
        elif not result.is_otherwise:
            if _is_condition(checking, (*where, "when"), result.when, scope, values) and last:
                checking.fault(where, f"The last result must be “{OTHERWISE}”, so that every roll has one.")
        elif not last:
            checking.fault(where, f"Only the last result can be “{OTHERWISE}”. Those after it would never come up.")
        _check_effects(checking, where, result, scope)
        if result.choose and not result.offers:
            checking.fault((*where, "choose"), "There is nothing to choose from. Add offers, or take this line out.")
        elif result.choose:
            checking.formula((*where, "choose"), result.choose, scope, no_dice="Put them in roll, under a name.")
    _check_offers(checking, path, rolling, scope, values)
    _check_effects(checking, path, rolling, scope)
    if isinstance(rolling, Ability):
        _check_ability(checking, path, rolling, scope)
    checking.require_size(path, MAX_IN_A_ROLL, "one roll")
    for name in rolling.failing:
        if not exact(name, rolling.results):
            checking.fault((*path, "failures"), unknown("result", name, rolling.results))


def check_failures(checking: Checking, path: Path, rolling: Rolling) -> None:
    """A result such as a fumble counts as a success unless it is the last, which its author can't have meant."""
    failing = [name for name in rolling.results if habits.sounds_like_failing(name)]
    if rolling.failures is None and (unmarked := [name for name in failing if name not in rolling.failing]):
        advice = f"Say which results fail, with a line beside results such as “failures: {', '.join(failing)}”."
        checking.fault((*path, "results", unmarked[0]), f"{quoted(unmarked[0])} would count as a success. {advice}")


def check_condition(checking: Checking, path: Path, condition: Condition) -> None:
    """Its formulas read the sheet of whoever gives it."""
    scope = _sheet_scope(checking)
    check_bonuses(checking, path, condition)
    if condition.rounds:
        checking.formula((*path, "rounds"), condition.rounds, scope, no_dice=_ONLY_DAMAGE)
    if condition.damage:
        checking.formula((*path, "damage"), condition.damage, scope)


def check_bonuses(checking: Checking, path: Path, held: Thing) -> None:
    scope = _sheet_scope(checking)
    purposes = (*modifiers.PURPOSES, *checking.language.things.abilities)
    checking.trait((*path, "on"), held.on, purposes)
    for on in held.also:
        checking.trait((*path, "also", on), on, purposes)
    for keys, text in ((("bonus",), held.bonus), *((("also", on), bonus) for on, bonus in held.also.items())):
        if text:
            checking.formula((*path, *keys), text, scope, no_dice=_ONLY_DAMAGE)


def check_needs(checking: Checking, path: Path, needs: str | None) -> None:
    if needs:
        checking.formula((*path, "needs"), needs, _sheet_scope(checking), no_dice="It is met, or it is not.")


def _sheet_scope(checking: Checking) -> Scope:
    return Scope(checking.own.difference(words.ARMS))


def _allowed(checking: Checking, path: Path, rolling: Rolling) -> set[str]:
    allowed = {*checking.own, *rolling.ask, words.MODIFIER}
    if path != ("check",):
        allowed |= {*(words.TARGET + name for name in checking.own), *checking.language.of_sheets}
    if checking.language.difficulties:
        allowed.add(words.DIFFICULTY)
    if isinstance(rolling, Ability):
        allowed.add(words.TARGETS)
    for word, given, typed_in in (
        (words.TRAIT, rolling.trait, ("check", "oppose")),
        (words.AGAINST, rolling.against, ("oppose",)),
    ):
        if given and path[0] in ("check", "oppose"):
            checking.fault((*path, word), f"The player chooses {word} for this roll. Take this line out.")
        checking.trait((*path, word), given)
        if given or path[0] in typed_in:
            allowed.add(word)
    return allowed


def _check_ability(checking: Checking, path: Path, ability: Ability, scope: Scope) -> None:
    fault, test, difficulties = checking.fault, ability.test, checking.language.difficulties
    for keys, section in ((("success",), ability.success), (("failure",), ability.failure)):
        _check_effects(checking, (*path, *keys), section, scope)
    for name, condition in ability.conditions.items():
        check_condition(checking, (*path, "conditions", name), condition)
    check_needs(checking, path, ability.needs)
    if test and (ability.names or ability.results):
        fault((*path, "test"), "A test is one of the game's own rolls. Take out either it, or roll and results.")
    for key in _TESTED.get(test or "", ()):
        if not (getattr(ability, key) or key in ability.ask):
            fault((*path, "test"), f"A {test} needs a line such as “{key}: {checking.stats[0]}”.")
    if ability.modifier and not test:
        fault((*path, "modifier"), "This is added to a test, and there is none. Add it in the roll's formula.")
    elif ability.modifier:
        without = replace(scope, names=set(scope.names) - {words.MODIFIER})
        checking.formula((*path, "modifier"), ability.modifier, without, no_dice="It is added to the test's dice.")
    if not (test or ability.failing) and (ability.half or ability.failure.effects or ability.failure.draw):
        fault((*path, "half" if ability.half else "failure"), "It can't fail. Give it a test, or results.")
    if ability.half and effects.DAMAGE not in map(fold, ability.success.to_target):
        fault((*path, "half"), "This halves the target's damage under success, and there is none.")
    if ability.difficulty and not (exact(ability.difficulty, difficulties) or ability.difficulty[-1].isdigit()):
        fault((*path, "difficulty"), unknown("difficulty", ability.difficulty, difficulties))


def _check_offers(checking: Checking, path: Path, rolling: Rolling, scope: Scope, values: Collection[str]) -> None:
    for result, name, offer in rolling.every_offer:
        where = (*path, *(("results", result) if result else ()), "offers", name)
        if result and exact(name, rolling.offers):
            checking.fault(where, f"The whole roll already offers {quoted(name)}. Give this one another name.")
        if offer.by_target and path == ("check",):
            checking.fault((*where, "by"), "A check has no target. Take this line out.")
        if offer.when:
            _is_condition(checking, (*where, "when"), offer.when, scope, values)
        offer_checks.check_alterations(checking, where, rolling, offer, scope)
        _check_effects(checking, where, offer, scope)


def _check_effects(checking: Checking, path: Path, section: Consequences, scope: Scope) -> None:
    if section.to_target and path[0] == "check":
        checking.fault((*path, "target"), "A check has no target. Use self.")
    for side, keys in (("self", section.to_self), ("target", section.to_target)):
        for key, text in keys.items():
            where, kind = (*path, side, key), effects.kind_of(key, checking.language.counters)
            if side == "target" and exact(key, checking.language.changeable_on_sheets):
                OfNumber.check(effects.COUNT, checking, where, key, text, scope)
            else:
                kind.check(checking, where, key, text, scope)
    shared_checks.check_reach(checking, path, section, scope)


def _is_condition(checking: Checking, path: Path, text: str, scope: Scope, values: Collection[str]) -> bool:
    """Whether it is a sound condition. Books write 7-9, which as a formula would always hold."""
    roll = scope.rolls[0] if scope.rolls else checking.stats[0]
    if example := habits.as_comparison(text, roll):
        checking.fault(path, f"Write this as a comparison, like: {example}. The results above it are tried first.")
    elif text.lower() in _IN_PLACE_OF_OTHERWISE:
        checking.fault(path, f"The word for that is “{OTHERWISE}”.")
    elif formula := checking.formula(
        path, text, scope, no_dice="Put them in roll, under a name, and use that name here."
    ):
        # A roll or a value may itself be a comparison.
        if habits.compares(formula.expression) or not formula.names.isdisjoint((*scope.rolls, *values)):
            return True
        checking.fault(path, f"Say what this is compared with, like: {roll} <= {text}")
    return False
