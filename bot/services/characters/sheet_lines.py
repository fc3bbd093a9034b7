"""What a sheet says: in full, or as much as play needs and a phone shows at once."""

import textwrap
from collections.abc import Sequence

from bot.model.records import Character
from bot.services.characters import advancement
from bot.services.core import repertoire, shared_sheets, standings
from bot.services.core.table import Table
from bot.services.core.views import Line
from rules import Status, clocks
from rules.abilities import Ability
from rules.abilities.thing import GEAR
from rules.effects import ActiveCondition, Counter
from rules.games import Game
from rules.goods import stacks
from rules.goods.gear import PLACES
from rules.goods.things import is_blank
from rules.notation.terms import printed
from rules.rolls import shared
from rules.sheet import Item, Sheet

_ROOM = 110
"""Characters for one list on the short sheet: three lines of a phone."""
_ROOM_FOR_SCORES = 240
_MAX_KINDS, _MAX_ABILITIES = 5, 12
"""Past these, the short sheet runs its kinds of thing together, and lists only the abilities that have uses."""


def in_full(table: Table, sheet: Sheet, status: Status, *, bar: bool = False, npc: bool = False) -> list[Line]:
    if sheet.kind:
        return _inanimate(table, sheet, status)
    ruleset = table.ruleset
    lines: list[Line] = [_vitals(table, status, bar=bar)]
    lines += [_condition(table, condition) for condition in status.conditions]
    counters = _counters(table, sheet, status, npc=npc)
    lines += [" · ".join(f"{name} {counter}" for name, counter in counters.items())] if counters else []
    lines += [*_draft(table, sheet), *ruleset.in_play(ruleset.describe(sheet, table.house), sheet, status)]
    lines += [
        (kind, "\n".join(_described(table, item, item.count) for item in items)) for kind, items in _kinds(table, sheet)
    ]
    known = _abilities(table, sheet, status, npc=npc).items()
    lines += [(name, repertoire.summary(table, ability)) for name, ability in known]
    lines += [("Faults", "; ".join(sheet.faults) or "none")] if ruleset.has_tokens else []
    lines += [(place, _described(table, item) + thrown) for place, item, thrown in _in_use(sheet, status)]
    if pack := _pack(table, sheet):
        lines.append(("Pack", "; ".join(_described(table, item, count) for item, count in pack)))
    lines += [*_purse(table, sheet), *_in_a_fight(sheet, status)]
    return lines + [("Note", note) for note in sheet.notes]


def in_short(table: Table, character: Character) -> list[Line]:
    sheet, status, ruleset = character.sheet, character.status, table.ruleset
    counters = _counters(table, sheet, status, npc=character.npc)
    lines: list[Line] = [_vitals(table, status, bar=True), *_listed("Conditions", list(map(str, status.conditions)))]
    abilities = [
        name for name, ability in _abilities(table, sheet, status, npc=character.npc).items() if not ability.item
    ]
    counted = {name: f"{name} {counter}" for name, counter in counters.items()}
    if counts := [told for name, told in counted.items() if name not in (table.ruleset.experience, *abilities)]:
        lines.append(_as_many_as_fit(counts, " · "))
    if table.ruleset.experience in counters and not character.npc:
        lines.append(advancement.outlook(table, character))
    lines += _draft(table, sheet)
    for heading, text in ruleset.in_play(ruleset.essentials(sheet, table.house), sheet, status):
        lines.append((heading, textwrap.shorten(text, _ROOM_FOR_SCORES, placeholder=" …")))
    lines += _kinds_in_short(table, sheet)
    if len(abilities) > _MAX_ABILITIES:  # Use has them all, and a few of many would tell a player nothing.
        abilities = [name for name in abilities if name in counted]
    lines += _listed("Abilities", [counted.get(name, name) for name in abilities])
    lines += _listed("Faults", sheet.faults if ruleset.has_tokens else (), "; ")
    return [*lines, *gear_in_short(table, character), *_in_a_fight(sheet, status)]


def _abilities(table: Table, sheet: Sheet, status: Status, *, npc: bool) -> dict[str, Ability]:
    """What a game file lets everyone do, such as resting or eating, is there for players. A foe's Use still has it."""
    known = repertoire.known(table, sheet, status)
    if not (npc and isinstance(table.ruleset, Game)):
        return known
    return {name: ability for name, ability in known.items() if ability.taught or ability.item}


def _counters(table: Table, sheet: Sheet, status: Status, *, npc: bool) -> dict[str, Counter]:
    """Without experience that is at 0 and buys nothing, or a foe's counters that are empty and have no size."""
    ruleset, counters = table.ruleset, repertoire.counters_of(table, sheet, status)
    idle = {name for name, counter in counters.items() if counter.kept and not (counter.value or counter.most)}
    if not npc:
        idle &= {ruleset.experience} if ruleset.experience_needed(sheet, table.house) is None else set()
    return {name: counter for name, counter in counters.items() if name not in idle}


def loose_kinds(table: Table, sheet: Sheet) -> list[Line]:
    """The things that have headings of their own, and can be handed over as gear can."""
    return _kinds_in_short(table, table.ruleset.armoury.unstuck(sheet))


def gear_in_short(table: Table, character: Character) -> list[Line]:
    sheet, lines = character.sheet, list[Line]()
    for place, item, thrown in _in_use(sheet, character.status):
        lines.append((place, (_described(table, item) if item.kind == "weapon" else item.name) + thrown))
    lines += _listed("Pack", [_label(item, count) for item, count in _pack(table, sheet)], "; ")
    return [*lines, *_purse(table, sheet)]


def unchosen(table: Table, sheet: Sheet) -> list[str]:
    """The headings under which something is still to be chosen."""
    return [kind for kind, items in _kinds(table, sheet) if any(map(is_blank, items))]


def _kinds_in_short(table: Table, sheet: Sheet) -> list[Line]:
    kinds = _kinds(table, sheet)
    if len(kinds) <= _MAX_KINDS:
        return [line for kind, items in kinds for line in _listed(kind, list(map(_label, items)), "; ")]
    chosen = [_label(item) for _, items in kinds for item in items if not is_blank(item)]
    together: list[Line] = [_as_many_as_fit(chosen, " · ")] if chosen else []
    return [*together, *_listed("To choose", unchosen(table, sheet))]


def has_a_pack(table: Table, sheet: Sheet) -> bool:
    """A sheet that can't be given things may have some from before, or from an effect, and those can be taken."""
    return bool(shared_sheets.holds(table, sheet) or sheet.gear or sheet.purse)


def _inanimate(table: Table, sheet: Sheet, status: Status) -> list[Line]:
    """A shared sheet, which has only the numbers of its kind and what was put on it."""
    kind, counters = shared.kind_of(table.ruleset.sheet_kinds, sheet), repertoire.counters_of(table, sheet, status)
    is_clock = sheet.kind == shared.CLOCK or bool(kind and kind.clock)
    lines: list[Line] = [kind.text] if kind and kind.text else []
    lines += [clocks.face(status)] if is_clock else []
    lines += [standings.hp_line(status, bar=True)] if sheet.fixed_hp else []
    counts = [f"{name} {counter}" for name, counter in counters.items() if not (is_clock and name == clocks.PROGRESS)]
    if kind:
        worked_out = shared.Numbers(kind, status).workable()
        counts += [f"{name} {printed(worked_out[name])}" for name in kind.values if name in worked_out]
    lines += [" · ".join(counts)] if counts else []
    lines += [_condition(table, condition) for condition in status.conditions]
    if not is_clock and has_a_pack(table, sheet):
        things = "; ".join(stacks.label(item, count) for item, count in _pack(table, sheet))
        lines += [("Holds", things or "nothing"), *_purse(table, sheet)]
    return lines + [("Note", note) for note in sheet.notes]


def _vitals(table: Table, status: Status, *, bar: bool) -> str:
    health = [standings.hp_line(status, bar=bar)] if table.ruleset.shows_hp else []
    health += [status.health] if status.down else []
    tokens = f"Re-rolls: {status.tokens}" if table.ruleset.has_tokens else ""
    return " · ".join(filter(None, (", ".join(health), tokens)))


def _condition(table: Table, borne: ActiveCondition) -> Line:
    """Its bonuses are as they were worked out when it was given. The rest is as the game has it now."""
    things = table.ruleset.armoury.things
    listed = things.condition(borne.name)
    told = ", ".join(filter(None, [borne.summary, things.told(listed.but(bonus="", also={})) if listed else ""]))
    return (str(borne), told) if told else str(borne)


def _draft(table: Table, sheet: Sheet) -> list[Line]:
    choice = table.ruleset.unfinished(sheet)
    return [("Draft", f"use a button below to {choice}.")] if choice else []


def _in_use(sheet: Sheet, status: Status) -> list[tuple[str, Item, str]]:
    """The items held or worn, each with its place and a suffix if it has been thrown."""
    held = sorted((item for item in sheet.gear if item.place != "pack"), key=lambda it: list(PLACES).index(it.place))
    thrown = set(status.thrown)
    return [(PLACES[item.place].capitalize(), item, ", thrown" if thrown & set(item.hands) else "") for item in held]


def _pack(table: Table, sheet: Sheet) -> list[tuple[Item, int]]:
    armoury = table.ruleset.armoury
    packed = (item for item in sheet.gear if item.place == "pack" and (sheet.kind or not _heading(table, item)))
    return stacks.gathered(map(armoury.renewed, packed))


def _kinds(table: Table, sheet: Sheet) -> list[tuple[str, list[Item]]]:
    """The things that have a heading of their own, such as a background."""
    things = table.ruleset.armoury.things
    found: dict[str, list[Item]] = {kind[0].upper() + kind[1:]: [] for kind in (*things.chosen_kinds, *things.kinds)}
    for item in sheet.gear:
        found.setdefault(_heading(table, item), []).append(item)
    return [(heading, items) for heading, items in found.items() if heading and items]


def _heading(table: Table, item: Item) -> str:
    kind = table.ruleset.armoury.things.kind_of(item)
    return kind[0].upper() + kind[1:] if is_blank(item) or (item.kind == "other" and kind != GEAR) else ""


def _label(item: Item, count: int | None = None) -> str:
    return f"{item.count} to choose" if is_blank(item) else stacks.label(item, count)


def _purse(table: Table, sheet: Sheet) -> list[Line]:
    armoury = table.ruleset.armoury
    has_money = armoury.coins or armoury.goods
    return [("Purse", armoury.money(sheet.purse))] if has_money or sheet.purse else []


def _in_a_fight(sheet: Sheet, status: Status) -> list[Line]:
    lines: list[Line] = [("Standing order", "block")] if sheet.always_blocks else []
    if status.given_up and not status.down:
        lines.append(("Blocked with", f"{' and '.join(status.given_up)} hand, spent until their next turn is over"))
    if status.wound:
        lines.append(("Wound", f"{status.wound}, lost again at the end of each of their turns"))
    return lines


def _described(table: Table, item: Item, count: int = 1) -> str:
    label, does = _label(item, count), table.ruleset.armoury.about(item, table.house)
    return f"{label} ({does})" if does else label


def _listed(heading: str, things: Sequence[str], between: str = ", ") -> list[Line]:
    return [(heading, _as_many_as_fit(things, between))] if things else []


def _as_many_as_fit(things: Sequence[str], between: str) -> str:
    count = 1
    while count < len(things) and len(between.join(things[: count + 1])) <= _ROOM:
        count += 1
    shown = between.join(things[:count])
    shown = shown if len(shown) <= _ROOM else f"{shown[:_ROOM]}…"
    return f"{shown} and {len(things) - count} more" if things[count:] else shown
