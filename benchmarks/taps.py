"""Taps on a sheet, beside an ordinary attack."""

import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks import worlds
from benchmarks.hosts import hosted
from benchmarks.measuring import ms, table
from tests.support.loopback.payloads import Json
from tests.support.loopback.reply import Reply

_WALKS = (
    ("Check", "a trait"),
    ("Gear", "Buy", "a thing"),
    ("Use", "a potion", "a potion's target"),
    ("Other", "Sheet"),
)
"""A step with a capital is a button, and any other is a choice in the first menu."""


async def measure(folder: Path, rounds: int) -> str:
    """The attacks are made before the sheet is posted, so that they have no card to keep current."""
    times: dict[str, list[float]] = defaultdict(list)
    async with hosted(folder, rounds, await worlds.build(folder / "taps.db", rounds, worlds.SCENE)) as host:
        anyone = next(host.players)
        for server in range(rounds):
            player = replace(anyone, server=server, manager=True)
            await player("gm give", character="Jack", item="100 copper, healing potion")
            await player("gm damage", character="Jack", amount="9")
            began = time.perf_counter()
            await player("attack", target="Post")
            times["`/attack`"].append(time.perf_counter() - began)
            sheet = await player("sheet")
            for walk in _WALKS:
                reply = sheet
                for step in walk:
                    began = time.perf_counter()
                    reply = await (
                        player.press(reply, f"^{step}$") if step.istitle() else player.use(reply, _menu(reply))
                    )
                    times[step if step.istitle() else f"Choosing {step}"].append(time.perf_counter() - began)
                    assert reply.controls, reply
    medians = {name: median(its) for name, its in times.items()}
    attack = medians.pop("`/attack`")
    quickest, *_, slowest = sorted(medians, key=medians.__getitem__)
    shown = {
        "`/attack`": attack,
        f"The quickest of {len(medians)} taps: {quickest}": medians[quickest],
        f"The slowest: {slowest}": medians[slowest],
    }
    rows = [(name, ms(seconds), f"{seconds / attack:.1f}") for name, seconds in shown.items()]
    return table("Taps on a sheet", ("", "Until it is answered", "Ratio"), rows)


def _menu(reply: Reply) -> Json:
    """The first menu, set so that `Member.use` takes only its first choice."""
    menu = next(control for control in reply.controls if "options" in control)
    menu["max_values"] = 1
    return menu
