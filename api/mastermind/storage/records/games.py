"""Games and their guesses, to and from rows.

Statements are built once, at import, since building one costs as much as running it.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any

from sqlalchemy import Column, Connection, bindparam, delete, insert, select, update

from mastermind.domain.game import GameState, Round, Status
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import GameNotFound
from mastermind.domain.scoring import Turn
from mastermind.storage.activity import note_ended, note_started
from mastermind.storage.records import league_days, matches, results, statistics
from mastermind.storage.records.referrers import referrers
from mastermind.storage.records.secrets import secret_from, secret_values
from mastermind.storage.records.statement import Among, Fields, Query, Write
from mastermind.storage.records.tables import games, guesses

GAMES_PER_PART = 400  # the most that one transaction removes
REMOVAL_BATCH_TURNS = 5000  # a transaction stops taking games once they hold this many guesses

TURN = [guesses.c[name] for name in Turn._fields]

FIND = Query(select(games).where(games.c.id == bindparam("id")))
TURNS = Query(
    select(*TURN)
    .join_from(games, guesses)
    .where(games.c.id == bindparam("id"), guesses.c.turn > bindparam("after"))
    .where(guesses.c.turn <= bindparam("last"))
    .order_by(guesses.c.turn)
)
HISTORIES = Query(
    select(guesses.c.game, *TURN)
    .where(Among(guesses.c.game, "numbers"))
    .order_by(guesses.c.game, guesses.c.turn)
)
ADD_GAME = Write(insert(games).inline())
SAVE_PROGRESS = Write(update(games).where(games.c.number == bindparam("game")))
SAVE_ACCOUNT = Write(update(games).where(games.c.id == bindparam("game")))
REMOVE = delete(games).where(games.c.number.in_(bindparam("numbers", expanding=True)))
PROBE = Query(select(games.c.number).limit(1))


def progress_values(game: GameState) -> dict[str, Any]:
    return {
        "changed_at": game.changed_at,
        "first_guess_at": game.first_guess_at,
        "turns": game.turns,
    }


def account_values(game: GameState) -> dict[str, Any]:
    return {"account": game.account, "own_day": game.own_day and game.own_day.toordinal()}


def round_values(round: Round | None) -> dict[str, Any]:
    if round is None:
        return {"match_id": None, "round": None, "seat": None}
    return {"match_id": round.match_id, "round": round.number, "seat": round.seat}


def turn_from(row: Fields) -> Turn:
    return Turn(row["turn"], row["guess"], row["correct_letters"], row["letters_in_correct_place"])


def game_from(row: Fields, match_is_over: bool = False) -> GameState:
    match_id = row["match_id"]
    return GameState(
        id=row["id"],
        secret=secret_from(row),
        created_at=row["created_at"],
        changed_at=row["changed_at"],
        first_guess_at=row["first_guess_at"],
        status=Status(row["status"]),
        turns=row["turns"],
        challenge_id=row["challenge_id"],
        player=row["player"],
        round=match_id and Round(match_id, row["seat"], row["round"], match_is_over),
        account=row["account"],
        league_id=row["league_id"],
        own_day=row["own_day"] and date.fromordinal(row["own_day"]),
    )


def add(
    connection: Connection, new_games: list[GameState], retry_keys: Mapping[str, str] | None = None
) -> None:
    """Store new games. `retry_keys` has the hashes of their idempotency keys, by game id."""
    rows = [
        {
            "id": game.id,
            "created_at": game.created_at,
            "status": game.status.value,
            "challenge_id": game.challenge_id,
            "league_id": game.league_id,
            "player": game.player,
            "retry_key": retry_keys.get(game.id) if retry_keys else None,
            **round_values(game.round),
            **account_values(game),
            **secret_values(game.secret),
            **progress_values(game),
        }
        for game in new_games
    ]
    ADD_GAME.run(connection, rows)
    note_started(connection, len(rows))


def save_progress(connection: Connection, changed: Mapping[int, GameState]) -> None:
    """Store the status, turn count and times of each game in `changed`, keyed by row number."""
    going, ended = [], []
    for number, game in changed.items():
        row = {"game": number, **progress_values(game)}
        if game.is_over:
            ended.append(row | {"status": game.status.value})
        else:
            going.append(row)
    # A game in progress is saved without `status`, because SQLite rewrites the indexes of every
    # column that an UPDATE names.
    SAVE_PROGRESS.run(connection, going)
    if ended:
        SAVE_PROGRESS.run(connection, ended)
        over = [game for game in changed.values() if game.is_over]
        statistics.count_ended(connection, over)
        league_days.count_ended(connection, over)
        note_ended(connection, (game.status for game in over))


def adopt(connection: Connection, adopted: Sequence[GameState]) -> None:
    """Store the player of games that had none. Those that have ended count in the statistics."""
    SAVE_ACCOUNT.run(connection, [{"game": game.id, **account_values(game)} for game in adopted])
    statistics.count_ended(connection, [game for game in adopted if game.is_over])


def load(connection: Connection, id: str, now: float) -> GameState:
    """Raises DeadlinePassed for a round of a match that should have ended by `now`."""
    row = FIND.first(connection, id=id) if could_be_id(id) else None
    if row is None:
        raise GameNotFound
    if (match_id := row["match_id"]) is None:
        return game_from(row)
    progress = matches.load_progress(connection, [match_id])[match_id]
    if progress.is_deleted:
        raise GameNotFound
    progress.check_deadline(now)
    return game_from(row, progress.is_over)


def load_turns(
    connection: Connection, game: GameState, after: int = 0, most: int | None = None
) -> list[Turn]:
    """Load turns up to the last that `game` knows of, even if more have been played since."""
    last = game.turns if most is None else min(game.turns, after + most)
    if last <= after:
        return []
    return [turn_from(row) for row in TURNS.all(connection, id=game.id, after=after, last=last)]


def load_histories(connection: Connection, numbers: list[int]) -> dict[int, list[Turn]]:
    """Load the turns of several games, keyed by each game's row number."""
    histories: dict[int, list[Turn]] = {number: [] for number in numbers}
    if numbers:
        for row in HISTORIES.all(connection, numbers=numbers):
            histories[row["game"]].append(turn_from(row))
    return histories


def remove(connection: Connection, numbers: list[int]) -> None:
    """Remove games that the caller has locked, by their row numbers."""
    if numbers:
        results.count_departures(connection, numbers)
        connection.execute(REMOVE, {"numbers": numbers})


def remove_part(connection: Connection, column: Column[Any], referred: object) -> bool:
    """Remove some of the games with this value in `column`. Return True when none is left."""
    locked = lock_query(column).all(connection, referred=referred, most=GAMES_PER_PART)
    remove_first(connection, ((row["number"], row["turns"]) for row in locked))
    return not referrers(column).exist(connection, referred)


@cache
def lock_query(column: Column[Any]) -> Query:
    found = select(games.c.number, games.c.turns).where(column == bindparam("referred"))
    # A game that is locked is being played, or removed by someone else.
    return Query(found.limit(bindparam("most")).with_for_update(skip_locked=True))


def remove_first(connection: Connection, locked: Iterable[tuple[int, int]]) -> list[int]:
    """Remove as many of these games as fit in a short transaction, and return their row numbers.

    The caller has locked them. Each is a row number with the game's number of turns.
    """
    numbers, rows = [], 0
    for number, turns in locked:
        if rows < REMOVAL_BATCH_TURNS:
            numbers.append(number)
            rows += turns
    remove(connection, numbers)
    return numbers


def probe(connection: Connection) -> None:
    PROBE.all(connection)
