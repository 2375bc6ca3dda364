"""A game from its first guess to its end. Values never change: a move returns a new game.

Times are seconds since the Unix epoch.
"""

import secrets
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple, Self

from mastermind.domain.board import Board
from mastermind.domain.ids import new_id
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import GameInProgress, GameOver, HistoryFull, KeyReused, quote
from mastermind.domain.scoring import Turn, compare

MAX_GUESSES = Bounds("maximum number of guesses", 1, 10_000)
KEY_HEADER = "Idempotency-Key"


class Status(StrEnum):
    IN_PROGRESS = "in_progress"
    SOLVED = "solved"
    LOST = "lost"
    RESIGNED = "resigned"


class Puzzle(NamedTuple):
    """A secret pattern and the terms on which it is played."""

    board: Board
    max_guesses: int | None
    custom_pattern: bool
    pattern: str
    salt: str

    @classmethod
    def make(cls, board: Board, max_guesses: int | None = None, pattern: str | None = None) -> Self:
        if pattern is not None:
            board.check(pattern, "pattern")
        secret = pattern or board.draw()
        return cls(board, max_guesses, pattern is not None, secret, secrets.token_hex(16))

    @property
    def commitment(self) -> str:
        return sha256(f"{self.salt}:{self.pattern}".encode()).hexdigest()

    def guesses_left(self, turns: int) -> int | None:
        return None if self.max_guesses is None else self.max_guesses - turns

    def status_after(self, turn: Turn) -> Status:
        if turn.solves:
            return Status.SOLVED
        return Status.LOST if turn.turn == self.max_guesses else Status.IN_PROGRESS

    def reveal(self, status: Status) -> tuple[str, str] | tuple[None, None]:
        """The pattern and the salt, once the game is over."""
        return (None, None) if status is Status.IN_PROGRESS else (self.pattern, self.salt)


class Outcome(NamedTuple):
    """A turn and how the game stood just after it, which later turns do not change."""

    turn: Turn
    status: Status
    guesses_left: int | None
    pattern: str | None
    salt: str | None


class Game(NamedTuple):
    id: str
    puzzle: Puzzle
    created_at: float
    changed_at: float
    first_guess_at: float | None = None
    status: Status = Status.IN_PROGRESS
    turns: int = 0
    challenge_id: str | None = None
    player: str | None = None

    @classmethod
    def start(cls, puzzle: Puzzle, now: float) -> Self:
        return cls(new_id(), puzzle, created_at=now, changed_at=now)

    @property
    def is_over(self) -> bool:
        return self.status is not Status.IN_PROGRESS

    @property
    def ended_at(self) -> float | None:
        return self.changed_at if self.is_over else None

    def check_in_progress(self) -> None:
        if self.is_over:
            raise GameOver(f"The game is over: it was {self.status}; start a new one to play on.")

    def check_over(self) -> None:
        if not self.is_over:
            raise GameInProgress

    def play(self, guess: str, now: float) -> tuple[Self, Turn]:
        self.check_in_progress()
        self.puzzle.board.check(guess)
        if self.turns == MAX_GUESSES.most:
            raise HistoryFull(
                f"The game has {self.turns:,} guesses, the most that it can hold; "
                "resign to see the pattern."
            )
        turn = Turn(self.turns + 1, guess, *compare(self.puzzle.pattern, guess))
        return self._replace(
            status=self.puzzle.status_after(turn),
            turns=turn.turn,
            first_guess_at=self.first_guess_at or now,
            changed_at=max(now, self.changed_at),  # clocks differ between machines
        ), turn

    def replay(self, first: Turn, guess: str) -> Outcome:
        """Answer a guess whose key was already used, for the turn `first`."""
        if guess != first.guess:
            raise KeyReused(
                f"This {KEY_HEADER} was used for the guess {quote(first.guess)} on turn "
                f"{first.turn}; send a new key with each new guess.",
                KEY_HEADER,
            )
        return self.outcome(first)

    def outcome(self, turn: Turn) -> Outcome:
        status = self.puzzle.status_after(turn)
        pattern, salt = self.puzzle.reveal(status)
        return Outcome(turn, status, self.puzzle.guesses_left(turn.turn), pattern, salt)

    def resign(self, now: float) -> Self:
        if self.status is Status.RESIGNED:
            return self
        self.check_in_progress()
        return self._replace(status=Status.RESIGNED, changed_at=max(now, self.changed_at))
