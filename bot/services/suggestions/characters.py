"""Whom an option could name."""

from collections.abc import Iterable

from bot.model.records import STASH
from bot.services.characters import foes
from bot.services.core import groups, repertoire, shared_sheets
from bot.services.core.table import Table
from bot.services.fights import fight_cards
from bot.services.suggestions.matching import Filled, Names, actor_of

_BEFORE_GROUPS = 15


def anyone(table: Table, filled: Filled) -> list[str]:
    return [listed.name for listed in table.roster()]


def with_groups(names: Names) -> Names:
    """A few names come before the groups, and the rest after, so that neither crowds the other off the list."""

    def both(table: Table, filled: Filled) -> Iterable[str]:
        each = list(names(table, filled))
        together = groups.names([listed for listed in table.roster() if table.controls(listed)])
        return [*each[:_BEFORE_GROUPS], *together, *each[_BEFORE_GROUPS:]]

    return both


def with_shared(names: Names, *, holding: bool = False) -> Names:
    """Shared sheets come after a few names, as groups do. With `holding`, only those that can be given things."""

    def both(table: Table, filled: Filled) -> Iterable[str]:
        each = list(names(table, filled))
        among = shared_sheets.holders(table) if holding else table.roster(shared=True)
        shared = [listed.name for listed in among if listed.side == "shared"]
        stash = [] if table.records.named(STASH) else [STASH]
        return [*each[:_BEFORE_GROUPS], *stash, *shared, *each[_BEFORE_GROUPS:]]

    return both


def playable(table: Table, filled: Filled) -> list[str]:
    """Whom this member may play: first those who are still to act, and then their own."""
    waiting = _waiting(table)
    controlled = (listed for listed in table.roster() if table.controls(listed))
    return [
        listed.name
        for listed in sorted(controlled, key=lambda listed: (listed.number not in waiting, not table.owns(listed)))
    ]


def actors(table: Table, filled: Filled) -> list[str]:
    """`playable`, with groups. A mob whose turn it is comes before its members."""
    waiting = _waiting(table)
    mobs = groups.names(
        [listed for listed in table.roster() if listed.number in waiting and listed.npc and table.is_gm]
    )
    return list(dict.fromkeys([*(name for name in mobs if name != "party"), *with_groups(playable)(table, filled)]))


def _waiting(table: Table) -> list[int]:
    fight = table.fight_here
    return fight.waiting(fight_cards.sitting_out(table, fight)) if fight else []


def targets(table: Table, filled: Filled) -> list[str]:
    """Everyone but the actor: those in the same fight first, and the other side before their own."""
    actor = actor_of(table, filled)
    fight = table.fight_of(actor.number) if actor else table.fight_here
    others = [listed for listed in table.roster() if not actor or listed.number != actor.number]
    foes_turn = bool(fight and any(fight.fighters[who].side == "foes" for who in fight.acting))
    friendly = actor.with_the_party if actor else not (table.is_gm and foes_turn)
    others.sort(
        key=lambda listed: (not fight or listed.number not in fight.fighters, listed.with_the_party == friendly)
    )
    return [other.name for other in others]


def ability_targets(table: Table, filled: Filled) -> list[str]:
    each, actor = targets(table, filled), actor_of(table, filled)
    aimed_at = table.roster(shared=True) if table.ruleset.sheet_kinds else []
    shared = [listed.name for listed in aimed_at if listed.shared and listed.name != STASH]
    return [*groups.names(table.roster()), *each, *shared, *([actor.name] if actor else [])]


def others(table: Table, filled: Filled) -> Iterable[str]:
    """Whom the actor might hand something to: their own side first."""
    actor = actor_of(table, filled)
    others = (listed for listed in table.roster() if not actor or listed.number != actor.number)
    return (listed.name for listed in sorted(others, key=lambda listed: not listed.with_the_party))


def own(table: Table, filled: Filled) -> Iterable[str]:
    return (listed.name for listed in table.roster() if table.owns(listed))


def readable(table: Table, filled: Filled) -> Iterable[str]:
    return (listed.name for listed in table.roster() if listed.played or table.is_gm)


def with_open_sheets(table: Table, filled: Filled) -> Iterable[str]:
    return (listed.name for listed in table.roster() if listed.with_the_party or table.is_gm)


def not_fighting(table: Table, filled: Filled) -> Iterable[str]:
    return (listed.name for listed in table.roster() if table.controls(listed) and not table.fight_of(listed.number))


def clocks(table: Table, filled: Filled) -> Iterable[str]:
    return (clock.name for clock in table.records.clocks() if table.knows_of(clock))


def opposition(table: Table, filled: Filled) -> Iterable[str]:
    made = (groups.kind_of(foe) for foe in table.roster() if not foe.with_the_party)
    return dict.fromkeys([*made, *repertoire.of(table).foes])


def models(table: Table, filled: Filled) -> Iterable[str]:
    return [*foes.models(table), *shared_sheets.makeable(table)]
