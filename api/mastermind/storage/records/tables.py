"""The tables as the queries see them. Migrations make the schema; a test checks that they agree.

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
    false,
    text,
)

metadata = MetaData()
RowNumber = BigInteger().with_variant(Integer, "sqlite")


def rule_columns() -> list[Column[Any]]:
    return [
        Column("number_of_letters", Integer, nullable=False),
        Column("pattern_length", Integer, nullable=False),
        Column("letters", Text),  # null stands for the start of the alphabet
        Column("allow_repeats", Boolean, nullable=False),
        Column("allow_repeats_in_guesses", Boolean),  # null stands for the value of allow_repeats
        Column("max_guesses", Integer),
        Column("hard_mode", Boolean, nullable=False, server_default=false()),
    ]


def secret_columns() -> list[Column[Any]]:
    return [
        *rule_columns(),
        Column("custom_pattern", Boolean, nullable=False),
        Column("pattern", Text, nullable=False),
        Column("salt", Text, nullable=False),
    ]


def sparse_index(name: str, *columns: str, unique: bool = False) -> Index:
    """An index without the rows whose first column is null, so that those cost nothing."""
    given = text(f"{columns[0]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=given, postgresql_where=given)


def account_column(name: str = "account", **options: Any) -> Column[int]:
    return Column(name, RowNumber, ForeignKey("accounts.number"), **options)


# Players. Days are ordinals, as from `date.toordinal`.
accounts = Table(
    "accounts",
    metadata,
    Column("number", RowNumber, primary_key=True),
    Column("name", Text),
    Column("time_zone", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    # These two are set only until all of the account's rows have been moved or removed.
    Column("merged_into", BigInteger),
    Column("is_erased", Boolean, nullable=False),
    Column("version", BigInteger, nullable=False),  # rises whenever its played games change
    Column("needs_recount", Boolean, nullable=False),  # if so, its streaks and tallies are stale
    Column("wins_in_a_row", BigInteger, nullable=False),
    Column("most_wins_in_a_row", BigInteger, nullable=False),
    Column("last_ended_at", Double, nullable=False),
    Column("last_unsolved_at", Double, nullable=False),
    Column("last_solved_day", Integer, nullable=False),
    Column("days_in_a_row", Integer, nullable=False),
    Column("most_days_in_a_row", Integer, nullable=False),
    sparse_index("accounts_being_merged", "merged_into"),
    sqlite_autoincrement=True,  # so that a new player never gets the number of an erased one
)

account_keys = Table(
    "account_keys",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("account", RowNumber, ForeignKey(accounts.c.number, ondelete="CASCADE"), nullable=False),
    Index("keys_by_account", "account"),
    sqlite_with_rowid=False,
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    *secret_columns(),
    Column("created_at", Double, nullable=False),
    Column("day", Date),
    Column("owner_key_hash", Text),
    account_column("owner_account"),
    Index("challenges_by_day", "day", unique=True),
    sparse_index("challenges_by_owner", "owner_account"),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    *rule_columns(),
    Column("rounds", Integer, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("same_patterns", Boolean, nullable=False),
    Column("show_replies", Boolean, nullable=False),
    Column("time_limit_seconds", Integer, nullable=False),
    Column("idle_limit_seconds", Integer),
    Column("duel", Boolean, nullable=False, server_default=false()),
    Column("wait_for_owner", Boolean, nullable=False, server_default=false()),
    Column("has_roster", Boolean, nullable=False),
    Column("owner_key_hash", Text, nullable=False),
    Column("private_seed", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("started_at", Double),
    Column("ends_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("end_reason", Text),
    Column("entrants_seated", Integer, nullable=False, server_default="0"),
    Column("entrants_done", Integer, nullable=False),
    Column("someone_finished", Boolean, nullable=False, server_default=false()),
    Column("version", Integer, nullable=False),
    Column("is_deleted", Boolean, nullable=False),  # its games are being removed, part by part
    # Not a foreign key, since `copy` may insert a match before its rematch.
    Column("rematch_id", Text),
    account_column("owner_account"),
    Column("owner_only_watches", Boolean, nullable=False, server_default=false()),
    sparse_index("matches_by_rematch", "rematch_id", unique=True),
    sparse_index("matches_by_owner", "owner_account"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("match_id", Text, ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("key_hash", Text, nullable=False),
    Column("pattern", Text),  # in a duel, the one that they set for their rival
    Column("withdrawn_by", Text),
    Column("is_removed", Boolean, nullable=False, server_default=false()),
    Column("rounds_taken", Integer, nullable=False),
    Column("rounds_ended", Integer, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("solved_turns", Integer, nullable=False),
    Column("solved_microseconds", BigInteger, nullable=False),
    account_column(),
    sparse_index("entrants_by_account", "account", "match_id"),
    sqlite_with_rowid=False,
)

# The score of the series before this match, which is copied forward at each rematch.
earlier_wins = Table(
    "earlier_wins",
    metadata,
    Column("match_id", Text, ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    Column("line", Integer, primary_key=True),
    Column("player", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("wins", Integer, nullable=False),
    account_column(),
    sparse_index("earlier_wins_by_account", "account", "match_id"),
    sqlite_with_rowid=False,
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    *rule_columns(),
    Column("name", Text),
    Column("time_zone", Text, nullable=False),
    Column("owner_key_hash", Text, nullable=False),
    account_column("owner_account"),
    Column("private_seed", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),  # a guess updates its game, but not this
    Column("is_deleted", Boolean, nullable=False, server_default=false()),
    sparse_index("leagues_by_owner", "owner_account"),
)

members = Table(
    "members",
    metadata,
    Column("number", RowNumber, primary_key=True),
    Column("league_id", Text, ForeignKey(leagues.c.id, ondelete="CASCADE"), nullable=False),
    account_column(),
    Column("player", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("state", Text, nullable=False),
    Index("members_by_name", "league_id", "name_key"),
    sparse_index("members_by_account", "account", "league_id", unique=True),
)

# The columns are those of `MemberDay`. These rows stay when their games are deleted.
league_days = Table(
    "league_days",
    metadata,
    Column("member", RowNumber, ForeignKey(members.c.number, ondelete="CASCADE"), primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("ended_at", Double),
    Column("points", Integer, nullable=False),
    Column("earlier_points", Integer, nullable=False),
    Column("earlier_played", Integer, nullable=False),
    Column("earlier_solved", Integer, nullable=False),
    Column("earlier_streak", Integer, nullable=False),
    sqlite_with_rowid=False,
)

IS_PLAYERS_ROUND = text("account IS NOT NULL AND match_id IS NOT NULL AND status = 'in_progress'")

games = Table(
    "games",
    metadata,
    # Rows are stored in order of creation, not by random id, so active games share disk pages.
    Column("number", RowNumber, primary_key=True),
    Column("id", Text, nullable=False),
    *secret_columns(),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("first_guess_at", Double),
    Column("status", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("challenge_id", Text, ForeignKey(challenges.c.id, ondelete="CASCADE")),
    Column("player", Text),
    Column("match_id", Text, ForeignKey(matches.c.id, ondelete="CASCADE")),
    Column("round", Integer),
    Column("seat", Integer),
    account_column(),
    Column("own_day", Integer),
    Column("retry_key", Text),  # the hash of the idempotency key with which a player started it
    Column("league_id", Text, ForeignKey(leagues.c.id, ondelete="CASCADE")),
    Index("games_by_id", "id", unique=True),
    sparse_index("games_by_account", "account", "status", "number"),
    sparse_index("games_by_key", "retry_key", "account"),
    Index(
        "rounds_in_progress",
        "account",
        "status",
        "match_id",
        sqlite_where=IS_PLAYERS_ROUND,
        postgresql_where=IS_PLAYERS_ROUND,
    ),
    sparse_index("games_by_challenge", "challenge_id"),
    sparse_index("games_by_league", "league_id"),
    sparse_index("games_by_match", "match_id", "round", "seat", unique=True),
)

guesses = Table(
    "guesses",
    metadata,
    Column("game", RowNumber, ForeignKey(games.c.number, ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("guess", Text, nullable=False),
    Column("correct_letters", Integer, nullable=False),
    Column("letters_in_correct_place", Integer, nullable=False),
    # "<game>:<key>". These are in one column, so that one IN finds the keys of a whole batch.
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

# A challenge's two lists have tables of their own, so that a guess never updates their indexes.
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

unsolved = Table(
    "unsolved",
    metadata,
    Column("game", RowNumber, ForeignKey(games.c.number, ondelete="CASCADE"), primary_key=True),
    Column("challenge_id", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("finished_at", Double, nullable=False),
    Index("unsolved_in_order", "challenge_id", "finished_at", "game"),
)

# A player's games in challenges. These rows stay when their games are deleted.
attempts = Table(
    "attempts",
    metadata,
    Column("game_id", Text, primary_key=True),
    account_column(nullable=False),
    Column("challenge_id", Text, ForeignKey(challenges.c.id, ondelete="CASCADE"), nullable=False),
    Column("name_key", Text),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Index("attempts_by_account", "account", "challenge_id"),
    Index("attempts_by_name", "challenge_id", "name_key"),
)

# The columns are those of `PlayedGame`. A player's statistics can be counted again from these rows.
played_games = Table(
    "played_games",
    metadata,
    Column("number", RowNumber, primary_key=True),
    account_column(nullable=False),
    Column("short_id", Text, nullable=False),
    Column("board", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("day", Integer),
    Column("contest", Text),
    Column("has_guess", Boolean, nullable=False),
    Column("is_imported", Boolean, nullable=False),
    Index("played_by_account", "account", "short_id"),
    sparse_index("played_by_contest", "contest", "account"),
)

board_tallies = Table(
    "board_tallies",
    metadata,
    account_column(primary_key=True),
    Column("board", Text, primary_key=True),
    Column("turns", Integer, primary_key=True),
    Column("games", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
