"""Bar charts for a phone.

Each brings its own background, so it reads the same in either theme, and nothing in it is told by colour alone.
"""

import io
import itertools
import math
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rules.odds import percentage
from rules.odds.luck import Panel

MAX_BARS = 50
MAX_ALT = 1_000

# A phone shows the picture about half this size, so no text is smaller than 24.
_WIDTH, _MARGIN, _LINE, _TEXT, _TITLE = 720, 24, 40, 24, 30
_PAPER, _INK, _GRID, _BAR = "#f6f4ef", "#1c1e22", "#cbc8c0", "#4f8fd0"
_FAINTEST = 1_000  # A total this many times rarer than the likeliest would be under a pixel tall.
_KEYBOARD = str.maketrans("−–—÷×’", "---/*'")


class Picture(NamedTuple):
    png: bytes
    alt: str


def distribution(title: str, chances: Mapping[int, Fraction]) -> Picture:
    """The chance of each total. If they come to less than 1, the rest is stated as the chance of a higher total."""
    drawn = _trimmed(chances)
    size, bars = _grouped(drawn, MAX_BARS)
    least, greatest = min(drawn), max(drawn)
    below = sum((chance for total, chance in chances.items() if total < least), Fraction())
    tails = {f"Below {least:,}": below, f"Above {greatest:,}": 1 - below - sum(bars.values())}
    undrawn = [f"{where}: {percentage(chance)}" for where, chance in tails.items() if chance]
    notes = [f"Each bar is {size:,} totals, from its label up", *undrawn] if size > 1 else undrawn
    sheet = _Sheet(430 + _LINE * len(notes))
    sheet.write(title, _TITLE)
    sheet.bars([f"{low:,}" for low, _ in bars], [float(100 * chance) for chance in bars.values()], (), 350, "%")
    for note in notes:
        sheet.write(note)
    opening = f"Bar chart: {textwrap.shorten(title, 200, placeholder='…')}. Chances by total: "
    alts = (f"{opening}{'; '.join(_figures(drawn, most) + undrawn)}." for most in (MAX_BARS, 20, 10))
    return Picture(sheet.png(), next(alt for alt in alts if len(alt) <= MAX_ALT))


def luck(panels: Sequence[Panel]) -> Picture:
    """Faces rolled as bars, with a line across each at the count expected."""
    sheet = _Sheet(2 * _MARGIN + _LINE + len(panels) * (_LINE + 220))
    for panel in panels:
        sheet.write(f"{panel.title}: {panel.count:,} rolled", _TITLE)
        sheet.bars(panel.labels, panel.observed, panel.expected, 220)
    sheet.write("Bars: rolled. Lines: expected of fair dice." if panels else "No dice rolled yet.")
    alt = " ".join(["Bar chart of faces rolled against faces expected, lowest face first.", *map(_counts, panels)])
    return Picture(sheet.png(), textwrap.shorten(alt, MAX_ALT, placeholder="…"))


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))


def _grouped(chances: Mapping[int, Fraction], most: int) -> tuple[int, dict[tuple[int, int], Fraction]]:
    """How many totals share a bar, and the chance of each bar by its first and last total, gaps included."""
    least, greatest = min(chances), max(chances)
    # Bars that start at the least total are all full but the last, so that an even spread looks even.
    size = next(size for size in _round_numbers() if (greatest - least) // size < most)
    sums: defaultdict[int, Fraction] = defaultdict(Fraction)
    for total, chance in chances.items():
        sums[total - (total - least) % size] += chance
    return size, {(low, min(greatest, low + size - 1)): sums[low] for low in range(least, greatest + 1, size)}


def _trimmed(chances: Mapping[int, Fraction]) -> Mapping[int, Fraction]:
    """Without the far tails of a wide range, which would squeeze the likely totals into a few bars."""
    endless = sum(map(float, chances.values())) < 1 - 1e-9  # Exploding dice, whose tail is all that is left out.
    if max(chances) - min(chances) < MAX_BARS and not endless:
        return chances
    visible = max(map(float, chances.values())) / _FAINTEST
    totals = [total for total, chance in chances.items() if float(chance) >= visible]
    least, greatest = min(totals), max(totals)
    return {total: chance for total, chance in chances.items() if least <= total <= greatest}


def _figures(chances: Mapping[int, Fraction], most: int) -> list[str]:
    _, bars = _grouped(chances, most)
    named = {str(low) if low == high else f"{low} to {high}": chance for (low, high), chance in bars.items()}
    return [f"{name}: {percentage(chance)}" for name, chance in named.items() if chance]


def _counts(panel: Panel) -> str:
    due = " to ".join(dict.fromkeys(f"{count:.1f}" for count in (min(panel.expected), max(panel.expected))))
    return f"{panel.title}: {', '.join(map(str, panel.observed))}; {due} of each expected."


class _Sheet:
    """A picture that is filled from the top down."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (_WIDTH, height), _PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(_TEXT)
        self._top = _MARGIN

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG")
        return file.getvalue()

    def write(self, text: str, size: int = _TEXT) -> None:
        """One line, cut short with an ellipsis if it is too long. The bundled font has little beyond ASCII."""
        drawable = unicodedata.normalize("NFKD", text.translate(_KEYBOARD)).encode("ascii", "ignore").decode()
        font, line = ImageFont.load_default(size), " ".join(drawable.split())[:100]
        while font.getlength(line) > _WIDTH - 2 * _MARGIN:
            line = f"{line[:-2]}…"
        self._draw.text((_MARGIN, self._top), line, _INK, font)
        self._top += _LINE

    def bars(
        self, labels: Sequence[str], values: Sequence[float], marks: Sequence[float], height: int, unit: str = ""
    ) -> None:
        peak = max([*values, *marks])
        step = next(step for step in _round_numbers() if 4 * step >= peak)
        ticks = {tick: f"{tick:,}{unit}" for tick in range(0, math.ceil(peak) + step, step)}
        left, right = _MARGIN + max(map(self._font.getlength, ticks.values())) + 10, _WIDTH - _MARGIN
        floor = self._top + height - 50
        scale = (floor - self._top - 20) / max(ticks)
        for tick, label in ticks.items():
            self._draw.line((left, floor - tick * scale, right, floor - tick * scale), _GRID, 2)
            self._draw.text((left - 10, floor - tick * scale), label, _INK, self._font, anchor="rm")
        slot = (right - left) / len(values)
        middles = [left + (at + 0.5) * slot for at in range(len(values))]
        half = min(0.4 * slot, 50)
        for middle, value in zip(middles, values, strict=True):
            if value:  # Whatever can happen gets a bar that can be seen.
                self._draw.rectangle((middle - half, floor - max(1, value * scale), middle + half, floor), _BAR)
        for middle, mark in zip(middles, marks, strict=False):
            self._draw.line((middle - slot / 2, floor - mark * scale, middle + slot / 2, floor - mark * scale), _INK, 4)
        self._label(labels, middles, slot, floor)
        self._top += height

    def _label(self, labels: Sequence[str], middles: Sequence[float], slot: float, floor: int) -> None:
        """Name as many bars as there is room for."""
        room = max(map(self._font.getlength, labels)) + 16
        every = next(every for every in _round_numbers() if every * slot >= room)
        for label, middle in list(zip(labels, middles, strict=True))[::every]:
            half = self._font.getlength(label) / 2
            if half < middle < _WIDTH - half:
                self._draw.line((middle, floor, middle, floor + 8), _INK, 2)
                self._draw.text((middle, floor + 10), label, _INK, self._font, anchor="ma")
