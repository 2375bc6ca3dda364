"""Changing games under their locks."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mastermind.domain.game import Game
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import GameNotFound
from mastermind.domain.scoring import Turn
from mastermind.storage import results
from mastermind.storage.database import Held
from mastermind.storage.games import TURN, game_from, progress_values
from mastermind.storage.tables import games, guesses

LOCK = (
    select(games)
    .where(games.c.id.in_(bindparam("ids", expanding=True)))
    .with_for_update(skip_locked=True)  # a batch waits for no one game, and cannot deadlock
)
EXISTING = select(games.c.id).where(games.c.id.in_(bindparam("ids", expanding=True)))
KEYED_TURNS = select(guesses.c.retry_key, *TURN).where(
    guesses.c.retry_key.in_(bindparam("keys", expanding=True))
)
ADD_GUESS = insert(guesses)
UPDATE_GAME = update(games).where(games.c.number == bindparam("game"))


class Ledger:
    """Some games, locked for one transaction. A move sees those recorded before it.

    However many moves there are, they share the same few statements, and none reads a history.
    """

    def __init__(self, connection: Connection, wanted: Sequence[tuple[str, str | None]]) -> None:
        """`wanted` holds game ids, each with the idempotency key to look for, or None."""
        self._connection = connection
        ids = [id for id, _ in wanted if could_be_id(id)]
        rows = connection.execute(LOCK, {"ids": ids}).all()
        self._numbers = {row[1]: row[0] for row in rows}
        self._games = {row[1]: game_from(row) for row in rows}
        missed = [id for id in ids if id not in self._games]
        self._held = set(connection.scalars(EXISTING, {"ids": missed}) if missed else ())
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
            raise Held if id in self._held else GameNotFound
        return self._changed.get(id) or self._games[id]

    def turn_with_key(self, id: str, key: str | None) -> Turn | None:
        return self._keyed_turns.get(self._retry_key(id, key)) if key else None

    def record(self, game: Game, turn: Turn | None = None, key: str | None = None) -> None:
        self._changed[game.id] = game
        if turn:
            retry_key = key and self._retry_key(game.id, key)
            if retry_key:
                self._keyed_turns[retry_key] = turn
            where = {"game": self._numbers[game.id], "retry_key": retry_key}
            self._new_guesses.append(turn._asdict() | where)

    def remove(self, id: str) -> None:
        self._connection.execute(delete(games).filter_by(id=self.game(id).id))

    def save(self) -> None:
        if self._new_guesses:
            self._connection.execute(ADD_GUESS, self._new_guesses)
        if self._changed:
            rows = [
                {"game": self._numbers[id]} | progress_values(game)
                for id, game in self._changed.items()
            ]
            self._connection.execute(UPDATE_GAME, rows)
        changes = [
            (self._numbers[id], self._games[id], game)
            for id, game in self._changed.items()
            if game.challenge_id
        ]
        results.count(self._connection, changes)
