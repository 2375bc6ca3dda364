"""Games and their guesses, to and from rows. Statements are built once: that is half their cost."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select

from mastermind.domain.board import Board
from mastermind.domain.game import Game, Puzzle, Status
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import GameNotFound
from mastermind.domain.scoring import Turn
from mastermind.storage.tables import games, guesses

CHUNK = 100  # games or challenges that one transaction removes
CHUNK_TURNS = 5000  # it takes no further game once it has this many guesses

TURN = [guesses.c[name] for name in Turn._fields]

FIND = select(games).where(games.c.id == bindparam("id"))
HISTORY = (
    select(*TURN)
    .where(guesses.c.game == bindparam("game"), guesses.c.turn > bindparam("after"))
    .order_by(guesses.c.turn)
)
ADD_GAME = insert(games)

board_of = cache(Board)  # there are 1,620


def puzzle_values(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "number_of_letters": puzzle.board.number_of_letters,
        "pattern_length": puzzle.board.pattern_length,
        "allow_repeats": puzzle.board.allow_repeats,
        "max_guesses": puzzle.max_guesses,
        "custom_pattern": puzzle.custom_pattern,
        "pattern": puzzle.pattern,
        "salt": puzzle.salt,
    }


def progress_values(game: Game) -> dict[str, Any]:
    return {
        "changed_at": game.changed_at,
        "first_guess_at": game.first_guess_at,
        "status": game.status.value,
        "turns": game.turns,
    }


def puzzle_from(columns: Sequence[Any]) -> Puzzle:
    return Puzzle(board_of(*columns[:3]), *columns[3:])


def game_from(row: Sequence[Any]) -> Game:
    # By position: reading a row by name costs several times as much.
    _, id, *puzzle, created, changed, first_guess, status, turns, challenge_id, player = row
    progress = created, changed, first_guess, Status(status), turns
    return Game(id, puzzle_from(puzzle), *progress, challenge_id, player)


def add(connection: Connection, new_games: list[Game]) -> list[Game]:
    rows = [
        {"id": game.id, "created_at": game.created_at}
        | {"challenge_id": game.challenge_id, "player": game.player}
        | puzzle_values(game.puzzle)
        | progress_values(game)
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


def remove_some(connection: Connection, which: ColumnElement[bool]) -> list[int]:
    """Remove as many of these games as keeps the transaction short, and return their numbers."""
    found = select(games.c.number, games.c.turns).where(which).order_by(games.c.number).limit(CHUNK)
    numbers, rows = [], 0
    # A game that is locked is being played, or removed by someone else.
    for number, turns in connection.execute(found.with_for_update(skip_locked=True)).all():
        if rows < CHUNK_TURNS:
            numbers.append(number)
            rows += turns
    connection.execute(delete(games).where(games.c.number.in_(numbers)))
    return numbers


def probe(connection: Connection) -> None:
    connection.execute(select(games.c.number).limit(1)).all()
