"""How long the odds take, from the use case to the finished card and its chart."""

import contextlib
import itertools
import random
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import worlds
from benchmarks.measuring import ms, table
from bot.services.campaigns import management
from bot.services.characters import editing
from bot.services.core.table import Table
from bot.services.rolls import odds, play
from bot.services.rolls.odds import Calculation
from bot.ui import drawing
from rules import SYSTEMS, Intent, Refusal
from tests.support.seats import ATTACK, Player

Asking = Callable[[Table], Iterator[Calculation]]


async def measure(folder: Path, party: int) -> str:
    timed: dict[str, list[list[float]]] = {}
    async with worlds.seated(await worlds.build(folder / "odds.db", 1, worlds.SCENE)) as gm:
        for system in SYSTEMS:
            await gm.write(management.start, system, system)
            await _recruit(gm, party)
            for command, asking in (("oppose", _contests), ("attack", _attacks), ("weapons", _rankings)):
                sums = await gm.read(lambda table, ask: list(ask(table)), asking)
                timed.setdefault(f"`/odds {command}`", []).append([_seconds(each) for each in sums])
    rows = [_row(name, games) for name, games in timed.items()]
    return table("Odds", ("In every built-in game", "Cases", "Highest median of a game", "Slowest"), rows)


async def _recruit(gm: Player, party: int) -> None:
    """New characters, of as many races and classes as there is room for."""
    races, classes = await gm.read(
        lambda table: [table.ruleset.suggestions(option, None, table.house) or [None] for option in ("race", "class")]
    )
    for member, race, class_ in zip(range(1, party + 1), itertools.cycle(races), itertools.cycle(classes)):
        player, name = gm.but(member=member), f"Hero {member}"
        with contextlib.suppress(Refusal):  # Not every race can take every class.
            await player.write(editing.create, name, {"race": race, "class": class_})
        if not await player.read(lambda table: table.active):
            await player.newchar(name)


def _pairs(table: Table) -> Iterator[tuple[str, str]]:
    ready = [each.name for each in table.roster() if not table.ruleset.unfinished(table.numbered(each.number).sheet)]
    return zip(ready, [*ready[1:], *ready[:1]], strict=True)


def _contests(table: Table) -> Iterator[Calculation]:
    for actor, target in _pairs(table):
        for trait in table.ruleset.traits(table.find(actor).sheet):
            intent = Intent(kind="oppose", trait=trait)
            with contextlib.suppress(Refusal):  # Not every trait can be contested.
                table.ruleset.plan(play.scene_of(table, table.find(actor), table.find(target)), intent)
                yield odds.trial(table, intent, target, actor)


def _attacks(table: Table) -> Iterator[Calculation]:
    """Every listed weapon, alone and in each hand, against someone in gear drawn at random who always blocks."""
    armoury, source = table.ruleset.armoury, random.Random(1)
    catalogue = armoury.catalogue(table.house)
    kits = [[item] * copies for item in catalogue if item.kind == "weapon" for copies in (1, 2)]
    for kit, names in zip(kits, itertools.cycle(_pairs(table))):
        actor, target = map(table.find, names)
        with contextlib.suppress(Refusal):  # Not everyone can use everything.
            actor.sheet = armoury.equip(actor.sheet, kit)
            target.sheet = armoury.equip(target.sheet, source.sample(catalogue, 3)).but(always_blocks=True)
            table.ruleset.plan(play.scene_of(table, actor, target), ATTACK)
            yield odds.attack(table, ATTACK, target.name, actor.name)


def _rankings(table: Table) -> Iterator[Calculation]:
    return (odds.weapons(table, target, actor) for actor, target in _pairs(table))


def _seconds(calculate: Calculation) -> float:
    began = time.perf_counter()
    drawing.drawn(calculate)
    return time.perf_counter() - began


def _row(name: str, games: list[list[float]]) -> tuple[object, ...]:
    return name, sum(map(len, games)), ms(max(map(statistics.median, games))), ms(max(itertools.chain(*games)))
