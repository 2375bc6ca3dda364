"""Games and their guesses, to and from rows. Statements are built once: that is half their cost."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from mastermind.domain.board import Board
from mastermind.domain.game import Game, Puzzle, Status
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import GameNotFound
from mastermind.domain.scoring import Turn
from mastermind.storage.tables import games, guesses

TURN = [guesses.c[name] for name in Turn._fields]

FIND = select(games).where(games.c.id == bindparam("id"))
LOCK = (
    select(games)
    .where(games.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(games.c.number)  # the same order in every worker, so none deadlocks
    .with_for_update()
)
HISTORY = (
    select(*TURN)
    .where(guesses.c.game == bindparam("game"), guesses.c.turn > bindparam("after"))
    .order_by(guesses.c.turn)
)
KEYED_TURNS = select(guesses.c.retry_key, *TURN).where(
    guesses.c.retry_key.in_(bindparam("keys", expanding=True))
)
ADD_GAME = insert(games)
ADD_GUESS = insert(guesses)
UPDATE_GAME = update(games).where(games.c.number == bindparam("game"))

board_of = cache(Board)  # there are 1,620


def puzzle_columns(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "number_of_letters": puzzle.board.number_of_letters,
        "pattern_length": puzzle.board.pattern_length,
        "allow_repeats": puzzle.board.allow_repeats,
        "max_guesses": puzzle.max_guesses,
        "custom_pattern": puzzle.custom_pattern,
        "pattern": puzzle.pattern,
        "salt": puzzle.salt,
    }


def progress_columns(game: Game) -> dict[str, Any]:
    return {
        "changed_at": game.changed_at,
        "first_guess_at": game.first_guess_at,
        "status": game.status.value,
        "turns": game.turns,
    }


def puzzle_from(columns: Sequence[Any]) -> Puzzle:
    return Puzzle(board_of(*columns[:3]), *columns[3:])


def game_from(row: Row[*tuple[Any, ...]]) -> Game:
    # By position: reading a row by name costs ten times as much.
    _, id, *puzzle, created_at, changed_at, first_guess_at, status, turns = row
    return Game(
        id, puzzle_from(puzzle), created_at, changed_at, first_guess_at, Status(status), turns
    )


def add(connection: Connection, new_games: list[Game]) -> list[Game]:
    rows = [
        {"id": game.id, "created_at": game.created_at}
        | puzzle_columns(game.puzzle)
        | progress_columns(game)
        for game in new_games
    ]
    connection.execute(ADD_GAME, rows)
    return new_games


def load(connection: Connection, id: str, after: int = 0) -> tuple[Game, list[Turn]]:
    row = connection.execute(FIND, {"id": id}).first() if could_be_id(id) else None
    if row is None:
        raise GameNotFound
    game = game_from(row)
    if game.turns <= after:
        return game, []
    history = connection.execute(HISTORY, {"game": row[0], "after": after}).all()
    return game, [Turn(*turn) for turn in history]


def remove(connection: Connection, id: str) -> None:
    if not could_be_id(id) or not connection.execute(delete(games).filter_by(id=id)).rowcount:
        raise GameNotFound


def probe(connection: Connection) -> None:
    connection.execute(select(games.c.number).limit(1)).all()


class Ledger:
    """Some games, locked for one transaction. A move sees those recorded before it.

    However many moves there are, it costs four statements, and none reads a history.
    """

    def __init__(self, connection: Connection, wanted: Sequence[tuple[str, str | None]]) -> None:
        """`wanted` holds game ids, each with the idempotency key to look for, or None."""
        self._connection = connection
        ids = [id for id, _ in wanted if could_be_id(id)]
        rows = connection.execute(LOCK, {"ids": ids}).all()
        self._numbers = {row[1]: row[0] for row in rows}
        self._games = {row[1]: game_from(row) for row in rows}
        self._changed: dict[str, Game] = {}
        self._new_guesses: list[dict[str, Any]] = []
        self._keyed_turns = self._find_keyed_turns(wanted)

    def _find_keyed_turns(self, wanted: Iterable[tuple[str, str | None]]) -> dict[str, Turn]:
        # A statement of its own: on PostgreSQL, only one that starts after the locks are held
        # sees what their last holder stored.
        keys = [self._retry_key(id, key) for id, key in wanted if key and id in self._games]
        rows = self._connection.execute(KEYED_TURNS, {"keys": keys}).all() if keys else []
        return {key: Turn(*turn) for key, *turn in rows}

    def _retry_key(self, id: str, key: str) -> str:
        return f"{self._numbers[id]}:{key}"

    def game(self, id: str) -> Game:
        if id not in self._games:
            raise GameNotFound
        return self._changed.get(id) or self._games[id]

    def turn_with_key(self, id: str, key: str | None) -> Turn | None:
        return self._keyed_turns.get(self._retry_key(id, key)) if key else None

    def record(self, game: Game, turn: Turn | None = None, key: str | None = None) -> None:
        self._changed[game.id] = game
        if turn:
            row = turn._asdict() | {"game": self._numbers[game.id], "retry_key": None}
            if key:
                row["retry_key"] = self._retry_key(game.id, key)
                self._keyed_turns[row["retry_key"]] = turn
            self._new_guesses.append(row)

    def save(self) -> None:
        if self._new_guesses:
            self._connection.execute(ADD_GUESS, self._new_guesses)
        if self._changed:
            rows = [
                {"game": self._numbers[id]} | progress_columns(game)
                for id, game in self._changed.items()
            ]
            self._connection.execute(UPDATE_GAME, rows)
