"""Entries as plain text, for files that are read away from Discord."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.model.entries import Entry
from bot.model.mentions import MENTION, NAMELESS
from bot.model.telling import Background, filled

_MENTIONED = {"@": "member", "@&": "role", "#": "channel"}


@dataclass(frozen=True)
class Told:
    entry: Entry
    time: datetime
    headline: str
    detail: str
    steps: list[str]


def tell(entry: Entry, background: Background, names: Mapping[int, str], *, unveiled: bool) -> Told:
    def plain(text: str) -> str:
        return " ".join(MENTION.sub(lambda found: f"{_MENTIONED[found[1]]} {found[2]}", text).split())

    told = filled(background.wording(entry), lambda who: names.get(who, NAMELESS), unveiled=unveiled)
    steps = [plain(line) for line in (*told.steps, *told.warnings)]
    return Told(entry, datetime.fromtimestamp(entry.at, UTC), plain(told.headline), plain(told.detail), steps)
