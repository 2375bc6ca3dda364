"""The tables as the queries see them. Migrations make the schema; a test holds the two together.

Times are seconds since the Unix epoch.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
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


def puzzle_columns() -> list[Column[Any]]:
    return [
        Column("number_of_letters", Integer, nullable=False),
        Column("pattern_length", Integer, nullable=False),
        Column("allow_repeats", Boolean, nullable=False),
        Column("max_guesses", Integer),
        Column("custom_pattern", Boolean, nullable=False),
        Column("pattern", Text, nullable=False),
        Column("salt", Text, nullable=False),
    ]


def sparse_index(name: str, column: str, unique: bool = False) -> Index:
    """Rows without a value stay out of it, and pay nothing for it."""
    given = text(f"{column} IS NOT NULL")
    return Index(name, column, unique=unique, sqlite_where=given, postgresql_where=given)


challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    *puzzle_columns(),
    Column("created_at", Double, nullable=False),
    Column("day", Date),
    Column("owner_key_hash", Text),
    Index("challenges_by_day", "day", unique=True),
)

games = Table(
    "games",
    metadata,
    # Rows lie in order of creation, not of their random ids, so games in play share pages.
    Column("number", RowNumber, primary_key=True),
    Column("id", Text, nullable=False),
    *puzzle_columns(),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("first_guess_at", Double),
    Column("status", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("challenge_id", Text, ForeignKey(challenges.c.id, ondelete="CASCADE")),
    Column("player", Text),
    Index("games_by_id", "id", unique=True),
    sparse_index("games_by_challenge", "challenge_id"),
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
    sparse_index("guesses_by_key", "retry_key", unique=True),
    sqlite_with_rowid=False,
)

# Counted as games are played, so results cost the same at any size and outlive their games.
tallies = Table(
    "tallies",
    metadata,
    Column("challenge_id", Text, ForeignKey(challenges.c.id, ondelete="CASCADE"), primary_key=True),
    Column("what", Text, primary_key=True),
    Column("turns", Integer, primary_key=True),
    Column("games", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Apart from games, so that a guess never has to update the scoreboard's index.
standings = Table(
    "standings",
    metadata,
    Column("game", RowNumber, ForeignKey(games.c.number, ondelete="CASCADE"), primary_key=True),
    Column("challenge_id", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("duration_seconds", Double, nullable=False),
    Column("finished_at", Double, nullable=False),
    Index("standings_by_rank", "challenge_id", "turns", "duration_seconds", "finished_at", "game"),
)
