"""`/gm table`, and rolling on one."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from textwrap import shorten

from bot.model.definition import ANY_DEFINITION
from bot.model.definitions.dice import RandomTable
from bot.model.facts.dice import Rolled
from bot.model.facts.tables import Drawn, TableChanged
from bot.services.core import entry_views, ledger, luck, presses, repertoire, worker
from bot.services.core.patches import DEFINITIONS
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Button, Line, Notice
from bot.services.referee import Referee
from bot.services.rolls import dice_fields, saved
from bot.services.rolls.amendments import Revision
from rules import Refusal, limits, tables
from rules.decoding import decode
from rules.dice import NOBODY, Roll
from rules.names import fold, pick
from rules.tables.reading import MAX_BYTES
from rules.text import counted, listed

_SHOWN_WHOLE = 12
"""A new table with more entries than this is shown by its first and last."""
_KEEP = "keep random tables"


def check_upload(table: Table, size: int, entries: str | None) -> None:
    table.require_gm(_KEEP)
    if entries is not None:
        raise Refusal("Give entries or a file, not both.")
    limits.at_most(size, MAX_BYTES, "bytes in a table's file")


async def define_from_file(referee: Referee, seat: Seat, data: bytes, name: str) -> Notice:
    found = await worker.run(seat, partial(read_file, data, name))
    return await referee.write(seat, lambda table: keep(table, found))


def read_file(data: bytes, name: str) -> tables.FoundTables:
    """For the worker process, since a chapter takes a while."""
    return tables.read(decode(data), _checked(name))


def define(table: Table, name: str, entries: str | None) -> Notice:
    """Make or replace a table. With no entries, show it. Only GMs see what is on it."""
    table.require_gm(_KEEP)
    if entries is None:
        names = repertoire.table_names(table)
        return show_stamped(table, _stamp(pick(name, names, "table", "Give entries to make one, like Sun; Rain; Fog.")))
    return keep(table, tables.read(entries, _checked(name)))


def keep(table: Table, reading: tables.FoundTables) -> Notice:
    """Make or replace all that were read, as one entry."""
    table.require_gm(_KEEP)
    definitions = table.records.definitions
    made = [RandomTable(name=_checked(name), rows=read.rows, dice=read.dice) for name, read in reading.tables.items()]
    tables.refuse_loops(reading.tables, repertoire.table_finder(table))
    known = set(map(fold, definitions.names(RandomTable)))
    replaced = {random.name for random in made if fold(random.name) in known}
    for random in made:
        definitions.put(random)
    fact = TableChanged(
        name=made[0].name, change="Changed" if made[0].name in replaced else "New", others=len(made) - 1
    )
    footer = f"Entry {ledger.change(table, fact, gm_only=True).number}"
    known.update(map(fold, (*reading.tables, *table.ruleset.random_tables)))
    unknown = list(dict.fromkeys(f"[{name}]" for random in made for name in random.links if fold(name) not in known))
    notes = [f"Left out. {reason}" for reason in reading.left_out]
    if unknown:
        notes.append(f"No table is called {listed(unknown[:5])} yet. Until one is, that is shown as it is written.")
    if len(made) > 1 or reading.left_out:
        lines = [_summary(random, replaced=random.name in replaced) for random in made]
        title = f"{counted(len(made), 'table')} made" + (f", {len(reading.left_out)} left out" * bool(reading.left_out))
        after = [f"Anyone can roll on one: `/roll` dice:{made[0].name}"]
        return Notice(title, [*notes, *lines], private=True, after=after, footer=footer)
    shown = replace(_show(table, made[0]), title=fact.tell().headline, news=notes, footer=footer)
    if (count := len(shown.lines)) > _SHOWN_WHOLE:
        more = f"… {count - 6:,} more. `/gm table` name:{made[0].name} shows them all."
        return replace(shown, lines=[*shown.lines[:3], more, *shown.lines[-3:]], pages=None)
    return shown


def show_stamped(table: Table, stamp: int) -> Notice:
    return _show(table, _stamped(table, stamp))


def delete(table: Table, press: presses.DeleteTable) -> Notice:
    random = _stamped(table, press.table)
    if not table.records.definitions.get(RandomTable, random.name):
        raise Refusal(f"{random.name} is in the game's file, which `/campaign game` edits.")
    table.records.definitions.remove(random)
    entry = ledger.change(table, TableChanged(name=random.name, change="Deleted"), gm_only=True)
    return replace(entry_views.view(table, entry, after=["`/gm undo` brings it back."]), in_place=True)


def draw(table: Table, fact: Rolled, random: RandomTable, thrown: int) -> tuple[Drawn, list[luck.Face]]:
    """Look up what was rolled, and roll the dice and tables in those entries. `thrown` dice have been already."""
    dice = tables.FreshDice(table.dice, thrown)
    drawing = tables.Drawing(repertoire.table_finder(table), dice)
    drawn = [drawing.entry(random, total, line) for total, line in zip(fact.totals, fact.working, strict=True)]
    fields = dict(fact) | {"working": tuple("\n".join(lines) for _, lines in drawn)}
    results = tuple(result for result, _ in drawn)
    return Drawn(**fields, table=random.name, version=random.version, results=results), _faces(dice)


def draw_again(table: Table, fact: Drawn, old: Roll) -> Revision:
    """Re-roll on the table as it was then. Tables that its entry links to are rolled as they are now."""
    random = next((version for version in _versions(table, fact.table) if version.version == fact.version), None)
    if random is None:
        raise Refusal(f"{fact.table} is no longer as it was for that roll, so no token was spent. Roll on it afresh.")
    again, faces = dice_fields.again(fact, old, table.dice)
    dice = tables.FreshDice(table.dice, len(faces))
    at, drawing = fact.labels.index(old.label), tables.Drawing(repertoire.table_finder(table), dice)
    result, lines = drawing.entry(random, again.totals[at], again.working[at])
    results, working = (
        dice_fields.replaced(fact.results, at, result),
        dice_fields.replaced(fact.working, at, "\n".join(lines)),
    )
    return Revision(again.but(results=results, working=working), (), faces + _faces(dice))


def _checked(name: str) -> str:
    return saved.name_for_dice(name, "A table's name")


def _versions(table: Table, name: str) -> Iterator[RandomTable]:
    """A table as it is, and as it has been while any roll is open: what an undo needs is in the log."""
    if now := repertoire.table_finder(table)(name):
        yield now
    for entry in table.log.after_tick(table.floor):
        for patch in entry.patches:
            if patch.path[:2] == (DEFINITIONS, RandomTable.KIND) and patch.path[-1] == fold(name):
                then = (ANY_DEFINITION.validate_python(dumped) for dumped in (patch.before, patch.after) if dumped)
                yield from (definition for definition in then if isinstance(definition, RandomTable))


def _faces(dice: tables.FreshDice) -> list[luck.Face]:
    return [(NOBODY, sides, face) for sides, face in dice.thrown]


def _summary(random: RandomTable, *, replaced: bool) -> Line:
    ends = (f"{row.numbers}: {shorten(row.text, 40, placeholder='…')}" for row in (random.rows[0], random.rows[-1]))
    return f"{random.name} ({random.expression}{', replaced' * replaced})", " … ".join(ends)


def _stamp(name: str) -> int:
    return int.from_bytes(hashlib.sha256(fold(name).encode()).digest()[:7])


def _stamped(table: Table, stamp: int) -> RandomTable:
    table.require_gm(_KEEP)
    name = next((name for name in repertoire.table_names(table) if _stamp(name) == stamp), "")
    if (random := repertoire.table_finder(table)(name)) is None:
        raise Refusal("That table has been deleted. `/gm table` suggests those that are left.")
    return random


def _show(table: Table, random: RandomTable) -> Notice:
    campaign, stamp = table.campaign.id, _stamp(random.name)
    return Notice(
        f"Table: {random.name}",
        [f"{row.numbers}: {row.text}" for row in random.rows],
        private=True,
        pages=presses.TurnPage(campaign=campaign, source="table", key=stamp),
        detail=str(random.expression),
        after=[*random.warnings, f"Anyone can roll on it: `/roll` dice:{random.name}"],
        buttons=[Button("Delete", presses.DeleteTable(campaign=campaign, table=stamp), "danger")],
    )
