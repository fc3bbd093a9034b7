"""Writes that wait until their use case has succeeded, and then go to the database together."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from operator import itemgetter

from sqlalchemy import Executable, Table

from bot.storage import driver
from bot.storage.rows import Row
from bot.storage.tables import campaigns, memos, metadata

_ROWS_A_STATEMENT = 32
"""SQLite's thread trades the GIL with the event loop several times for each statement, so rows share one."""


@cache
def _upsert(table: Table, size: int, dialect: str) -> str:
    """The driver's own SQL for so many rows. SQLAlchemy has no one construct for both databases."""
    names, keys = table.columns.keys(), table.primary_key.columns.keys()
    row = f"({', '.join(['?' if dialect == 'sqlite' else '%s'] * len(names))})"
    updates = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    on_conflict = f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {updates}"
    return f"INSERT INTO {table.name} ({', '.join(names)}) VALUES {', '.join([row] * size)} {on_conflict}"


def _putting(table: Table, rows: list[Row], dialect: str) -> Iterator[driver.Sql]:
    key_of, values_of = itemgetter(*table.primary_key.columns.keys()), itemgetter(*table.columns.keys())
    # PostgreSQL refuses a statement that puts one row twice.
    latest = list({key_of(row): values_of(row) for row in rows}.values())
    for start in range(0, len(latest), _ROWS_A_STATEMENT):
        some = latest[start : start + _ROWS_A_STATEMENT]
        yield driver.Sql(_upsert(table, len(some), dialect), tuple(chain(*some)))


_PARENTS_FIRST = metadata.sorted_tables
_REPLACED = (campaigns, memos)
"""Rows of these tables are overwritten, so they do not count as growth."""
_NUMBER = 16
"""The bytes that a number takes, with its share of the indexes."""


class Changes:
    def __init__(self) -> None:
        self.rows: defaultdict[Table, list[Row]] = defaultdict(list)
        self.statements: list[Executable] = []

    def put(self, table: Table, row: Row) -> None:
        """Insert a row, or replace the one with its key."""
        self.rows[table].append(row)

    def then(self, statement: Executable) -> None:
        """Run a statement after the rows are in."""
        self.statements.append(statement)

    @property
    def size(self) -> int:
        """About how many bytes these can add to the database."""
        rows = [row for table, rows in self.rows.items() if table not in _REPLACED for row in rows]
        texts = [value for row in rows for value in row.values() if isinstance(value, str)]
        in_texts = sum(len(text if text.isascii() else text.encode()) for text in texts)
        return in_texts + _NUMBER * (sum(map(len, rows)) - len(texts))

    def absorb(self, other: "Changes") -> None:
        for table, rows in other.rows.items():
            self.rows[table] += rows
        self.statements += other.statements

    def upserts(self, dialect: str) -> list[driver.Sql]:
        """Each table's rows go together, however many use cases contributed."""
        changed = (table for table in _PARENTS_FIRST if table in self.rows)
        return [put for table in changed for put in _putting(table, self.rows[table], dialect)]
