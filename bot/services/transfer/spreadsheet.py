"""A campaign's rolls, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping

from bot.model.facts.dice import Rolled
from bot.model.marks import NO_MEMBER
from bot.services.core.files import File
from bot.services.transfer.packing import Text
from bot.services.transfer.plain_text import Told
from rules.dice import show_faces
from rules.text import fill

_OF_THE_ROLL = ("character", "roll", "sides", "faces", "total", "replaced")
COLUMNS = ("entry", "time", "by", *_OF_THE_ROLL, "result", "detail", "working", "note", "secret", "undone")
_FORMULA = tuple("=+-@＝＋－＠")
_BOM = "\ufeff"  # Without it, Excel reads UTF-8 as the system's own encoding.


class Rolls:
    def __init__(self, title: str, names: Mapping[int, str], limit: int) -> None:
        self._text, self._names = Text(f"{title} rolls", "csv", _BOM + _lines([COLUMNS]), limit), names

    def add_entry(self, told: Told) -> None:
        entry = told.entry
        rolls: list[tuple[str | int, ...]] = [
            (
                self._names.get(roll.who, ""),
                fill(roll.label, lambda who: self._names.get(who, "")),
                roll.sides or "",
                show_faces(face for _, face in roll.thrown),
                roll.result.rolled,
                " → ".join(map(show_faces, roll.earlier)),
            )
            for roll in entry.rolls
        ]
        if not rolls and isinstance(entry.fact, Rolled):  # It had no dice, or is format 1's repeats.
            rolls = [("",) * len(_OF_THE_ROLL)]
        by = "" if entry.member == NO_MEMBER else f"member {entry.member}"  # Discord's names are never stored.
        before = entry.number, f"{told.time:%Y-%m-%d %H:%M:%S}", by
        result = told.headline, told.detail
        after = entry.note or "", entry.secret or "", "yes" if entry.undone else ""
        # The working can be long, so only an entry's first row has it.
        workings = ["; ".join(told.steps), *[""] * len(rolls)]
        self._text.add(_lines((*before, *roll, *result, workings[at], *after) for at, roll in enumerate(rolls)))

    def close(self) -> list[File]:
        return self._text.close()


def _lines(rows: Iterable[Iterable[str | int]]) -> str:
    written = io.StringIO()
    csv.writer(written, quoting=csv.QUOTE_NONNUMERIC).writerows([_as_text(cell) for cell in row] for row in rows)
    return written.getvalue()


def _as_text(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA) else cell
