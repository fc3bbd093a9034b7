"""Whom a member could move in a fight: one character, a mob that shares a name, or all the foes."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.model.entries import Entry
from bot.model.facts.rolls import Acted
from bot.model.records import Character
from bot.services.core import groups
from bot.services.core.table import Table
from rules import Refusal
from rules.play.fights import Fight


class Mover(NamedTuple):
    key: str
    """Identifies the same mover in a later press, even if some of a mob have fallen by then."""
    label: str
    members: Sequence[Character]
    has_turn: bool
    has_acted: bool

    @property
    def ready(self) -> bool:
        return self.has_turn and not self.has_acted


def open_to(table: Table, fight: Fight, *, mobs: bool) -> list[Mover]:
    """All that this member could move, the likeliest first."""
    fighters = [fighter for fighter in table.records.characters(fight.fighters).values() if table.controls(fighter)]
    up = [fighter for fighter in fighters if not fighter.status.down]
    waiting, acted = (
        set(fight.waiting(down=[fighter.number for fighter in up if fighter.status.skips])),
        have_acted(table, fight),
    )

    def mover(key: str, label: str, members: Sequence[Character]) -> Mover:
        """A mover of those members who have yet to act, or else of those whose turn it is, or else of all."""
        in_turn = [member for member in members if member.number in waiting]
        fresh = [fighter for fighter in in_turn if fighter.number not in acted]
        moved = fresh or in_turn or members
        name = f"{label} ×{len(moved)}" if len(moved) > 1 else moved[0].name
        return Mover(key, name, moved, bool(in_turn), bool(in_turn) and not fresh)

    crowds = [mover(key, label, members) for key, label, members in _crowds(fighters)] if mobs else []
    alone = sorted(up, key=lambda fighter: (fighter is not table.active, not table.owns(fighter), not fighter.npc))
    found = [crowd for crowd in crowds if len(crowd.members) > 1]
    found += [mover(str(fighter.number), fighter.name, [fighter]) for fighter in alone]
    return sorted(found, key=lambda mover: (not mover.ready, not mover.has_turn, mover.key == "foes"))


def likeliest(table: Table, movers: Sequence[Mover]) -> Mover | None:
    """The default mover. A GM must choose to move a player's character, or one of their own out of turn."""
    return next(
        (mover for mover in movers if table.owns(first := mover.members[0]) or (first.npc and mover.has_turn)), None
    )


def unnamed(table: Table, victim: Character) -> Sequence[Character]:
    """Who attacks when nobody is named: the active character, or for a GM the only foe whose turn it is."""
    fight = table.fight_of(victim.number)
    if not (fight and table.is_gm) or (table.active and table.active.number in fight.acting):
        return [table.actor(None)]
    able = [mover for mover in open_to(table, fight, mobs=True) if mover.has_turn and mover.members[0].npc]
    able = [mover for mover in able if mover.members[0].with_the_party != victim.with_the_party]
    able = [mover for mover in able if mover.ready] or able
    if not able:
        return [table.actor(None)]
    if len({member.number for mover in able for member in mover.members}) == 1:
        return able[0].members
    first = able[0].members[0]
    names = first.name + (f", or {groups.stem(first)} for the whole mob" if able[0].members[1:] else "")
    raise Refusal(f"Say who attacks with the character option, like {names}. Or press Attack on the fight's card.")


def stands_for(table: Table, fight: Fight, key: str, character: Character) -> bool:
    """Whether a mover's key could include this character."""
    crowds = _crowds(list(table.records.characters(fight.fighters).values()))
    return key == str(character.number) or any(
        crowd_key == key and character in members for crowd_key, _, members in crowds
    )


def have_acted(table: Table, fight: Fight) -> set[int]:
    """Those who have attacked or used an ability in this turn."""
    return {who for _, fact, actors in _this_turn(table, fight) if fact.takes_a_turn for who in actors}


def have_rolled(table: Table, fight: Fight, after: int) -> set[int]:
    """Those who have acted in any way in this turn, and after an entry."""
    return {who for entry, _, actors in _this_turn(table, fight) if entry.number > after for who in actors}


def _crowds(fighters: Sequence[Character]) -> Iterator[tuple[str, str, list[Character]]]:
    mobs: dict[tuple[str, bool], list[Character]] = {}
    for fighter in fighters:
        if fighter.npc:
            mobs.setdefault((groups.kind_of(fighter), fighter.with_the_party), []).append(fighter)
    standing = []
    for (stem, with_the_party), mob in mobs.items():
        if up := [fighter for fighter in mob if not fighter.status.down]:
            standing += [] if with_the_party else [up]
            yield f"mob{mob[0].number}", stem, up
    if len(standing) > 1:
        yield "foes", "All the foes", [fighter for up in standing for fighter in up]


def _this_turn(table: Table, fight: Fight) -> Iterator[tuple[Entry, Acted, list[int]]]:
    """This turn's actions, newest first, each with the characters who took it."""
    channel = next(at for at, other in table.campaign.setup.fights.items() if other.number == fight.number)
    step = ("fights", str(channel), "step")
    standing = (entry for entry in table.log.after_tick(table.floor) if not entry.undone)
    for entry in takewhile(lambda it: it.number > fight.number and all(p.path != step for p in it.patches), standing):
        if isinstance(fact := entry.fact, Acted):
            actors = [who for who in entry.participants if who not in fact.targets]
            yield entry, fact, actors if fact.crowd else [fact.actor]
