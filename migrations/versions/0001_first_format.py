"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign() -> sa.Column[int]:
    return sa.Column("campaign", sa.BigInteger, sa.ForeignKey("campaigns.id"), primary_key=True, autoincrement=False)


def _partial(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    op.create_index(name, table, columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild", sa.BigInteger),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "system", "setup", "luck")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("last_character", "last_entry", "ticks")),
    )
    op.create_index("campaigns_by_guild", "campaigns", ["guild"])

    op.create_table(
        "ties",
        sa.Column("guild", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("campaign", sa.BigInteger, sa.ForeignKey("campaigns.id"), nullable=False),
    )
    op.create_index("ties_by_campaign", "ties", ["campaign"])

    op.create_table(
        "characters",
        _campaign(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("owner", sa.BigInteger),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("chosen", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("sheet", "status", "luck")),
    )
    _partial("characters_by_name", "characters", ["campaign", "folded"], "state IN ('live', 'retired')", unique=True)
    op.create_index("characters_by_state", "characters", ["campaign", "state", "number"])
    op.create_index("characters_by_owner", "characters", ["owner", "campaign", "state", "chosen"])

    op.create_table(
        "entries",
        _campaign(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("tick", sa.Integer),
        sa.Column("interaction", sa.BigInteger),
        sa.Column("member", sa.BigInteger, nullable=False),
        sa.Column("parent", sa.Integer),
        sa.Column("secret", sa.Text),
        sa.Column("holder", sa.BigInteger),
        sa.Column("logged", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("action", sa.Text),
    )
    _partial("entries_by_interaction", "entries", ["interaction"], "interaction IS NOT NULL", unique=True)
    _partial("entries_by_tick", "entries", ["campaign", "tick"], "tick IS NOT NULL")
    _partial("entries_by_parent", "entries", ["campaign", "parent"], "parent IS NOT NULL")
    _partial("entries_logged", "entries", ["campaign", "number"], "logged")
    _partial("entries_logged_by_member", "entries", ["campaign", "member", "number"], "logged")

    op.create_table(
        "parts",
        _campaign(),
        sa.Column("who", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("prior", sa.Text, nullable=False),
        sa.Column("effects", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
