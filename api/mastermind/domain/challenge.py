"""One pattern that many people play, each in a game of their own, and its results."""

import hmac
import re
import unicodedata
from datetime import date, datetime, timedelta, timezone
from hashlib import sha256
from typing import NamedTuple, Self

from mastermind.domain.board import Board
from mastermind.domain.game import Game, Puzzle, Status
from mastermind.domain.ids import new_id
from mastermind.domain.refusals import ChallengeNotFound, InvalidRequest, NotOwner, quote

FIRST_DAY = date(2026, 1, 1)
EARLIEST_ZONE = timezone(timedelta(hours=14))  # Kiribati, where each date begins
DAILY_BOARD = Board(6, 4)
DAILY_GUESSES = 10
SCOREBOARD_SIZE = 100
LONGEST_NAME = 40
DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
PLAYED = "played"


def hash_key(owner_key: str) -> str:
    return sha256(owner_key.encode()).hexdigest()  # a random key needs no salt or stretching


class Challenge(NamedTuple):
    id: str
    puzzle: Puzzle
    created_at: float
    day: date | None = None
    owner_key_hash: str | None = None

    @classmethod
    def with_owner_key(cls, puzzle: Puzzle, now: float) -> tuple[Self, str]:
        owner_key = new_id()
        return cls(new_id(), puzzle, now, owner_key_hash=hash_key(owner_key)), owner_key

    @classmethod
    def daily(cls, day: date, now: float) -> Self:
        latest = datetime.fromtimestamp(now, EARLIEST_ZONE).date()
        if not FIRST_DAY <= day <= latest:
            raise ChallengeNotFound(
                f"There is no daily puzzle for {day}; they run from {FIRST_DAY} to {latest}."
            )
        return cls(new_id(), Puzzle.make(DAILY_BOARD, DAILY_GUESSES), now, day)

    def start_game(self, player: str | None, now: float) -> Game:
        # A daily puzzle is public, so it takes no names.
        game = Game.start(self.puzzle, now)
        return game._replace(challenge_id=self.id, player=None if self.day else player)

    def check_owner(self, owner_key: str | None) -> None:
        if self.owner_key_hash is None:
            raise NotOwner("A daily puzzle has no owner and cannot be deleted.")
        if not hmac.compare_digest(hash_key(owner_key or ""), self.owner_key_hash):
            raise NotOwner


class Standing(NamedTuple):
    """A line of the scoreboard."""

    player: str
    turns: int
    duration_seconds: float


class Results(NamedTuple):
    played: int
    lost: int
    resigned: int
    distribution: dict[int, int]  # turns to solved games
    scoreboard: list[Standing]  # best first


def tallies(before: Game, after: Game) -> list[tuple[str, int]]:
    """The counts that a change raises by one, each as (what, the turns of a solved game or 0)."""
    counts = []
    if after.turns and not before.turns:
        counts.append((PLAYED, 0))
    if after.turns and after.is_over and not before.is_over:
        counts.append((after.status.value, after.turns if after.status is Status.SOLVED else 0))
    return counts


def standing(game: Game) -> Standing | None:
    """Timed from the first guess, not the start, since links are often made ahead."""
    if game.status is not Status.SOLVED or game.player is None or game.first_guess_at is None:
        return None
    return Standing(game.player, game.turns, round(game.changed_at - game.first_guess_at, 6))


def is_control(character: str) -> bool:
    """Whether it can break a line, command a terminal or reverse the text around it."""
    kind = unicodedata.category(character)
    return kind in ("Cc", "Cs", "Zl", "Zp") or character in DIRECTION_OVERRIDES


def read_player(typed: object) -> str:
    if not isinstance(typed, str):
        raise InvalidRequest(f"The player's name must be text, not {quote(typed)}.")
    name = typed.strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InvalidRequest(
            f"The player's name has {len(name):,} characters; it may have 1 to {LONGEST_NAME}."
        )
    if control := next(filter(is_control, name), None):
        raise InvalidRequest(
            f"The player's name has {quote(control)}; "
            "control and direction-override characters are not allowed."
        )
    return name


def read_date(typed: str) -> date:
    form = re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", typed)
    try:
        if form:
            return date(*map(int, form.groups()))
    except ValueError:
        pass
    raise InvalidRequest(
        f"The date must be a real one in the form YYYY-MM-DD, such as 2026-03-07, "
        f"not {quote(typed)}."
    )
