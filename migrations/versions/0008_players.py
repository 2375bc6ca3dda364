"""Players: their keys, what belongs to them, and their statistics."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

RowNumber = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    add_accounts()
    link_to_accounts()
    add_attempts()
    add_statistics()


def partial_index(name: str, table: str, columns: list[str], condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def account_column(**options: Any) -> sa.Column[int]:
    return sa.Column("account", RowNumber, sa.ForeignKey("accounts.number"), **options)


def add_accounts() -> None:
    op.create_table(
        "accounts",
        sa.Column("number", RowNumber, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("merged_into", sa.BigInteger),
        sa.Column("is_erased", sa.Boolean, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("needs_recount", sa.Boolean, nullable=False),
        sa.Column("wins_in_a_row", sa.BigInteger, nullable=False),
        sa.Column("most_wins_in_a_row", sa.BigInteger, nullable=False),
        sa.Column("last_ended_at", sa.Double, nullable=False),
        sa.Column("last_unsolved_at", sa.Double, nullable=False),
        sa.Column("last_solved_day", sa.Integer, nullable=False),
        sa.Column("days_in_a_row", sa.Integer, nullable=False),
        sa.Column("most_days_in_a_row", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    partial_index("accounts_being_merged", "accounts", ["merged_into"], "merged_into IS NOT NULL")
    op.create_table(
        "account_keys",
        sa.Column("key_hash", sa.Text, primary_key=True),
        sa.Column(
            "account",
            RowNumber,
            sa.ForeignKey("accounts.number", ondelete="CASCADE"),
            nullable=False,
        ),
        sqlite_with_rowid=False,
    )
    op.create_index("keys_by_account", "account_keys", ["account"])


def link_to_accounts() -> None:
    # Alembic would rebuild each SQLite table to add a foreign key, which this statement need not.
    kind = RowNumber.compile(dialect=op.get_bind().dialect)
    for table, column, index, indexed in (
        ("games", "account", "games_by_account", ["account", "status", "number"]),
        ("entrants", "account", "entrants_by_account", ["account", "match_id"]),
        ("matches", "owner_account", "matches_by_owner", ["owner_account"]),
        ("challenges", "owner_account", "challenges_by_owner", ["owner_account"]),
    ):
        op.execute(f"ALTER TABLE {table} ADD COLUMN {column} {kind} REFERENCES accounts (number)")
        partial_index(index, table, indexed, f"{column} IS NOT NULL")
    op.add_column("games", sa.Column("own_day", sa.Integer))
    op.add_column("games", sa.Column("retry_key", sa.Text))
    partial_index("games_by_key", "games", ["retry_key", "account"], "retry_key IS NOT NULL")
    partial_index(
        "rounds_in_progress",
        "games",
        ["account", "status", "match_id"],
        "account IS NOT NULL AND match_id IS NOT NULL AND status = 'in_progress'",
    )


def add_attempts() -> None:
    op.create_table(
        "attempts",
        sa.Column("game_id", sa.Text, primary_key=True),
        account_column(nullable=False),
        sa.Column(
            "challenge_id",
            sa.Text,
            sa.ForeignKey("challenges.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("name_key", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
    )
    op.create_index("attempts_by_account", "attempts", ["account", "challenge_id"])
    op.create_index("attempts_by_name", "attempts", ["challenge_id", "name_key"])


def add_statistics() -> None:
    op.create_table(
        "played_games",
        sa.Column("number", RowNumber, primary_key=True),
        account_column(nullable=False),
        sa.Column("short_id", sa.Text, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("contest", sa.Text),
        sa.Column("has_guess", sa.Boolean, nullable=False),
        sa.Column("is_imported", sa.Boolean, nullable=False),
    )
    op.create_index("played_by_account", "played_games", ["account", "short_id"])
    partial_index(
        "played_by_contest", "played_games", ["contest", "account"], "contest IS NOT NULL"
    )
    op.create_table(
        "board_tallies",
        account_column(primary_key=True),
        sa.Column("board", sa.Text, primary_key=True),
        sa.Column("turns", sa.Integer, primary_key=True),
        sa.Column("games", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
