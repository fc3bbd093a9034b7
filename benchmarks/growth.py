"""The same commands on a small database and on a large one."""

import statistics
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import worlds
from benchmarks.hosts import Host, hosted
from benchmarks.measuring import interleaved, megabytes, ms, table

_STRETCHES = 3
_COMMANDS: dict[str, Callable[[Host], Awaitable[object]]] = {
    "`/history`": lambda host: host.command("history"),
    "Autocomplete of a target": lambda host: host.suggestions("attack", "target"),
    "Autocomplete of a roll": lambda host: host.suggestions("reroll", "roll"),
    "`/check`": lambda host: host.command("check", trait="Agility"),
    "`/reroll`": lambda host: host.command("reroll"),
}


class Size(NamedTuple):
    servers: int
    actions: int

    def __str__(self) -> str:
        return (f"{self.servers:,} servers, " if self.servers > 1 else "") + f"{self.actions:,} actions"


async def measure(folder: Path, title: str, small: Size, large: Size, rounds: int) -> str:
    sizes, paths = (small, large), (folder / "small.db", folder / "large.db")
    urls = [await worlds.build(path, n, actions // n) for path, (n, actions) in zip(paths, sizes, strict=True)]
    on_disk = [f"{path.stat().st_size / 2**20:,.1f} MB" for path in paths]
    async with hosted(folder, small.servers, urls[0]) as one, hosted(folder, large.servers, urls[1]) as other:
        calls, stretches = [partial(call, host) for call in _COMMANDS.values() for host in (one, other)], []
        for _ in range(_STRETCHES):
            _read_through(paths)
            stretches.append(await interleaved(rounds // _STRETCHES, *calls))
        times = list(map(statistics.median, zip(*stretches, strict=True)))
        before, after = megabytes(one.process), megabytes(other.process)
    pairs = zip(_COMMANDS, times[::2], times[1::2], strict=True)
    rows = [(name, ms(then), ms(now), f"{now / then:.2f}") for name, then, now in pairs]
    rows.append(_memory("Memory", before, after))
    if large.servers > small.servers:
        async with hosted(folder, small.servers) as one, hosted(folder, large.servers) as other:
            cache = megabytes(other.process) - megabytes(one.process)
        rows.append(_memory("Memory, less discord.py's cache of the extra servers", before, after - cache))
    return table(title, ("", str(small), str(large), "Ratio"), [*rows, ("Database file", *on_disk, "")])


def _read_through(paths: Iterable[Path]) -> None:
    """Into the operating system's cache, from which a virtual machine may drop a file within a minute."""
    for path in paths:
        with path.open("rb") as file:
            while file.read(2**20):
                pass


def _memory(name: str, before: float, after: float) -> tuple[str, str, str, str]:
    return name, f"{before:.0f} MB", f"{after:.0f} MB", f"{after / before:.2f}"
