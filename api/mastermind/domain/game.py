"""A game from its first guess to its end. Values never change: a move returns a new game.

Times are seconds since the Unix epoch.
"""

from collections.abc import Collection
from datetime import date
from enum import StrEnum
from typing import NamedTuple, Self

from mastermind.domain.ids import new_id
from mastermind.domain.refusals import (
    GameInProgress,
    GameOver,
    HistoryFull,
    KeyReused,
    MatchInProgress,
    PartOfMatch,
    WrongTurn,
)
from mastermind.domain.rules import MAX_GUESSES, Rules
from mastermind.domain.scoring import Turn, compare
from mastermind.domain.secret import Secret
from mastermind.domain.wording import quote

KEY_HEADER = "Idempotency-Key"
START_ANOTHER = "start a new one to play on"


class Status(StrEnum):
    IN_PROGRESS = "in_progress"
    SOLVED = "solved"
    LOST = "lost"
    RESIGNED = "resigned"


class Outcome(NamedTuple):
    """A turn, and the state of the game just after it. Later turns do not change this."""

    turn: Turn
    status: Status
    guesses_left: int | None
    pattern: str | None
    salt: str | None


class Round(NamedTuple):
    """A game's place in a match."""

    match_id: str
    seat: int
    number: int
    match_is_over: bool = False


class GameState(NamedTuple):
    id: str
    secret: Secret
    created_at: float
    changed_at: float
    first_guess_at: float | None = None
    status: Status = Status.IN_PROGRESS
    turns: int = 0
    challenge_id: str | None = None
    player: str | None = None
    round: Round | None = None
    account: int | None = None  # the player whose game it is
    own_day: date | None = None  # the date it counts for, in a league or a daily begun on its date
    league_id: str | None = None

    @classmethod
    def start(cls, secret: Secret, now: float) -> Self:
        return cls(new_id(), secret, created_at=now, changed_at=now)

    @property
    def is_over(self) -> bool:
        return self.status is not Status.IN_PROGRESS

    @property
    def ended_at(self) -> float | None:
        return self.changed_at if self.is_over else None

    @property
    def guesses_left(self) -> int | None:
        return self.secret.rules.guesses_left(self.turns)

    @property
    def is_sealed(self) -> bool:
        """Whether the game is a round of a match that is still in progress."""
        return self.round is not None and not self.round.match_is_over

    def version(self) -> tuple[object, ...]:
        """Return a value for the ETag, which changes whenever the player's view does."""
        return self.secret.commitment, self.turns, self.status.value, self.is_sealed, self.player

    def check_in_progress(self) -> None:
        if self.is_over:
            raise game_over(self.status, self._what_next())

    def _what_next(self) -> str:
        if self.round:
            return "see how the match stands"
        return "the league has one game each day" if self.league_id else START_ANOTHER

    def check_coach_allowed(self) -> None:
        if self.is_sealed:
            raise MatchInProgress("The coach does not help with a match until it has ended.")
        if self.league_id and not self.is_over:
            raise GameInProgress("The coach does not help with a league's game until it is over.")

    def check_removable(self) -> None:
        if self.round:
            raise PartOfMatch

    def check_over(self) -> None:
        if not self.is_over:
            raise GameInProgress

    def play(
        self,
        guess: str,
        now: float,
        earlier: Collection[Turn] = (),
        expected_turn: int | None = None,
    ) -> tuple["GameState", Turn]:
        """Play a guess, and return the game after it and the new turn.

        `earlier` holds the turns so far. It may be left out unless the rules need them.
        """
        rules, number = self.secret.rules, self.turns + 1
        assert len(earlier) == self.turns or not rules.needs_history
        self.check_in_progress()
        if expected_turn not in (None, number):
            raise WrongTurn(
                f"The game is at turn {number:,}, not {expected_turn:,}; "
                "read the game again to catch up."
            )
        turn = play_turn(self.secret, number, guess, earlier)
        # The fields are passed by position, since `_replace` would double the cost of a turn.
        after = GameState(
            self.id,
            self.secret,
            self.created_at,
            max(now, self.changed_at),  # clocks differ between machines
            self.first_guess_at or now,
            status_after(rules, turn),
            number,
            *self[7:],
        )
        return after, turn

    def replay(self, first: Turn, guess: str) -> Outcome:
        """Return the outcome for a retried guess. `first` is the turn that first used its key."""
        if guess != first.guess:
            raise KeyReused(
                f"This {KEY_HEADER} was used for the guess {quote(first.guess)} on turn "
                f"{first.turn}; send a new key with each new guess.",
                KEY_HEADER,
            )
        return self.outcome(first)

    def check_repeated_start(self, asked: Secret) -> None:
        """Refuse a request that has this game's idempotency key, but asks for another game."""

        def chosen(secret: Secret) -> tuple[object, ...]:
            return secret.rules, secret.custom_pattern and secret.pattern

        if chosen(asked) != chosen(self.secret):
            raise KeyReused(
                f"This {KEY_HEADER} was used to start a game with other settings; "
                "send a new key for each new game.",
                KEY_HEADER,
            )

    def outcome(self, turn: Turn) -> Outcome:
        status = status_after(self.secret.rules, turn)
        # A retry must get the same response as the first attempt. That attempt was made while the
        # match was running, so a round counts as sealed here even if its match has ended since.
        pattern, salt = self._secret_shown(status, is_sealed=self.round is not None)
        return Outcome(turn, status, self.secret.rules.guesses_left(turn.turn), pattern, salt)

    def resign(self, now: float) -> Self:
        if self.status is Status.RESIGNED:
            return self
        self.check_in_progress()
        return self._replace(status=Status.RESIGNED, changed_at=max(now, self.changed_at))

    def forfeit(self, now: float) -> Self:
        """Return the game as lost, because its match ended before it did."""
        return self._replace(status=Status.LOST, changed_at=max(now, self.changed_at))

    def reveal(self) -> tuple[str, str] | tuple[None, None]:
        """Return the pattern and the salt, if the player may see them now."""
        return self._secret_shown(self.status, self.is_sealed)

    def _secret_shown(self, status: Status, is_sealed: bool) -> tuple[str, str] | tuple[None, None]:
        """Decide whether a player may see the pattern and the salt. Nothing else decides it."""
        if status is Status.IN_PROGRESS or (is_sealed and status is not Status.SOLVED):
            return None, None
        return self.secret.pattern, self.secret.salt


def play_turn(secret: Secret, number: int, guess: str, earlier: Collection[Turn]) -> Turn:
    """Check and score the next guess of a game in progress, in the service or the library."""
    secret.rules.legal_guesses(earlier).check(guess)
    if number > MAX_GUESSES.most:
        raise HistoryFull(
            f"The game has {MAX_GUESSES.most:,} guesses, the most that it can hold; "
            "resign to see the pattern."
        )
    total, in_place = compare(secret.pattern, guess)
    return Turn(number, guess, total, in_place)


def status_after(rules: Rules, turn: Turn) -> Status:
    if turn.solves:
        return Status.SOLVED
    return Status.LOST if turn.turn == rules.max_guesses else Status.IN_PROGRESS


def game_over(status: Status, advice: str = START_ANOTHER) -> GameOver:
    return GameOver(f"The game is over: it was {status}; {advice}.")
