"""Leagues; a series that follows players; an owner who only watches a match."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

RowNumber = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    add_leagues()
    add_members()
    # Plain SQL, because Alembic would rebuild a SQLite table to give it a foreign key.
    op.execute("ALTER TABLE games ADD league_id TEXT REFERENCES leagues (id) ON DELETE CASCADE")
    sparse_index("games_by_league", "games", "league_id")
    number = RowNumber.compile(op.get_bind().dialect)
    op.execute(f"ALTER TABLE earlier_wins ADD account {number} REFERENCES accounts (number)")
    sparse_index("earlier_wins_by_account", "earlier_wins", "account", "match_id")
    op.add_column("matches", flag("owner_only_watches"))


def flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def sparse_index(name: str, table: str, *columns: str, unique: bool = False) -> None:
    given = sa.text(f"{columns[0]} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=given, postgresql_where=given)


def add_leagues() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("number_of_letters", sa.Integer, nullable=False),
        sa.Column("pattern_length", sa.Integer, nullable=False),
        sa.Column("letters", sa.Text),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("allow_repeats_in_guesses", sa.Boolean),
        sa.Column("max_guesses", sa.Integer),
        flag("hard_mode"),
        sa.Column("name", sa.Text),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("owner_key_hash", sa.Text, nullable=False),
        sa.Column("owner_account", RowNumber, sa.ForeignKey("accounts.number")),
        sa.Column("private_seed", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        flag("is_deleted"),
    )
    sparse_index("leagues_by_owner", "leagues", "owner_account")


def add_members() -> None:
    op.create_table(
        "members",
        sa.Column("number", RowNumber, primary_key=True),
        sa.Column(
            "league_id", sa.Text, sa.ForeignKey("leagues.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("account", RowNumber, sa.ForeignKey("accounts.number")),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_index("members_by_name", "members", ["league_id", "name_key"])
    sparse_index("members_by_account", "members", "account", "league_id", unique=True)
    op.create_table(
        "league_days",
        sa.Column(
            "member",
            RowNumber,
            sa.ForeignKey("members.number", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("ended_at", sa.Double),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("earlier_points", sa.Integer, nullable=False),
        sa.Column("earlier_played", sa.Integer, nullable=False),
        sa.Column("earlier_solved", sa.Integer, nullable=False),
        sa.Column("earlier_streak", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
