"""One pattern that many people play, each in a game of their own, and its results."""

from datetime import UTC, date, datetime
from typing import NamedTuple, Self

from mastermind.domain.account import Account, Caller
from mastermind.domain.board import Board
from mastermind.domain.days import day_at, latest_day_on_earth
from mastermind.domain.game import GameState, Status
from mastermind.domain.ids import new_id
from mastermind.domain.keys import hash_key
from mastermind.domain.refusals import ChallengeNotFound, InvalidRequest, NotOwner
from mastermind.domain.rules import Rules
from mastermind.domain.secret import Secret
from mastermind.domain.wording import quote

FIRST_DAY = date(2026, 1, 1)
DAILY_RULES = Rules(Board(6, 4), max_guesses=10)
LISTED_GAMES = 100  # on the scoreboard, and among the unsolved
PLAYED = "played"  # the tally of games that have a guess, or were resigned without one


class Challenge(NamedTuple):
    id: str
    secret: Secret
    created_at: float
    day: date | None = None
    owner_key_hash: str | None = None
    owner_account: int | None = None

    @classmethod
    def with_owner_key(cls, secret: Secret, now: float) -> tuple[Self, str]:
        owner_key = new_id()
        return cls(new_id(), secret, now, owner_key_hash=hash_key(owner_key)), owner_key

    @classmethod
    def daily(cls, day: date, now: float) -> Self:
        latest = latest_day_on_earth(now)
        if not FIRST_DAY <= day <= latest:
            raise ChallengeNotFound(
                f"There is no daily puzzle for {day}; they run from {FIRST_DAY} to {latest}."
            )
        return cls(new_id(), Secret.make(DAILY_RULES), now, day)

    def start_game(self, player: str | None, caller: Caller, now: float) -> GameState:
        return GameState(
            new_id(),
            self.secret,
            created_at=now,
            changed_at=now,
            challenge_id=self.id,
            # A daily is public, so it shows no names.
            player=None if self.day else caller.name(player),
            account=caller.account_number,
            own_day=self.own_day(now, caller.account) if caller.account else None,
        )

    def own_day(self, begun_at: float, account: Account) -> date | None:
        """Return the daily puzzle's date, if the game began on that date in the player's zone."""
        return self.day if self.day == day_at(begun_at, account.time_zone) else None

    def check_owner(self, caller: Caller) -> None:
        if self.owner_key_hash is None:
            raise NotOwner("A daily puzzle has no owner, and cannot be changed or deleted.")
        if not caller.holds(self.owner_key_hash, self.owner_account):
            raise NotOwner(
                "Only its owner can delete a challenge, or withdraw a name from it; "
                "send Authorization: Bearer OWNER_KEY."
            )


class ScoreboardLine(NamedTuple):
    """A named game that was solved."""

    player: str
    turns: int
    duration_seconds: float


class UnsolvedLine(NamedTuple):
    """A named game that was lost or resigned."""

    player: str
    status: Status
    turns: int


class Results(NamedTuple):
    played: int
    lost: int
    resigned: int
    distribution: dict[int, int]  # for each number of turns, the games solved in that many
    scoreboard: list[ScoreboardLine]  # best first
    unsolved: list[UnsolvedLine]  # in the order in which they ended


def is_played(game: GameState) -> bool:
    """Whether a game counts as played. Resigning without a guess does: it shows the pattern."""
    return game.turns > 0 or game.is_over


def tallies(before: GameState, after: GameState) -> list[tuple[str, int]]:
    """Return the counts that this change raises by one, each as its name and a number of turns.

    Solved games are counted separately for each number of turns. Other counts use 0 turns.
    """
    counts = []
    if is_played(after) and not is_played(before):
        counts.append((PLAYED, 0))
    if after.is_over and not before.is_over:
        counts.append((after.status.value, after.turns if after.status is Status.SOLVED else 0))
    return counts


def scoreboard_line(game: GameState) -> ScoreboardLine | None:
    """Return the game's line on the scoreboard, or None unless it is named and solved.

    The time runs from the first guess, because a game is often started long before it is played.
    """
    if game.status is not Status.SOLVED or game.player is None or game.first_guess_at is None:
        return None
    return ScoreboardLine(game.player, game.turns, round(game.changed_at - game.first_guess_at, 6))


def unsolved_line(game: GameState) -> UnsolvedLine | None:
    if game.status not in (Status.LOST, Status.RESIGNED) or game.player is None:
        return None
    return UnsolvedLine(game.player, game.status, game.turns)


def read_date(typed: object) -> date:
    try:
        return datetime.strptime(str(typed), "%Y-%m-%d").replace(tzinfo=UTC).date()
    except ValueError:
        raise InvalidRequest(
            f"The date must be a real one in the form YYYY-MM-DD, such as 2026-03-07, "
            f"not {quote(typed)}."
        ) from None
