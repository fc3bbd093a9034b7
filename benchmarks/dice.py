"""The dice language: rolling beside the d20 package, and the odds of large pools beside those of 2d6."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measuring import ms, table
from bot.services.rolls import odds
from bot.ui import drawing
from rules.work import TooMuch

_TOP = Path(__file__).parent.parent
_ANSWERED = ("2d6", "100d20", "20d10>=8 f1", "10d6!kh3", "4dF")
_REFUSED = ("1000d6", "100d1000", "1000d1000kh1", "500d6!", "d1000*d1000", "d1000000")


async def measure(folder: Path, rounds: int, peer: bool) -> str:
    return _rolling(rounds, peer) + "\n" + _odds(rounds)


def _rolling(rounds: int, peer: bool) -> str:
    runners = {"ours": [sys.executable]}
    if peer:
        # In an environment of its own, because its lark-parser and our lark are the same module.
        uv = shutil.which("uv") or str(_TOP / ".tools" / "bin" / "uv")
        runners["d20"] = [uv, "run", "-q", "--isolated", "--no-project", "-p", sys.executable, "--with", "d20==1.1.2"]
        runners["d20"].append("python")
    runs = [{name: _race(name, runner, 40 * rounds) for name, runner in runners.items()} for _ in range(rounds)]
    rows = []
    for kind in runs[0]["ours"]:
        times = [f"{statistics.median(run[library][kind] for run in runs) * 1e6:.0f} µs" for library in runners]
        rows.append((kind, *times, *([] if peer else ["not run"])))
    return table("Parsing, rolling and showing dice", ("", "Heartbreaker", "d20 1.1.2"), rows)


def _race(library: str, runner: list[str], count: int) -> dict[str, float]:
    command = [*runner, "-m", "benchmarks.dice_race", library, str(count)]
    return json.loads(subprocess.run(command, cwd=_TOP, stdout=subprocess.PIPE, check=True).stdout)


def _odds(rounds: int) -> str:
    _answer("1d6")  # The first chart loads its font.
    runs = [{dice: _answer(dice) for dice in (*_ANSWERED, *_REFUSED)} for _ in range(rounds)]
    times = {dice: statistics.median(run[dice] for run in runs) for dice in runs[0]}
    shown = {f"`{dice}`": times[dice] for dice in _ANSWERED}
    shown[f"The slowest of {len(_REFUSED)} refusals, such as `{_REFUSED[0]}`"] = max(times[dice] for dice in _REFUSED)
    rows = [(name, ms(seconds), f"{seconds / times['2d6']:.2f}") for name, seconds in shown.items()]
    return table("Odds of dice, with the chart", ("", "Processor time", "Times 2d6's"), rows)


def _answer(dice: str) -> float:
    began, refused = time.process_time(), False
    try:
        drawing.drawn(odds.roll(None, dice))
    except TooMuch:
        refused = True
    assert refused == (dice in _REFUSED), dice
    return time.process_time() - began
