"""Changing games under their locks."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, insert, select

from mastermind.domain.game import GameState
from mastermind.domain.ids import could_be_id
from mastermind.domain.match_progress import Progress
from mastermind.domain.refusals import GameNotFound
from mastermind.domain.scoring import Turn
from mastermind.storage.connections.errors import GameLocked
from mastermind.storage.records import attempts, entrants, matches, results
from mastermind.storage.records.games import (
    TURN,
    game_from,
    load_histories,
    remove,
    save_progress,
    turn_from,
)
from mastermind.storage.records.statement import Among, Query, Write
from mastermind.storage.records.tables import games, guesses

LOCK = Query(
    select(games)
    .where(Among(games.c.id, "ids"))
    .with_for_update(skip_locked=True)  # so a batch never waits for one game, and cannot deadlock
)
EXISTING = Query(select(games.c.id).where(Among(games.c.id, "ids")))
KEYED_TURNS = Query(select(guesses.c.retry_key, *TURN).where(Among(guesses.c.retry_key, "keys")))
ADD_GUESS = Write(insert(guesses))


class LockedGames:
    """Some games, locked for one transaction. Each move sees the moves recorded before it.

    However many moves there are, they share the same few statements. A game's history is read
    only if its rules need it.
    """

    def __init__(self, connection: Connection, wanted: Sequence[tuple[str, str | None]]) -> None:
        """`wanted` holds game ids, each with the idempotency key to look for, or None."""
        self._connection = connection
        ids = [id for id, _ in wanted if could_be_id(id)]
        rows = LOCK.all(connection, ids=ids)
        # Matches are locked after their games here, and before them everywhere else. That cannot
        # deadlock, because this code never waits for a lock. If a match is locked by someone else,
        # its game is treated as locked too.
        match_ids = {row["match_id"] for row in rows} - {None}
        self._matches = matches.load_progress(connection, match_ids, lock=True)
        self._numbers: dict[str, int] = {row["id"]: row["number"] for row in rows}
        self._games: dict[str, GameState] = {}
        for row in rows:
            if row["match_id"] is None:
                self._games[row["id"]] = game_from(row)
            elif progress := self._matches.get(row["match_id"]):
                self._games[row["id"]] = game_from(row, progress.is_over)
        missed = [id for id in ids if id not in self._games]
        existing = EXISTING.all(connection, ids=missed) if missed else ()
        self._locked_by_others = {row["id"] for row in existing}
        self._changed: dict[str, GameState] = {}
        self._changed_matches: dict[str, Progress] = {}
        self._new_guesses: list[dict[str, Any]] = []
        # These are separate statements because, on PostgreSQL, only a statement that starts after
        # we hold the locks sees what their previous holder stored.
        self._keyed_turns = self._load_keyed_turns(wanted)
        self._histories = load_histories(
            connection,
            [
                self._numbers[id]
                for id, game in self._games.items()
                if game.secret.rules.needs_history
            ],
        )

    def _load_keyed_turns(self, wanted: Iterable[tuple[str, str | None]]) -> dict[str, Turn]:
        keys = [self._retry_key(id, key) for id, key in wanted if key and id in self._games]
        rows = KEYED_TURNS.all(self._connection, keys=keys) if keys else ()
        return {row["retry_key"]: turn_from(row) for row in rows}

    def _retry_key(self, id: str, key: str) -> str:
        return f"{self._numbers[id]}:{key}"

    def game(self, id: str, now: float) -> GameState:
        """Raises DeadlinePassed for a round of a match that should have ended by `now`."""
        if id not in self._games:
            raise GameLocked if id in self._locked_by_others else GameNotFound
        game = self._changed.get(id) or self._games[id]
        if game.round:
            progress = self._matches[game.round.match_id]
            if progress.is_deleted:
                raise GameNotFound
            progress.check_deadline(now)
        return game

    def earlier_turns(self, id: str) -> Sequence[Turn]:
        """Return the game's turns so far if its rules need them, and otherwise nothing."""
        return self._histories.get(self._numbers[id], ())

    def turn_with_key(self, id: str, key: str | None) -> Turn | None:
        return self._keyed_turns.get(self._retry_key(id, key)) if key else None

    def record(self, game: GameState, turn: Turn | None = None, key: str | None = None) -> None:
        """Note a move: a guess, with its turn, or a resignation."""
        self._changed[game.id] = game
        if game.round:
            match_id = game.round.match_id
            progress = self._matches[match_id].after_move(game)
            self._matches[match_id] = self._changed_matches[match_id] = progress
        if turn is None:
            return
        number, retry_key = self._numbers[game.id], key and self._retry_key(game.id, key)
        if retry_key:
            self._keyed_turns[retry_key] = turn
        if number in self._histories:
            self._histories[number].append(turn)
        self._new_guesses.append(turn._asdict() | {"game": number, "retry_key": retry_key})

    def remove(self, game: GameState) -> None:
        remove(self._connection, [self._numbers[game.id]])

    def save(self) -> None:
        connection = self._connection
        changed = {self._numbers[id]: game for id, game in self._changed.items()}
        ADD_GUESS.run(connection, self._new_guesses)
        save_progress(connection, changed)
        if self._changed_matches:
            matches.save_progress(connection, self._changed_matches.values())
            entrants.count_ended(connection, [game for game in changed.values() if game.is_over])
        in_challenges = [
            (number, self._games[game.id], game)
            for number, game in changed.items()
            if game.challenge_id
        ]
        if in_challenges:
            results.count(connection, in_challenges)
            attempts.mark_ended(connection, [game for *_, game in in_challenges if game.is_over])
