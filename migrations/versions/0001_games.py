"""Games and their guesses."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    row_number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "games",
        sa.Column("number", row_number, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("number_of_letters", sa.Integer, nullable=False),
        sa.Column("pattern_length", sa.Integer, nullable=False),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("max_guesses", sa.Integer),
        sa.Column("custom_pattern", sa.Boolean, nullable=False),
        sa.Column("pattern", sa.Text, nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("first_guess_at", sa.Double),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
    )
    op.create_index("games_by_id", "games", ["id"], unique=True)
    op.create_table(
        "guesses",
        sa.Column(
            "game", row_number, sa.ForeignKey("games.number", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("guess", sa.Text, nullable=False),
        sa.Column("correct_letters", sa.Integer, nullable=False),
        sa.Column("letters_in_correct_place", sa.Integer, nullable=False),
        sa.Column("retry_key", sa.Text),
        sqlite_with_rowid=False,
    )
    keyed = sa.text("retry_key IS NOT NULL")
    op.create_index(
        "guesses_by_key",
        "guesses",
        ["retry_key"],
        unique=True,
        sqlite_where=keyed,
        postgresql_where=keyed,
    )
