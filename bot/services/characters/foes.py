"""The GM's own characters."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from textwrap import shorten

from bot.model.facts.characters import FoesMade
from bot.model.records import MAX_UNOWNED, Character, Side
from bot.services.characters import enrolment, sheets
from bot.services.characters.editing import given
from bot.services.core import groups, ledger, repertoire, shared_sheets
from bot.services.core.table import Table
from bot.services.core.views import Notice
from rules import Refusal, limits
from rules.dice import Tray
from rules.names import choose, exact, pick, same
from rules.play import builds, stat_blocks
from rules.ruleset import Request, Ruleset
from rules.sheet import Sheet
from rules.text import clean, listed

_FEW = 6
_BUILD = frozenset({"stats", "skills", "gear", "hp"})


def models(table: Table) -> dict[str, int | str]:
    """What `like` can name: a character by number, or else a ready foe by its key."""
    table.require_gm()
    here: dict[str, int | str] = {listed.name: listed.number for listed in table.roster()}
    return {name: name for name in repertoire.of(table).foes if not same(name, here)} | here


def create(
    table: Table,
    name: str,
    options: Mapping[str, str | int | None],
    count: int = 1,
    like: str | None = None,
    hidden: bool = False,
    side: Side = "foe",
) -> Notice:
    table.require_gm("make foes")
    enrolment.make_room(table, None, limits.within(count, 1, MAX_UNOWNED, "The count"))
    if count == 1:
        names = [enrolment.claim(table, name)]
    else:
        batch = islice(enrolment.numbered(table, clean(name, limits.NAME, "A name")), count)
        names = [clean(numbered, limits.NAME, "A name with its number") for numbered in batch]
    if like is not None and (kind := _kind_meant(table, like)):
        return _create_shared(table, names, kind, given(options), hidden=hidden)
    asked, model = given(options), None if like is None else choose(like, models(table), "ready foe or character")
    if block := stat_blocks.read(table.ruleset, asked, table.house):
        others = {option: value for option, value in asked.items() if option != "stats"}
        sheet = block.finished(table.ruleset, _sheet(table, block.options | others, model), keep_gear="gear" in asked)
    else:
        sheet = _sheet(table, asked, model)
    foes = [enrolment.enter(table, foe_name, None, sheet, hidden=hidden, side=side) for foe_name in names]
    ledger.change(
        table, FoesMade(first=foes[0].number, last=foes[-1].number, shared=side == "shared"), *foes, gm_only=True
    )
    made = listed(names, "and") if count <= _FEW else f"{count}, from {names[0]} to {names[-1]}"
    news = [f"Made {made}, all alike."] if count > 1 else []
    if block:
        news.append(f"Took {listed(block.taken, 'and')}.")
        news += [f"Left as a note: {shorten(block.note, limits.NOTE, placeholder='…')}"] if block.note else []
    if like is None and not given(options) and (ready := exact(name, repertoire.of(table).foes)):
        news.append(f"These are an average person's numbers. For the rulebook's, `/gm undo` and add like:{ready}.")
    shown = sheets.show(table, foes[0], news, short=not given(options))  # A GM who gave options will check them.
    return replace(shown, private=True)


def _kind_meant(table: Table, like: str) -> str | None:
    """The kind of shared sheet that `like` names, unless a ready foe or a character is what it means."""
    kinds, others = table.ruleset.sheet_kinds, models(table)
    meant = pick(like, [*others, *kinds], "ready foe, character or kind of sheet") if kinds else ""
    return meant if meant in kinds and meant not in others else None


def _create_shared(table: Table, names: list[str], kind: str, options: dict[str, str], *, hidden: bool) -> Notice:
    rules, sheet = table.ruleset.sheet_kinds[kind], shared_sheets.blank(table, kind)
    if rules.one:
        raise Refusal(f"The campaign has just one {kind}, which `/sheet` shows.")
    if stray := next((option for option in options if option not in ("stats", "gear", "hp" * bool(rules.hp))), None):
        raise Refusal(f"{kind} is a kind of shared sheet, and has no {stray}. Leave that option out.")
    request = Request({key: options[key] for key in options if key != "stats"}, table.house, by_gm=True, foe=True)
    sheet = builds.edit(table.ruleset, sheet, request, Tray(table.dice)).sheet
    side: Side = "clock" if rules.clock else "shared"
    made = [enrolment.enter(table, name, None, sheet, hidden=hidden, side=side) for name in names]
    effects = [
        effect for shared in made for effect in shared_sheets.starting(table, shared, rules.clock, options.get("stats"))
    ]
    fact = FoesMade(first=made[0].number, last=made[-1].number, shared=True)
    ledger.change(table, fact, *made, effects=effects, gm_only=True)
    return replace(sheets.show(table, made[0], [f"Made {len(made)}, all alike."] * bool(made[1:])), private=True)


def more_like(table: Table, model: int | str, count: int) -> list[Character]:
    """Make foes like one of `models`, and name them after it."""
    enrolment.make_room(table, None, count)
    like = model if isinstance(model, str) else groups.kind_of(table.numbered(model))
    alone = count == 1 and isinstance(model, str) and not table.records.named(like)
    names = [like] if alone else list(islice(enrolment.numbered(table, like[: limits.NAME - 6].rstrip()), count))
    sheet = sheet_like(table, model)
    foes = [enrolment.enter(table, name, None, sheet) for name in names]
    ledger.change(table, FoesMade(first=foes[0].number, last=foes[-1].number), *foes, gm_only=True)
    return foes


def sheet_like(table: Table, model: int | str) -> Sheet:
    return _sheet(table, {}, model)


def _sheet(table: Table, options: dict[str, str], model: int | str | None) -> Sheet:
    ruleset: Ruleset[Sheet] = table.ruleset
    tray = Tray(table.dice)

    def request(options: Mapping[str, str]) -> Request:
        return Request(options, table.house, by_gm=True, foe=True)

    if not isinstance(model, int):
        ready = repertoire.of(table).foes[model] if model else {}
        # Scores given by name change a ready foe's, and leave it the others.
        later = {"stats": options.pop("stats")} if "stats" in ready and "stats" in options else {}
        made = builds.create(ruleset, request({**ready, **options}), tray).sheet
        return builds.edit(ruleset, made, request(later), tray).sheet
    sheet = table.numbered(model).sheet.but(faults=(), notes=())  # A player's own words stay theirs to erase.
    ruleset.require(*(option for option in options if option != "hp"))
    for option in (option for option in options if option not in _BUILD):
        sheet = ruleset.set_field(sheet, option, options[option], table.house)
    return builds.edit(ruleset, sheet, request({key: options[key] for key in options if key in _BUILD}), tray).sheet
