"""Guesses that may repeat a letter, where the pattern may not."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    # Null stands for the value of allow_repeats, so no row has to be rewritten.
    for table in ("games", "challenges", "matches"):
        op.add_column(table, sa.Column("allow_repeats_in_guesses", sa.Boolean))
