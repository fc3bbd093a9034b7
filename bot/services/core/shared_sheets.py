"""Making a shared sheet of one of the game's kinds, and which such sheets can be given things."""

from collections.abc import Mapping
from itertools import count

from bot.model.records import MAX_UNOWNED, Character, Listed, StoredSheet
from bot.services.core.table import Table
from rules import Refusal, Status, apply, clocks, counters, limits, typed
from rules.effects import Effect
from rules.rolls import shared
from rules.sheet import Sheet


def blank(table: Table, kind: str) -> Sheet:
    return table.empty_sheet(kind).but(fixed_hp=table.ruleset.sheet_kinds[kind].hp)


def makeable(table: Table, *, clocks: bool = False) -> list[str]:
    """The kinds that `like` can name, or only those that are clocks."""
    return [name for name, kind in table.ruleset.sheet_kinds.items() if not kind.one and (kind.clock or not clocks)]


def holds(table: Table, sheet: Sheet) -> bool:
    kind = shared.kind_of(table.ruleset.sheet_kinds, sheet)
    return kind is None or kind.holds


def holders(table: Table) -> list[Listed]:
    """The shared sheets that can be given things and money. Their sheets are read only if the game has any other."""
    found = [listed for listed in table.roster(shared=True) if listed.side == "shared"]
    if all(kind.holds for kind in table.ruleset.sheet_kinds.values()):
        return found
    read = table.records.characters(listed.number for listed in found)
    return [listed for listed in found if holds(table, read[listed.number].sheet)]


def starting(table: Table, sheet: Character, size: int | None, stats: str | None = None) -> list[Effect]:
    """The effects that give a new sheet its clock, and any scores that were typed for it."""
    effects = [clocks.start(sheet.number, size)] if size else []
    if stats and (kind := shared.kind_of(table.ruleset.sheet_kinds, sheet.sheet)):
        if not kind.stats:
            raise Refusal(f"{sheet.sheet.kind} has no stats. Leave that option out.")
        kept = shared.Numbers(kind).counters()
        scores = typed.scores(stats, {name: kept[name].value for name in kind.stats}, lowest=-limits.SCORE)
        effects += (effect for name in scores for effect in counters.put(sheet.number, name, kept[name], scores[name]))
    return effects


def supply(table: Table) -> None:
    """Make each sheet that the game says there is one of, if the campaign lacks it. No undo takes it away."""
    for kind in table.ruleset.sheet_kinds:
        if table.ruleset.sheet_kinds[kind].one:
            the_one(table, kind)


def follow(table: Table, renamed: Mapping[str, str]) -> None:
    """After a change of rules, which may have added or renamed kinds. A sheet named for its kind is renamed too."""
    for sheet in table.records.loaded.values():
        if sheet.shared and isinstance(sheet.held, StoredSheet):  # It may have been read before the change.
            table.records.editions.catch_up(sheet)
            table.baseline.accept(sheet)
    for was, now in renamed.items():
        if (named := table.records.named(was)) and named.sheet.kind == now and not table.records.named(now):
            named.name = now
            table.baseline.accept(named)
    supply(table)


def the_one(table: Table, kind: str) -> Character:
    if found := table.the_one(kind):
        return found
    if sum(character.owner is None for character in table.records.roster()) >= MAX_UNOWNED:
        raise Refusal(f"There are too many foes to leave room for {kind}. A GM can clear some with `/gm remove`.")
    names = (kind if number == 1 else f"{kind[: limits.NAME - 6]} {number}" for number in count(1))
    name, sheet = next(name for name in names if not table.records.named(name)), blank(table, kind)
    size, status = table.ruleset.sheet_kinds[kind].clock, Status.new(table.ruleset.hp(sheet, table.house))
    made = table.records.add(Character(0, name, None, sheet, status, side="clock" if size else "shared"))
    made.status = apply(made.status, starting(table, made, size))
    table.baseline.accept(made)
    return made
