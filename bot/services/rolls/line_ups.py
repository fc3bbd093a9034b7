"""Who would be in a fight that a GM asks about: as it is typed, and as a button carries it."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.model.records import Character
from bot.services.core import groups, presses, repertoire
from bot.services.core.table import Table
from bot.services.fights import fallen, participants, turns
from rules import Refusal, limits, typed
from rules.names import called, choose
from rules.play.fights import Fight

Model = int | str
"""What new foes are like: a character by number, or a ready foe by name."""


@dataclass(frozen=True)
class LineUp:
    party: Sequence[Character]
    foes: Sequence[Character]
    new: Counter[Model] = field(default_factory=Counter)
    """Foes who are yet to be made."""
    fight: Fight | None = None
    """The one that it goes on from."""

    @property
    def size(self) -> int:
        return len(self.party) + len(self.foes) + self.new.total()

    def kinds(self, table: Table) -> Counter[str]:
        """How many foes there are of each name."""
        return Counter([*map(groups.kind_of, self.foes), *(name_of(table, model) for model in self.new.elements())])

    def with_more(self, table: Table, more: int) -> "LineUp":
        """The line-up with one more, or one fewer, of the most numerous kind of foe."""
        kind = self.kinds(table).most_common(1)[0][0]
        made = [foe for foe in self.foes if groups.kind_of(foe) == kind]
        model = next((model for model in self.new if name_of(table, model) == kind), None)
        if model is None and more < 0:
            return replace(self, foes=[foe for foe in self.foes if foe is not made[-1]])
        return replace(self, new=self.new + Counter({model or made[0].number: more}))

    def carried(self, table: Table) -> dict[str, int | str]:
        """The line-up as the fields of a `presses.OnLineUp`."""
        new = ".".join(f"{_key(model)}x{count}" for model, count in self.new.items())
        sides = {"party": _ranges(self.party), "foes": _ranges(self.foes)}
        return {"campaign": table.campaign.id, **sides, "new": new, "fight": self.fight.number if self.fight else 0}


def asked(table: Table, who: str | None, against: str | None) -> LineUp:
    """The line-up that was typed. A side left out comes from this channel's fight, or as for `/fight start`."""
    named = [] if who is None else _fit(groups.find(table, who))
    if against is None:
        party, foes = [it for it in named if it.with_the_party], [it for it in named if not it.with_the_party]
        new = Counter[Model]()
    else:
        party, (foes, new) = named, _opposition(table, against)
    going = table.fight_here
    if not party or not (foes or new):
        present = table.records.characters(going.fighters).values() if going else participants.everyone_up(table)[0]
        others = [it for it in present if it not in party and it not in foes]
        party = party or [it for it in others if it.with_the_party]
        foes = foes if foes or new else [it for it in others if not it.with_the_party]
    return _checked(table, LineUp(party, foes, new, going if who is None and against is None else None))


def pressed(table: Table, press: presses.OnLineUp) -> LineUp:
    ready: dict[str, Model] = {_key(name): name for name in repertoire.of(table).foes}
    new = Counter[Model]()
    for part in filter(None, press.new.split(".")):
        key, count = part.split("x")
        if not (key.isdecimal() or key in ready):
            raise Refusal("The game no longer has that foe. Ask again with `/odds fight`.")
        new[ready.get(key) or table.numbered(int(key)).number] = int(count)
    party, foes = (_fit(list(map(table.numbered, _numbers(side))), dead=True) for side in (press.party, press.foes))
    return _checked(table, LineUp(party, foes, new, turns.numbered(table, press.fight) if press.fight else None))


def name_of(table: Table, model: Model) -> str:
    return model if isinstance(model, str) else groups.kind_of(table.numbered(model))


def _opposition(table: Table, text: str) -> tuple[list[Character], Counter[Model]]:
    """The foes that were typed. A count takes those of that name who are up and free, and then new ones."""
    ready, roster = repertoire.of(table).foes, table.roster()
    foes: dict[int, Character] = {}
    new = Counter[Model]()
    parts = typed.rejoined(text, [*ready, *(listed.name for listed in roster)], typed.items)
    limits.at_most(len(parts), limits.FIGHTERS, "names in a list")
    for part in parts:
        count, name = (None, part) if called(part, [*ready, *(it.name for it in roster)]) else typed.how_many(part)
        kinds = dict.fromkeys([*(groups.kind_of(it) for it in roster if it.npc), *ready])
        kind = called(name, kinds)
        if count is None and kind is None and (found := _found(table, name, ready=bool(ready))):
            foes |= {foe.number: foe for foe in _fit(found)}
            continue
        kind = kind or choose(name, {it: it for it in kinds}, "foe", "`/gm npc` makes one.")
        alike = [it for it in roster if it.npc and groups.kind_of(it) == kind]
        free = [it for it in alike if not (it.status.down or it.number in foes or _elsewhere(table, it.number))]
        free = [it for it in free if not it.with_the_party or kind not in ready]
        wanted = limits.within(len(free) or 1 if count is None else count, 1, limits.FIGHTERS, "The number of a foe")
        foes |= table.records.characters(it.number for it in free[:wanted])
        new += Counter({free[0].number if free else kind if kind in ready else alike[0].number: wanted - len(free)})
    return list(foes.values()), new


def _found(table: Table, name: str, *, ready: bool) -> list[Character]:
    """The existing characters that a name means, as in any other command."""
    try:
        return groups.find(table, name)
    except Refusal:
        if ready:  # It may yet be the start of a ready foe's name.
            return []
        raise


def _elsewhere(table: Table, who: int) -> bool:
    return table.fight_of(who) not in (None, table.fight_here)


def _fit(characters: list[Character], *, dead: bool = False) -> list[Character]:
    return groups.unshared(characters if dead else groups.living(characters), "fight")


def _checked(table: Table, line_up: LineUp) -> LineUp:
    line_up = replace(line_up, foes=[foe for foe in line_up.foes if not fallen.is_beaten(table, foe)])
    if all(fallen.is_beaten(table, character) for character in line_up.party):
        raise Refusal("Nobody in the party is up to fight. Make characters with `/newchar`, or name some with who.")
    if not (line_up.foes or line_up.new):
        example = next(iter(repertoire.of(table).foes), None)
        advice = f"Name some with against, like: 2 {example}" if example else "Make some with `/gm npc`."
        raise Refusal(f"No foe is up to fight. {advice}")
    participants.check_size(line_up.size)
    for character in (*line_up.party, *line_up.foes):
        if character in line_up.party and character in line_up.foes:
            raise Refusal(f"{character.name} can't be on both sides. Leave them out of one.")
        if choice := table.ruleset.unfinished(character.sheet):
            raise Refusal(f"{character.name} is still a draft. Use `/char edit` to {choice}.")
    return line_up


def _key(model: Model) -> str:
    """A short key for a kind of foe, since a name may be too long for a button to carry."""
    return f"r{zlib.crc32(model.encode()) >> 8:x}" if isinstance(model, str) else str(model)


def _ranges(characters: Sequence[Character]) -> str:
    """Characters' numbers in runs, such as "1-4.7"."""
    return ".".join(groups.runs((character.number for character in characters), "-"))


def _numbers(ranges: str) -> list[int]:
    ends = [list(map(int, part.split("-"))) for part in ranges.split(".") if part]
    return [number for run in ends for number in range(run[0], run[-1] + 1)[: limits.FIGHTERS]]
