"""How many of each ready foe make an even fight for new characters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules import limits
from rules.abilities.event import CREATED
from rules.dice import Source, Tray
from rules.effects import Status
from rules.play import builds
from rules.play.events import Chain, Chains, Playing, judged
from rules.play.fights import require_attack
from rules.ruleset import Request, Ruleset
from rules.scene import Party
from rules.sheet import House
from rules.simulation.estimates import allowance, margin
from rules.simulation.playing import Arena
from rules.work import TooMuch

PARTY = 4
_BATCH, _FIGHTS = 10, 200
_WORK_PER_FOE, _MAX_WORK = 24_000_000, 48_000_000


class EvenFight(NamedTuple):
    foe: str
    number: int
    """The one that brings the party's chance nearest to a half, from 1 to as many as a fight holds."""
    wins: float
    margin: float
    unfinished: float


def even_fights(ruleset: Ruleset[Any], source: Source) -> Iterator[EvenFight]:
    """For each ready foe in turn, against four new characters. Those past the limit on work are left out."""
    require_attack(ruleset)
    left, house = _MAX_WORK, House()
    heroes = (builds.recruit(ruleset, who, f"Hero {who}", source) for who in range(1, PARTY + 1))
    party = [created(ruleset, house, hero, source) for hero in heroes]
    for name, options in ruleset.foes.items():
        if left <= 0:
            return
        work, foe = allowance(_WORK_PER_FOE), ready_foe(ruleset, name, options, house, source)
        with suppress(TooMuch):
            yield _Search(Arena(ruleset, house, source, work), party, foe).nearest()
        left -= _WORK_PER_FOE - work.left


def ready_foe(ruleset: Ruleset[Any], name: str, options: Mapping[str, str], house: House, source: Source) -> Party[Any]:
    """At full health. Give each copy an id of its own."""
    sheet = builds.create(ruleset, Request(options, house, by_gm=True, foe=True), Tray(source)).sheet
    status = Status.new(ruleset.hp(sheet, house))
    return created(ruleset, house, Party(id=1, name=name, sheet=sheet, status=status, npc=True), source)


def created(ruleset: Ruleset[Any], house: House, party: Party[Any], source: Source) -> Party[Any]:
    """A new character, after the events of being made."""
    _, left = Playing(source).among(Chains.begun([Chain(ruleset, house, party).begun((), occasions=[CREATED])]))
    return judged(ruleset, left.of[party.id].party)


class _Search:
    def __init__(self, arena: Arena, party: Sequence[Party[Any]], foe: Party[Any]) -> None:
        self._arena, self._party, self._foe = arena, party, foe
        self._winners: dict[int, list[str | None]] = {}

    def nearest(self) -> EvenFight:
        """Double the number until the party loses, and then halve the gap."""
        beaten, too_many = 0, limits.FIGHTERS - len(self._party) + 1
        while too_many - beaten > 1:
            number = min(2 * beaten or 1, (beaten + too_many) // 2)
            found = self._try(number, _BATCH)
            while abs(found.wins - 0.5) < found.margin and len(self._winners[number]) < _FIGHTS // 4:
                found = self._try(number, _BATCH)
            if found.unfinished > 1 / 2:
                return found
            beaten, too_many = (number, too_many) if found.wins > 1 / 2 else (beaten, number)
        either = [number for number in (beaten, too_many) if number in self._winners]
        with suppress(TooMuch):  # What has been played by then stands, with its wider margin.
            while self._played(least := min(either, key=self._played)) < _FIGHTS:
                self._try(least, _BATCH)
        return min((self._try(number, 0) for number in either), key=lambda found: abs(found.wins - 0.5))

    def _played(self, number: int) -> int:
        return len(self._winners[number])

    def _try(self, number: int, fights: int) -> EvenFight:
        ours = [fighter.id for fighter in self._party]
        theirs = range(max(ours) + 1, max(ours) + 1 + number)
        self._arena.admit(self._party, [self._foe.but(id=who) for who in theirs])
        winners = self._winners.setdefault(number, [])
        winners += [self._arena.play(ours, theirs).winner for _ in range(fights)]
        wins, unfinished = (winners.count(winner) / len(winners) for winner in ("players", None))
        return EvenFight(self._foe.name, number, wins, margin(wins, len(winners)), unfinished)
