"""What abilities, conditions and counters there are, between the game's own and those that the campaign defines."""

from collections.abc import Iterable

from bot.model.definitions.abilities import GmAbility, LastCondition
from bot.model.marks import NO_MEMBER
from bot.services.core.table import Table
from rules import Party, Status, counters
from rules.abilities import Ability, Condition
from rules.effects import Counter
from rules.goods import stacks
from rules.names import fold
from rules.sheet import Sheet


def abilities(table: Table) -> dict[str, Ability]:
    """All in the campaign, by name. A GM's takes the place of the game's."""
    return _by_name([*table.ruleset.abilities.values(), *_gms(table)])


def teachable(table: Table) -> dict[str, Ability]:
    """Those that are learned, as against carried."""
    return {name: each for name, each in abilities(table).items() if not each.item}


def known(table: Table, sheet: Sheet) -> dict[str, Ability]:
    """Those that a character can use, by name: what they know, and then what they carry."""
    gms = _gms(table)
    own = {fold(each.name): each for each in table.ruleset.known(sheet)}
    taught = {*own, *map(fold, sheet.learned)}
    own |= {fold(each.name): each for each in gms if fold(each.name) in taught}
    things = [each for each in _by_name([*table.ruleset.abilities.values(), *gms]).values() if each.item]
    pack = stacks.nouns(table.ruleset.armoury.tidy(sheet).gear) if things else ()
    carried = (each for each in things if stacks.noun(each.name) in pack)
    return _by_name([*(each for each in own.values() if not each.item), *carried])


def ready(table: Table, ability: Ability) -> Ability:
    """As it would work now. A condition that it only names has the meaning that a GM or the game last gave it."""
    named = ability.condition
    if named is None or named.summary or table.ruleset.abilities.get(ability.name) is ability:
        return ability
    last = table.records.definitions.get(LastCondition, named.name)
    return ability.but(condition=last.condition if last else ready_conditions(table).get(fold(named.name), named))


def ready_conditions(table: Table) -> dict[str, Condition]:
    """The game's own, by their folded names."""
    of_abilities = (each.condition for each in table.ruleset.abilities.values() if each.condition)
    return {fold(each.name): each for each in (*of_abilities, *table.ruleset.conditions.values())}


def last_condition(table: Table, name: str) -> LastCondition | None:
    """What a name last meant. No player can change what a GM's or the game's means to anyone else."""
    stored = [each for each in table.records.definitions.of_anyone(LastCondition, name) if knows_of(table, each)]
    settled = fold(name) in ready_conditions(table) or any(each.member == NO_MEMBER for each in stored)
    usable = (each for each in stored if each.member in (NO_MEMBER, table.seat.member) or not settled)
    return max(usable, key=lambda each: each.entry, default=None)


def knows_of(table: Table, meaning: LastCondition) -> bool:
    return not meaning.secret or (table.is_gm and meaning.member in (NO_MEMBER, table.seat.member))


def counters_of(table: Table, sheet: Sheet, status: Status) -> dict[str, Counter]:
    """As they stand."""
    party = Party.model_construct(id=0, sheet=sheet, status=status)
    return counters.of(table.ruleset, party, table.house, known(table, sheet).values())


def _gms(table: Table) -> list[Ability]:
    return [each.ability for each in table.records.definitions.every(GmAbility)]


def _by_name(found: Iterable[Ability]) -> dict[str, Ability]:
    """The last of each name."""
    return {each.name: each for each in {fold(each.name): each for each in found}.values()}
