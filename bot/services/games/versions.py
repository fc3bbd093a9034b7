"""The versions of its game file that a campaign keeps."""

from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import Any

from bot.model import rulesets
from bot.model.definitions.games import GameVersion
from bot.services.core import files, worker
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.games import authorship
from bot.storage.campaign_records import CampaignRecords
from rules import SYSTEMS, registry
from rules.games import Game, extending, loading
from rules.games.game import digest
from rules.games.reading import MAX_BYTES
from rules.ruleset import Ruleset


def check_size(size: int) -> None:
    """Refuse a file that is too large even as UTF-16. The exact limit is checked after the download."""
    if size > 2 * MAX_BYTES + 2**14:
        files.check_size(size, MAX_BYTES, "a game file")


async def load(seat: Seat, file: str | bytes) -> Game:
    """Read a game file in the worker process, as even a short one can be slow to check."""
    return await worker.run(seat, partial(_load, file, dict(SYSTEMS)))


def _load(file: str | bytes, systems: Mapping[str, Ruleset[Any]]) -> Game:
    registry.adopt(systems)
    return loading.load(file)


def text_of(table: Table) -> str:
    """The file that this campaign plays."""
    campaign = table.campaign
    if not campaign.setup.game:
        return extending.blank(table.ruleset)
    return campaign.game_text(campaign.setup.game or "") or ""


def play(records: CampaignRecords, game: Game, author: int) -> None:
    """Make this the campaign's game. Its oldest version gives way if there is no room."""
    keep(records, game.text, author)
    rulesets.GAMES.keep(copy(game))  # Checking parsed every formula, and play needs few of them.


def keep(records: CampaignRecords, text: str, author: int) -> None:
    """Like `play`, for a text that is known to load."""
    campaign, definitions, name = records.campaign, records.definitions, digest(text)
    if campaign.setup.game == name and definitions.get(GameVersion, name):
        return
    stored = definitions.every(GameVersion)
    kept = authorship.filled_in(stored)
    for version in kept:
        if version not in stored:  # Its authors can't be worked out once the versions before it have gone.
            definitions.put(version)
    kept.sort(key=lambda version: version.name == campaign.setup.game)
    same = next((version for version in kept if version.name == name), None)
    if not same and len(kept) >= GameVersion.most:
        definitions.remove(kept[0])
    new = same or GameVersion(name=name, text=text, author=author, authors=authorship.of(text, author, kept), entry=0)
    definitions.put(new.but(entry=campaign.last_entry))
    campaign.setup = campaign.setup.but(game=name)
