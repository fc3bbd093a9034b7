"""The costliest requests that the limits allow: what they cost, and what they do to another server and to memory."""

import asyncio
import itertools
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from pathlib import Path

from benchmarks import full_campaign
from benchmarks.costs import UNDO, Cost, Meter
from benchmarks.measuring import megabytes, ms, table
from benchmarks.walk import Request
from bot.ui import sharing
from tests.support.loopback.member import Member
from tests.support.loopback.process import Process
from tests.support.loopback.reply import Reply
from tests.support.loopback.server import Discord

RATE = 3
"""Requests a second, which is what the usual rate limit lets one member send."""
_AT_ONCE = 8
_ATTACK = Request("attack", {"target": "Post"})
_GM = 10**17
"""As long as a real id."""


@dataclass(frozen=True)
class Scale:
    systems: Sequence[str]
    fullness: float
    """The share of each limit that the campaign takes."""
    every: int
    """It tries one request in so many."""
    shown: int
    """How many commands of each system are looked at closely."""
    seconds: float
    refusals: int
    afresh: bool = True
    """Whether each measure begins with a new process, so that none pays for an earlier one."""


async def measure(folder: Path, scale: Scale) -> str:
    costliest, floods, memory = [], [], []
    for system in scale.systems:
        path = folder / f"{system}.db"
        async with Discord(2) as discord, Process(discord, folder, DATABASE_URL=f"sqlite:///{path}") as process:
            gm, other = (Member(discord, _GM * (1 + server), server, manager=True) for server in range(2))
            await full_campaign.begin(other, system)
            await full_campaign.begin(gm, system)
            if scale.fullness:  # While another server has just played, filling this one would be held to its share.
                await asyncio.sleep(sharing.LATELY)
            requests = await full_campaign.fill(gm, scale.fullness)
            with closing(Meter(process, gm, path)) as meter:
                requests += [request async for request in meter.requests()][:: scale.every]
                costs = [await meter.cost(request) for request in requests]
                start_afresh = meter.restart if scale.afresh else partial(asyncio.sleep, 0)
                await start_afresh()
                memory.append((system, await _memory(meter, costs, scale.refusals)))
                async with _new_campaign(folder, system) as ordinary:
                    worst = await _costliest(meter, ordinary, costs, scale.shown)
                costliest += [(f"{system}: {cost}", ms(cost.loop), f"{times:.0f}") for cost, times in worst]
                flooding = (*(cost for cost, _ in worst), *_slowest(costs, scale.shown))
                paces = {}
                for cost in {cost.request.command: cost for cost in flooding}.values():
                    await start_afresh()
                    paces[f"{system}: {cost.request}"] = await flood(meter, cost, other, scale.seconds)
                floods.append(_worst(paces))
    header = ("The worst of its costliest and slowest", "Pace kept", "Slowest, beside any")
    return "\n".join(
        [
            table("The costliest requests", ("", "Event loop", "Times an ordinary `/attack`"), costliest),
            table(f"Another server, while one is sent {RATE} times a second", header, floods),
            table("Memory after refused requests", (f"After {scale.refusals:,}", "Gained"), memory),
        ]
    )


def _worst(paces: dict[str, tuple[str, str]]) -> tuple[str, str, str]:
    """The request beside which the least pace was kept, that pace, and the slowest answer beside any of them."""

    def figure(cell: str) -> float:
        return float(cell.rstrip("% ms").replace(",", ""))

    request = min(paces, key=lambda name: figure(paces[name][0]))
    return request, paces[request][0], max((slowest for _, slowest in paces.values()), key=figure)


@asynccontextmanager
async def _new_campaign(folder: Path, system: str) -> AsyncIterator[Meter]:
    """In a bot of its own, as a second server's play would hold the full campaign to its share."""
    path = folder / f"new-{system}.db"
    async with Discord(1) as discord, Process(discord, folder, DATABASE_URL=f"sqlite:///{path}") as process:
        await full_campaign.begin(gm := Member(discord, _GM, 0, manager=True), system)
        with closing(Meter(process, gm, path)) as meter:
            await meter.typical_cost(_ATTACK, 10, alone=True)  # The first few are slow.
            yield meter


async def _costliest(meter: Meter, ordinary: Meter, costs: list[Cost], count: int) -> list[tuple[Cost, float]]:
    """Each with how many ordinary attacks it is worth.

    A first measure may take in an import or a collection of garbage, so the leaders are measured again. That is by
    turns with the attack, as the machine's speed can change from one second to the next.
    """

    async def against_an_attack(request: Request) -> tuple[Cost, float]:
        attacks = [await ordinary.cost(_ATTACK, alone=True) for _ in range(count)]
        cost = await meter.cost(request)
        attacks += [await ordinary.cost(_ATTACK, alone=True) for _ in range(count)]
        return cost, cost.loop / statistics.median(each.loop for each in attacks)

    leaders = _one_a_command(sorted((cost for cost in costs if not cost.long_job), key=lambda cost: -cost.loop))
    typical = []
    for leader in leaders[: 5 * count]:
        tries = sorted([await against_an_attack(leader.request) for _ in range(4 * count - 3)], key=itemgetter(1))
        typical.append(tries[len(tries) // 2])
    return sorted(typical, key=itemgetter(1), reverse=True)[:count]


def _slowest(costs: list[Cost], count: int) -> list[Cost]:
    """Those that keep a thread or the worker busy."""
    return _one_a_command(sorted(costs, key=lambda cost: cost.loop - cost.wait))[:count]


def _one_a_command(costs: list[Cost]) -> list[Cost]:
    first: dict[str, Cost] = {}
    for cost in costs:
        first.setdefault(cost.request.command, cost)
    return list(first.values())


async def flood(meter: Meter, cost: Cost, other: Member, seconds: float) -> tuple[str, str]:
    if cost.request.first:
        await meter.send(cost.request.first)
    # What changes the campaign may be refused the second time, which is cheap, so it is undone in between.
    requests = itertools.cycle([cost.request, UNDO] if cost.changes else [cost.request])
    return await pace_beside(lambda at: meter.send(next(requests)), other, seconds)


async def pace_beside(request: Callable[[int], Awaitable[object]], other: Member, seconds: float) -> tuple[str, str]:
    """The other server plays alone, beside the flood, and alone again. An answer past its deadline stops the run."""

    async def send(at: int) -> None:
        await asyncio.sleep(at / RATE)
        await request(at)

    before = await play(other, seconds / 2)
    flood = asyncio.gather(*(send(at) for at in range(round(seconds * RATE))))
    beside = await play(other, seconds)
    await flood
    after = await play(other, seconds / 2)
    return f"{len(beside) / (len(before) + len(after)):.0%}", ms(max(reply.latency or 0 for reply in beside))


async def play(member: Member, seconds: float) -> list[Reply]:
    replies, end = [], time.perf_counter() + seconds

    async def keep_playing() -> None:
        while time.perf_counter() < end:
            replies.append(await member("attack", **_ATTACK.options))

    await asyncio.gather(*(keep_playing() for _ in range(_AT_ONCE)))
    return replies


async def _memory(meter: Meter, costs: list[Cost], count: int) -> str:
    """Each request begins with a new number, so that no cache has seen it."""
    refused = [cost.request for cost in costs if cost.refused and not cost.request.first and _longest(cost.request)]
    refused.sort(key=lambda request: -len(str(request.options[_longest(request) or ""]).encode()))
    for request in refused[:count]:  # So that what is loaded on first use is not counted.
        await meter.send(request)
    before = megabytes(meter.process)
    for number, request in zip(range(count), itertools.cycle(refused[: count // 5])):
        option = _longest(request) or ""
        text = str(request.options[option])
        await meter.send(replace(request, options={**request.options, option: f"{number}{text}"[: len(text)]}))
    meter.restore()
    return f"{megabytes(meter.process) - before:.1f} MB"


def _longest(request: Request) -> str | None:
    texts = {option: value for option, value in request.options.items() if isinstance(value, str)}
    return max(texts, key=lambda option: len(texts[option]), default=None)
