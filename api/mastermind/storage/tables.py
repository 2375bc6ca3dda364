"""The tables as the queries see them. Migrations make the schema; a test holds the two together.

Times are seconds since the Unix epoch.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()
RowNumber = BigInteger().with_variant(Integer, "sqlite")

games = Table(
    "games",
    metadata,
    # Rows lie in order of creation, not of their random ids, so games in play share pages.
    Column("number", RowNumber, primary_key=True),
    Column("id", Text, nullable=False),
    Column("number_of_letters", Integer, nullable=False),
    Column("pattern_length", Integer, nullable=False),
    Column("allow_repeats", Boolean, nullable=False),
    Column("max_guesses", Integer),
    Column("custom_pattern", Boolean, nullable=False),
    Column("pattern", Text, nullable=False),
    Column("salt", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("first_guess_at", Double),
    Column("status", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Index("games_by_id", "id", unique=True),
)

guesses = Table(
    "guesses",
    metadata,
    Column("game", RowNumber, ForeignKey(games.c.number, ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("guess", Text, nullable=False),
    Column("correct_letters", Integer, nullable=False),
    Column("letters_in_correct_place", Integer, nullable=False),
    # "<game>:<key>". As one column, a whole batch's keys are found with one plain IN.
    Column("retry_key", Text),
    Index(
        "guesses_by_key",
        "retry_key",
        unique=True,
        sqlite_where=text("retry_key IS NOT NULL"),
        postgresql_where=text("retry_key IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)
