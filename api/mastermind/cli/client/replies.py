"""The fields of the service's replies that the terminal reads. It ignores the others."""

from dataclasses import dataclass

from mastermind.domain.game import Status
from mastermind.domain.rules import Rules


@dataclass(frozen=True)
class Problem:
    code: str
    detail: str


@dataclass(frozen=True)
class Health:
    status: str


@dataclass(frozen=True, kw_only=True)
class Settings:
    number_of_letters: int
    pattern_length: int
    letters: str
    allow_repeats: bool
    max_guesses: int | None
    hard_mode: bool = False  # release 1.0.0 does not send it

    @property
    def rules(self) -> Rules:
        return Rules.read(
            number_of_letters=self.number_of_letters,
            pattern_length=self.pattern_length,
            letters=self.letters,
            allow_repeats=self.allow_repeats,
            max_guesses=self.max_guesses,
            hard_mode=self.hard_mode,
        )


@dataclass(frozen=True)
class Guess:
    guess: str
    correct_letters: int
    letters_in_correct_place: int
    message: str


@dataclass(frozen=True)
class GuessResult:
    message: str
    status: Status
    guesses_left: int | None
    pattern: str | None


@dataclass(frozen=True)
class Game(Settings):
    id: str
    status: Status
    guesses_left: int | None
    pattern: str | None
    guesses: list[Guess]
    round: int | None = None


@dataclass(frozen=True)
class Challenge:
    id: str


@dataclass(frozen=True)
class ScoreboardLine:
    rank: int
    player: str
    turns: int
    duration_seconds: float


@dataclass(frozen=True)
class Results:
    played: int
    solved: int
    lost: int
    resigned: int
    distribution: dict[int, int]
    scoreboard: list[ScoreboardLine]


@dataclass(frozen=True)
class Standing:
    rank: int
    player: str
    score: int
    solved: int
    rounds_ended: int
    duration_seconds: float


@dataclass(frozen=True)
class Match(Settings):
    status: str
    rounds: int
    same_patterns: bool
    standings: list[Standing]

    @property
    def has_ended(self) -> bool:
        return self.status == "ended"


@dataclass(frozen=True)
class Seat:
    entrant_key: str


@dataclass(frozen=True)
class ExportedGame:
    player: str
    status: Status
    guesses: list[Guess]


@dataclass(frozen=True)
class ExportPage:
    games: list[ExportedGame]
    next: int | None
