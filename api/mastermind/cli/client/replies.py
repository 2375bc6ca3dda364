"""The fields of the service's replies that the terminal reads. It ignores the others."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from mastermind.domain.game import Status
from mastermind.domain.match_progress import EndReason
from mastermind.domain.match_standings import EntrantState
from mastermind.domain.rules import Rules


@dataclass(frozen=True)
class ServedProblem:
    code: str
    detail: str


@dataclass(frozen=True)
class ServedHealth:
    status: str


@dataclass(frozen=True)
class ServedRules:
    number_of_letters: int
    pattern_length: int
    letters: str
    allow_repeats: bool
    allow_repeats_in_guesses: bool
    max_guesses: int | None
    hard_mode: bool

    @property
    def rules(self) -> Rules:
        return Rules.read(
            number_of_letters=self.number_of_letters,
            pattern_length=self.pattern_length,
            letters=self.letters,
            allow_repeats=self.allow_repeats,
            allow_repeats_in_guesses=self.allow_repeats_in_guesses,
            max_guesses=self.max_guesses,
            hard_mode=self.hard_mode,
        )


@dataclass(frozen=True)
class ServedGuess:
    guess: str
    correct_letters: int
    letters_in_correct_place: int
    message: str


@dataclass(frozen=True)
class ServedGuessResult:
    message: str
    status: Status
    guesses_left: int | None
    pattern: str | None


@dataclass(frozen=True)
class ServedGame(ServedRules):
    id: str
    status: Status
    guesses_left: int | None
    pattern: str | None
    guesses: list[ServedGuess]
    round: int | None


@dataclass(frozen=True)
class ServedChallenge:
    id: str


@dataclass(frozen=True)
class ServedScoreboardLine:
    rank: int
    player: str
    turns: int
    duration_seconds: float


@dataclass(frozen=True)
class ServedResults:
    played: int
    solved: int
    lost: int
    resigned: int
    distribution: dict[int, int]
    scoreboard: list[ServedScoreboardLine]


@dataclass(frozen=True)
class ServedStanding:
    rank: int
    player: str
    score: int
    solved: int
    rounds_ended: int
    turns: int
    duration_seconds: float
    state: EntrantState
    removed: bool


@dataclass(frozen=True)
class ServedMatch(ServedRules):
    id: str
    status: str
    end_reason: EndReason | None
    winners: list[str]
    rounds: int
    seats: int
    same_patterns: bool
    duel: bool
    time_limit_seconds: int
    idle_limit_seconds: int | None
    created_at: datetime
    ends_at: datetime
    standings: list[ServedStanding]

    @property
    def has_ended(self) -> bool:
        return self.status == "ended"

    @property
    def is_full(self) -> bool:
        return len(self.standings) >= self.seats

    @property
    def states(self) -> dict[str, EntrantState]:
        return {standing.player: standing.state for standing in self.standings}

    @property
    def idle_limit_counts(self) -> bool:
        """Whether it has brought the end forward. The second of slack allows for rounding."""
        return self.ends_at < self.created_at + timedelta(seconds=self.time_limit_seconds - 1)


@dataclass(frozen=True)
class ServedNewMatch:
    id: str
    owner_key: str


@dataclass(frozen=True)
class ServedSeat:
    entrant_key: str


@dataclass(frozen=True)
class ServedExportedGame:
    player: str
    status: Status
    guesses: list[ServedGuess]


@dataclass(frozen=True)
class ServedExportPage:
    games: list[ServedExportedGame]
    next: int | None
