"""A game's own letters, and hard mode."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # Neither column makes the database rewrite its rows, so this is quick at any size.
    for table in ("games", "challenges"):
        op.add_column(table, sa.Column("letters", sa.Text))
        op.add_column(
            table, sa.Column("hard_mode", sa.Boolean, nullable=False, server_default=sa.false())
        )
