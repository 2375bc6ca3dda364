from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from mastermind.domain import game as domain
from mastermind.domain.board import Board
from mastermind.domain.game import Outcome, Puzzle, Status
from mastermind.domain.scoring import Turn
from mastermind.web.fields import (
    AllowRepeats,
    GuessLetters,
    MaxGuesses,
    NumberOfLetters,
    PatternLength,
    PatternLetters,
)

GuessesLeft = Annotated[int | None, Field(description="Null without `max_guesses`.")]
Revealed = Annotated[str | None, Field(description="Null until the game ends.")]
TOTAL = "The letters that pattern and guess share, those in the correct place included."
IN_PLACE = "The positions at which pattern and guess agree."


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class BoardBody(Body):
    number_of_letters: NumberOfLetters
    pattern_length: PatternLength
    allow_repeats: AllowRepeats = True

    def board(self) -> Board:
        return Board(self.number_of_letters, self.pattern_length, self.allow_repeats)


class NewGame(BoardBody):
    max_guesses: MaxGuesses | None = Field(
        None, description="The game is lost when they are used up. Null: play until solved."
    )
    pattern: PatternLetters | None = Field(
        None, description="A pattern of your own, for a friend or a test. Null: a random one."
    )

    def puzzle(self) -> Puzzle:
        return Puzzle.make(self.board(), self.max_guesses, self.pattern)


class NewGuess(Body):
    guess: GuessLetters


def turn_fields(turn: Turn) -> dict[str, Any]:
    return turn._asdict() | {"message": turn.message}


class Guess(BaseModel):
    turn: int = Field(description="Counted from 1.")
    guess: str
    correct_letters: int = Field(description=TOTAL)
    letters_in_correct_place: int = Field(description=IN_PLACE)
    message: str = Field(description="The two numbers as a line of text, or `correct`.")

    @staticmethod
    def of_turns(turns: Sequence[Turn]) -> list["Guess"]:
        return [Guess(**turn_fields(turn)) for turn in turns]


class GuessResult(Guess):
    """A guess, and how the game stood after that turn."""

    status: Status
    guesses_left: GuessesLeft
    pattern: Revealed
    salt: Revealed

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        turn, status, left, pattern, salt = outcome
        return cls(
            **turn_fields(turn), status=status, guesses_left=left, pattern=pattern, salt=salt
        )


class History(BaseModel):
    guesses: list[Guess]
    status: Status


class PuzzleReply(BaseModel):
    """What games and challenges both show."""

    id: str
    number_of_letters: int
    pattern_length: int
    letters: str = Field(description="The letters that a guess may use.")
    allow_repeats: bool
    max_guesses: int | None
    custom_pattern: bool = Field(description="Whether someone chose the pattern.")
    commitment: str = Field(description="The hex SHA-256 of `<salt>:<pattern>`.")


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "number_of_letters": puzzle.board.number_of_letters,
        "pattern_length": puzzle.board.pattern_length,
        "letters": puzzle.board.letters,
        "allow_repeats": puzzle.board.allow_repeats,
        "max_guesses": puzzle.max_guesses,
        "custom_pattern": puzzle.custom_pattern,
        "commitment": puzzle.commitment,
    }


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


class Game(PuzzleReply):
    status: Status
    guesses_left: GuessesLeft
    pattern: Revealed
    salt: Revealed
    guesses: list[Guess]
    created_at: datetime
    ended_at: datetime | None
    challenge_id: str | None = Field(description="Null unless the game is part of a challenge.")
    player: str | None

    @classmethod
    def of(cls, game: domain.Game, history: Sequence[Turn] = ()) -> Self:
        pattern, salt = game.puzzle.reveal(game.status)
        return cls(
            id=game.id,
            **puzzle_fields(game.puzzle),
            status=game.status,
            guesses_left=game.puzzle.guesses_left(game.turns),
            pattern=pattern,
            salt=salt,
            guesses=Guess.of_turns(history),
            created_at=moment(game.created_at),
            ended_at=None if game.ended_at is None else moment(game.ended_at),
            challenge_id=game.challenge_id,
            player=game.player,
        )
