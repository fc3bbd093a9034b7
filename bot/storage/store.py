"""The database as one use case sees it: the way to its campaigns."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, select

from bot.model.records import Campaign, Character
from bot.storage import driver, opening, rows, tables
from bot.storage.campaign_records import CampaignRecords
from bot.storage.changes import Changes
from bot.storage.tables import campaigns, memos, ties
from rules import limits
from rules.names import same
from rules.rulebook.common import OPEN_ACTIONS

_TIDY_EVERY = 50
"""A campaign drops the replay data of its closed rolls once in this many ticks."""
_NAMES = select(campaigns.c.name, campaigns.c.id).where(campaigns.c.guild == bindparam("guild")).order_by("name")


@dataclass(frozen=True)
class Opened:
    records: CampaignRecords
    active: Character | None
    handled: bool
    """Whether this interaction has already made an entry."""


def new_campaign_id() -> int:
    return secrets.randbits(52) + 1


class Store:
    def __init__(self, connection: Connection, opened: Mapping[opening.Asking, rows.Row | None] = {}) -> None:
        """`opened` is what has been read already for a whole batch of use cases."""
        self.connection, self._opened = connection, opened
        self.changes = Changes()
        self.rationed = False
        """Whether the changes count toward what their server may store in a day, and are refused past it."""
        self._records: dict[int, CampaignRecords] = {}

    def open(self, asking: opening.Asking) -> Opened | None:
        """A server's campaign by its id, or else the one played in a channel."""
        row = (self._opened if asking in self._opened else opening.read(self.connection, [asking]))[asking]
        if row is None:
            return None
        records = self.records_of(rows.campaign_from(row))
        records.expect(asking.folded, row)
        found = row["active_number"] is not None
        active = records.keep(rows.character_from(row, records.campaign, "active_")) if found else None
        return Opened(records, active, bool(row["handled"]))

    def records(self, campaign: int) -> CampaignRecords | None:
        row = self.connection.execute(select(campaigns).where(campaigns.c.id == campaign)).mappings().first()
        return self.records_of(rows.campaign_from(row)) if row else None

    def records_of(self, campaign: Campaign) -> CampaignRecords:
        """The records of a campaign, which may be a new one. A new one is stored only if it then changes."""
        if campaign.id not in self._records:
            self._records[campaign.id] = CampaignRecords(self.connection, self.changes, campaign)
        return self._records[campaign.id]

    def campaign_names(self, guild: int) -> dict[str, int]:
        return {row["name"]: row["id"] for row in driver.select(self.connection, _NAMES, {"guild": guild})}

    def free_campaign_name(self, guild: int, name: str) -> str:
        """That name, with a number if the server has a campaign so called."""
        taken, stem = self.campaign_names(guild), name[: limits.NAME - 3].strip()
        names = (name[: limits.NAME].strip(), *(f"{stem} {number}" for number in range(2, len(taken) + 2)))
        return next(candidate for candidate in names if not same(candidate, taken))

    def put_campaign(self, campaign: Campaign) -> None:
        self.changes.put(campaigns, rows.campaign_row(campaign))

    def tie(self, guild: int, channel: int, campaign: int) -> None:
        self.changes.put(tables.ties, {"guild": guild, "channel": channel, "campaign": campaign})

    def channels(self, campaign: int) -> list[int]:
        return list(self.connection.scalars(select(ties.c.channel).where(ties.c.campaign == campaign)))

    def memo(self, name: str) -> str | None:
        """Something that the bot has noted for itself, such as which commands it last synced."""
        value: str | None = self.connection.scalar(select(memos.c.value).where(memos.c.name == name))
        return value

    def put_memo(self, name: str, value: str) -> None:
        self.changes.put(memos, {"name": name, "value": value})

    def forget_memo(self, name: str) -> None:
        self.changes.then(delete(memos).where(memos.c.name == name))

    def finish(self) -> Changes:
        """Everything that the use case changed."""
        for records in self._records.values():
            records.save()
            ticks = records.campaign.ticks
            if ticks > OPEN_ACTIONS and ticks // _TIDY_EVERY > records.stored_campaign.ticks // _TIDY_EVERY:
                records.log.drop_replays(ticks - OPEN_ACTIONS)
        return self.changes
