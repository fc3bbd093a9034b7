"""Timing things side by side, and printing the figures."""

import random
import statistics
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence

from tests.support.loopback.process import Process


async def interleaved(rounds: int, *calls: Callable[[], Awaitable[object]]) -> list[float]:
    """The median seconds of each call. They take turns, so that whatever else the machine does falls on all alike."""
    times: list[list[float]] = [[] for _ in calls]
    turns, shuffle = list(zip(calls, times, strict=True)), random.Random(1).shuffle
    for _ in range(rounds):
        shuffle(turns)  # A command can leave work behind, and that must not always fall on the same successor.
        for call, its_times in turns:
            began = time.perf_counter()
            await call()
            its_times.append(time.perf_counter() - began)
    return list(map(statistics.median, times))


def megabytes(process: Process) -> float:
    """Resident memory."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return "\n".join([f"### {title}", "", *(f"| {' | '.join(map(str, line))} |" for line in lines), ""])
