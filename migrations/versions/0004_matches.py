"""Matches, their entrants, and the games that are their rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def index_where_set(name: str, table: str, *columns: str) -> None:
    is_set = sa.text(f"{columns[0]} IS NOT NULL")
    op.create_index(name, table, columns, unique=True, sqlite_where=is_set, postgresql_where=is_set)


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("number_of_letters", sa.Integer, nullable=False),
        sa.Column("pattern_length", sa.Integer, nullable=False),
        sa.Column("letters", sa.Text),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("max_guesses", sa.Integer),
        sa.Column("hard_mode", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("seats", sa.Integer, nullable=False),
        sa.Column("same_patterns", sa.Boolean, nullable=False),
        sa.Column("show_replies", sa.Boolean, nullable=False),
        sa.Column("time_limit_seconds", sa.Integer, nullable=False),
        sa.Column("has_roster", sa.Boolean, nullable=False),
        sa.Column("owner_key_hash", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
        sa.Column("games_left", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("is_deleted", sa.Boolean, nullable=False),
        sa.Column("rematch_id", sa.Text),
    )
    index_where_set("matches_by_rematch", "matches", "rematch_id")

    op.create_table(
        "entrants",
        sa.Column(
            "match_id", sa.Text, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("folded_player", sa.Text, nullable=False),
        sa.Column("key_hash", sa.Text, nullable=False),
        sa.Column("rounds_taken", sa.Integer, nullable=False),
        sa.Column("rounds_ended", sa.Integer, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("solved_turns", sa.Integer, nullable=False),
        sa.Column("solved_microseconds", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )

    # Written out, since Alembic would rebuild the whole table on SQLite.
    op.execute(
        "ALTER TABLE games ADD COLUMN match_id TEXT REFERENCES matches (id) ON DELETE CASCADE"
    )
    op.add_column("games", sa.Column("round", sa.Integer))
    op.add_column("games", sa.Column("seat", sa.Integer))
    index_where_set("games_by_match", "games", "match_id", "round", "seat")
