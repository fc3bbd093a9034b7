"""Calling use cases through the referee with no Discord, so that calls can overlap."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from unittest.mock import patch

from sqlalchemy import event

from bot.services.characters import editing
from bot.services.core.seat import Seat
from bot.services.core.views import View
from bot.services.privacy import erasure
from bot.services.referee import Referee
from bot.services.rolls import play
from bot.storage import driver
from bot.storage.tables import metadata
from rules import Intent, Status

T = TypeVar("T")
AGILITY = Intent(kind="check", trait="Agility")
ATTACK = Intent(kind="attack")
_interactions = itertools.count(1 << 50)


@dataclass(frozen=True)
class Player:
    """A member with Manage Server. Each call is a new interaction, unless `interaction` is set."""

    referee: Referee
    guild: int = 1
    member: int = 1
    interaction: int | None = None
    patience: float | None = None
    """Seconds within which a write must begin."""
    named: str = ""

    def but(self, **changes: Any) -> "Player":
        return replace(self, **changes)

    async def write(self, use_case: Callable[..., T], *arguments: object) -> T:
        return await self.referee.write(self.seat(), lambda table: use_case(table, *arguments))

    async def read(self, use_case: Callable[..., T], *arguments: object) -> T:
        return await self.referee.read(self.seat(), lambda table: use_case(table, *arguments))

    async def newchar(self, name: str) -> View:
        return await self.write(editing.create, name, {})

    async def check(self) -> View:
        return await self.write(play.check, AGILITY)

    async def erase(self) -> View:
        """`/privacy erase`, and Confirm."""
        return await erasure.erase(self.referee, self.seat(), erasure.ask(self.seat()).buttons[0].press)

    async def status(self, name: str) -> Status:
        return (await self.read(lambda table: table.find(name))).status

    async def rows(self) -> dict[str, list[Any]]:
        """Every row in the database, by table."""
        queries = {table.name: table.select().order_by(*table.primary_key) for table in metadata.sorted_tables}
        return await self.referee.database.read(
            lambda store: {name: list(store.connection.execute(query)) for name, query in queries.items()}
        )

    def seat(self) -> Seat:
        deadline = None if self.patience is None else asyncio.get_running_loop().time() + self.patience
        interaction = self.interaction or next(_interactions)
        return Seat(
            self.guild, self.guild + 1, self.member, interaction, manager=True, named=self.named, deadline=deadline
        )


async def together(*calls: Awaitable[Any]) -> list[Any]:
    """What each call returned or raised."""
    return await asyncio.gather(*calls, return_exceptions=True)


@contextmanager
def statements(player: Player) -> Iterator[list[tuple[str, Any]]]:
    """The SQL that is sent meanwhile, each statement with its values."""
    sent: list[tuple[str, Any]] = []
    engines = (player.referee.database.writing.sync_engine, player.referee.database.reading.sync_engine)

    def note(connection: object, cursor: object, statement: str, values: object, *_: object) -> None:
        sent.append((statement, values))

    def note_and_send(connection: Any, *together: driver.Sql, run: Any = driver.on_sqlite) -> Any:
        sent.extend(together)
        return run(connection, *together)

    for engine in engines:
        event.listen(engine, "before_cursor_execute", note)
    try:
        with patch.object(driver, "on_sqlite", note_and_send):
            yield sent
    finally:
        for engine in engines:
            event.remove(engine, "before_cursor_execute", note)
