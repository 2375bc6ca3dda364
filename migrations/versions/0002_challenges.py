"""Challenges, their counts and their scoreboards."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def challenge() -> sa.ForeignKey:
    return sa.ForeignKey("challenges.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("number_of_letters", sa.Integer, nullable=False),
        sa.Column("pattern_length", sa.Integer, nullable=False),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("max_guesses", sa.Integer),
        sa.Column("custom_pattern", sa.Boolean, nullable=False),
        sa.Column("pattern", sa.Text, nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("day", sa.Date),
        sa.Column("owner_key_hash", sa.Text),
    )
    op.create_index("challenges_by_day", "challenges", ["day"], unique=True)

    # Written out, since Alembic would rebuild the whole table on SQLite.
    op.execute(
        "ALTER TABLE games ADD COLUMN challenge_id TEXT"
        " REFERENCES challenges (id) ON DELETE CASCADE"
    )
    op.add_column("games", sa.Column("player", sa.Text))
    in_challenge = sa.text("challenge_id IS NOT NULL")
    op.create_index(
        "games_by_challenge",
        "games",
        ["challenge_id"],
        sqlite_where=in_challenge,
        postgresql_where=in_challenge,
    )

    op.create_table(
        "tallies",
        sa.Column("challenge_id", sa.Text, challenge(), primary_key=True),
        sa.Column("what", sa.Text, primary_key=True),
        sa.Column("turns", sa.Integer, primary_key=True),
        sa.Column("games", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "standings",
        sa.Column(
            "game",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            sa.ForeignKey("games.number", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("challenge_id", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("duration_seconds", sa.Double, nullable=False),
        sa.Column("finished_at", sa.Double, nullable=False),
    )
    op.create_index(
        "standings_by_rank",
        "standings",
        ["challenge_id", "turns", "duration_seconds", "finished_at", "game"],
    )
