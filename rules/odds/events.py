"""The odds of how a plan leaves its characters, once the game's events have followed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.effects import Effect, share_of
from rules.odds.plans import effects_on
from rules.plans import Plan
from rules.play.events import Chain, Chains, is_idle, judged
from rules.ruleset import Ruleset
from rules.scene import Party, Scene
from rules.work import Work

_PER_CHARACTER = 100  # The work of applying effects to one more character, and of telling their states apart.
_Happened = tuple[tuple[int, str], ...]
"""The names of events, each after whom it happened to."""


@dataclass(frozen=True)
class EventOdds:
    events: dict[str, Fraction]
    """The chance of each event that could happen to them."""
    down: Fraction


def fates(ruleset: Ruleset[Any], scene: Scene[Any], plan: Plan, whom: Sequence[Party[Any]]) -> dict[int, EventOdds]:
    """The fate of each of `whom`. Unless events link them, each is worked out alone, which takes far less."""
    work = Work()
    groups = [scene.cast] if ruleset.events_are_linked else [(party,) for party in whom]
    found = {who: odds for group in groups for who, odds in _together(ruleset, scene, plan, group, work).items()}
    return {party.id: found[party.id] for party in whom}


def _together(
    ruleset: Ruleset[Any], scene: Scene[Any], plan: Plan, group: Sequence[Party[Any]], work: Work
) -> dict[int, EventOdds]:
    events, down = defaultdict[tuple[int, str], Fraction](Fraction), {party.id: Fraction() for party in group}
    for happened, left, chance in endings(ruleset, scene, effects_on(plan, down, work), group, work):
        for event in happened:
            events[event] += chance
        for party in left:
            down[party.id] += chance * party.status.down
    return {
        who: EventOdds({name: events[who, name] for name in ruleset.events if (who, name) in events}, down[who])
        for who in down
    }


def endings(
    ruleset: Ruleset[Any],
    scene: Scene[Any],
    ways: Mapping[tuple[Effect, ...], Fraction],
    group: Sequence[Party[Any]],
    work: Work,
) -> Iterator[tuple[_Happened, list[Party[Any]], Fraction]]:
    """How a group can end up after each of these runs of effects, with the game's verdict on them."""
    starts = {party.id: Chain(ruleset, scene.house, party) for party in group}
    players = scene.players if ruleset.events_are_linked else ()
    alike: dict[object, tuple[list[Chain], Fraction]] = {}  # Blows of 2 and 3 leave someone as one of 5 does.
    for effects, chance in ways.items():
        work.spend(_PER_CHARACTER * (len(starts) - 1))
        chains = [start.begun(share_of(who, effects)) for who, start in starts.items()]
        key = tuple((chain.party.model_dump_json(), chain.occasions, chain.amount, chain.excess) for chain in chains)
        alike[key] = chains, chance + alike.get(key, (chains, 0))[1]
    for chains, chance in alike.values():
        for happened, left, share in _endings(Chains.begun(chains, players=lambda: players), work):
            yield happened, [judged(ruleset, left.of[who].party) for who in starts], chance * share


def _endings(chains: Chains, work: Work) -> Iterator[tuple[_Happened, Chains, Fraction]]:
    """Each way that the rest of the events can go: which happen to whom, how they leave everyone, and its chance."""
    ways = [(tuple[tuple[int, str], ...](), chains, Fraction(1))]
    while ways:
        happened, chains, chance = ways.pop()
        if not (due := chains.next(work)):
            yield happened, chains, chance
            continue
        chains, who, event, plan = due
        for effects, share in (effects_on(plan, chains.of, work) if plan else {(): Fraction(1)}).items():
            work.spend(_PER_CHARACTER * (len(chains.of) - 1))
            own = ((who, event.name),) if plan and not is_idle(event, effects) else ()
            ways.append(((*happened, *own), chains.after(who, effects), chance * share))
