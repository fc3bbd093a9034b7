"""The read that every command begins with. It is one statement for a whole batch of commands.

A statement costs about as much as all the rest of a command, however little it reads.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, and_, column, exists, func, select, text

from bot.storage import driver
from bot.storage.rows import Row
from bot.storage.tables import NAMED, WHOLE_SERVER, campaigns, characters, entries, ties

_AS_JSON = {"sqlite": "json_group_array(json_array({}))", "postgresql": "CAST(json_agg(json_build_array({})) AS text)"}
"""All rows come as one value. sqlite3 gives up the GIL for each row, and taking it back stalls the event loop."""


class Asking(NamedTuple):
    """Where a command comes from, which decides its campaign and the characters that are read with it."""

    guild: int
    channel: int
    parent: int
    """The channel that a thread belongs to, or else `channel` again."""
    campaign: int | None
    """The campaign that a button belongs to. Otherwise the channel decides."""
    member: int
    interaction: int
    folded: str
    """The folded name of a character that the command is likely to look up."""


def read(connection: Connection, batch: Sequence[Asking], first: Sequence[driver.Sql] = ()) -> dict[Asking, Row | None]:
    """For each command, its campaign's columns, or None if it has no campaign.

    The row also has `handled`, and the columns of two characters, which begin with `active_` and `named_`.
    The statements in `first`, which begin a transaction, go to the database with it.
    """
    if not batch:
        driver.run(connection, *first)
        return {}
    query = driver.Sql(_sql(len(batch), connection.dialect.name), tuple(chain(*batch)))
    ((rows,),) = driver.run(connection, *first, query)
    columns = _query().selected_columns.keys()
    found = (dict(zip(columns, row, strict=True)) for row in from_json(rows))
    return {batch[row["position"]]: None if row["id"] is None else row for row in found}


@cache
def _sql(size: int, dialect: str) -> str:
    """The driver's own SQL. As SQLAlchemy's compiled statements, the sizes of batch together took 6 MB."""
    place = "?" if dialect == "sqlite" else "%s"
    given = ", ".join(
        f"CAST({place} AS {'text' if name == 'folded' else 'bigint'}) AS {name}" for name in Asking._fields
    )
    template = str(_query().compile(compile_kwargs={"literal_binds": True}))
    rows = template.format(asked=" UNION ALL ".join(f"SELECT {at} AS position, {given}" for at in range(size)))
    gathered = _AS_JSON[dialect].format(", ".join(_query().selected_columns.keys()))
    return f"SELECT {gathered} FROM ({rows}) AS found"


@cache
def _query() -> driver.Query:
    """The query, with `{asked}` in place of a row for each command."""
    asked = text("{asked}").columns(*map(column, ("position", *Asking._fields))).subquery("asked")

    def tied_to(channel: ColumnElement[int] | int) -> ColumnElement[int]:
        query = select(ties.c.campaign).where(ties.c.guild == asked.c.guild, ties.c.channel == channel)
        return query.correlate(asked).scalar_subquery()

    mine, active, named = (characters.alias(name) for name in ("mine", "active", "named"))
    wanted = func.coalesce(asked.c.campaign, tied_to(asked.c.channel), tied_to(asked.c.parent), tied_to(WHOLE_SERVER))
    last_chosen = (
        select(mine.c.number)
        .where(mine.c.owner == asked.c.member, mine.c.campaign == campaigns.c.id, mine.c.state == "live")
        .where(mine.c.side != "clock")
        .order_by(mine.c.chosen.desc())
        .limit(1)
        .correlate(asked, campaigns)
        .scalar_subquery()
    )
    has_the_name = and_(named.c.campaign == campaigns.c.id, named.c.folded == asked.c.folded, text(f"named.{NAMED}"))
    handled = select(entries.c.number).where(entries.c.interaction == asked.c.interaction).correlate(asked)
    return (
        select(
            asked.c.position,
            campaigns,
            *(field.label(f"{alias.name}_{field.name}") for alias in (active, named) for field in alias.columns),
            exists(handled).label("handled"),
        )
        .select_from(asked)
        .outerjoin(campaigns, and_(campaigns.c.id == wanted, campaigns.c.guild == asked.c.guild))
        .outerjoin(active, and_(active.c.campaign == campaigns.c.id, active.c.number == last_chosen))
        .outerjoin(named, has_the_name)
    )
