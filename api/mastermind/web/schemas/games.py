"""Games and guesses, and the settings that challenges and matches share with them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator
from pydantic_core import PydanticKnownError

from mastermind.domain import game as domain
from mastermind.domain.board import Board, read_own_letters
from mastermind.domain.game import Outcome, Status
from mastermind.domain.refusals import Refusal
from mastermind.domain.rules import Rules, RuleSettings
from mastermind.domain.scoring import Turn
from mastermind.domain.secret import Secret
from mastermind.web.schemas.fields import (
    AllowRepeats,
    AllowRepeatsInGuesses,
    GuessLetters,
    HardMode,
    MaxGuesses,
    NumberOfLetters,
    OwnLetters,
    PatternLength,
    PatternLetters,
    Seed,
    TurnNumber,
)

GuessesLeft = Annotated[int | None, Field(description="Null without `max_guesses`.")]
Revealed = Annotated[
    str | None,
    Field(
        description="Null until the game ends; in a match, until it is solved or the match ends."
    ),
]
TOTAL = "How many letters pattern and guess share, including those in the correct place."
IN_PLACE = "How many positions have the same letter in pattern and guess."
ELSEWHERE = "The correct letters that are in the wrong place: the board game's white pegs."


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def check_shape(cls, body: object) -> dict[str, Any]:
        if not isinstance(body, dict):  # FastAPI would look for the fields among its attributes
            raise PydanticKnownError("dict_type")
        return body


def mark_number_optional(schema: dict[str, Any]) -> None:
    schema["required"].remove("number_of_letters")


class BoardBody(Body):
    model_config = ConfigDict(json_schema_extra=mark_number_optional)

    number_of_letters: NumberOfLetters
    pattern_length: PatternLength
    letters: OwnLetters | None = Field(
        None,
        description="Your own symbols from A to Z and 0 to 9, such as `RGBYOP`. With them, "
        "`number_of_letters` may be left out. Null: the start of the alphabet.",
    )
    allow_repeats: AllowRepeats = True
    allow_repeats_in_guesses: AllowRepeatsInGuesses | None = Field(
        None,
        description="True: a guess may repeat a letter even where the pattern may not, as in lock "
        "puzzles. Null: the value of `allow_repeats`.",
    )

    @model_validator(mode="before")
    @classmethod
    def count_own_letters(cls, body: dict[str, Any]) -> dict[str, Any]:
        """`number_of_letters` is required, unless it follows from `letters`."""
        if body.get("letters") is None or body.get("number_of_letters") is not None:
            return body
        try:
            count = len(read_own_letters(body["letters"]))
        except Refusal:
            count = 1  # any valid number, so that the refusal is only about `letters`
        return body | {"number_of_letters": count}

    def board(self) -> Board:
        return Board.read(**{name: getattr(self, name) for name in BoardBody.model_fields})


def rules_in(model: BaseModel) -> Rules:
    return Rules.read(**{name: getattr(model, name) for name in RuleSettings.__annotations__})


class RulesBody(BoardBody):
    max_guesses: MaxGuesses | None = Field(
        None, description="The game is lost after this many guesses. Null: no limit."
    )
    hard_mode: HardMode = False

    def rules(self) -> Rules:
        return rules_in(self)


class NewGame(RulesBody):
    pattern: PatternLetters | None = Field(
        None, description="A pattern of your own, for a friend or a test. Null: a random one."
    )
    seed: Seed | None = Field(
        None, description="Instead of `pattern`: the same seed always gives the same pattern."
    )

    def secret(self) -> Secret:
        return Secret.make(self.rules(), self.pattern, self.seed)


class NewGuess(Body):
    guess: GuessLetters
    turn: TurnNumber | None = Field(
        None, description="The turn that you expect this to be. If it is not, nothing is played."
    )


def turn_fields(turn: Turn) -> dict[str, Any]:
    number, guess, total, in_place = turn
    return {
        "turn": number,
        "guess": guess,
        "correct_letters": total,
        "letters_in_correct_place": in_place,
        "letters_elsewhere": turn.letters_elsewhere,
        "message": turn.message,
    }


class Guess(BaseModel):
    turn: int = Field(description="Counted from 1.")
    guess: str
    correct_letters: int = Field(description=TOTAL)
    letters_in_correct_place: int = Field(description=IN_PLACE)
    letters_elsewhere: int = Field(description=ELSEWHERE)
    message: str = Field(description="The first two numbers as a line of text, or `correct`.")

    @staticmethod
    def of_turns(turns: Sequence[Turn]) -> list["Guess"]:
        return GUESSES.validate_python([turn_fields(turn) for turn in turns])


GUESSES = TypeAdapter(list[Guess])  # one call for a whole history, which is quicker than one each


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


class RulesResponse(BaseModel):
    """The fields that games, challenges, matches and leagues share."""

    id: str  # first, so that a shell script can cut it out
    number_of_letters: int
    pattern_length: int
    letters: str = Field(description="The letters that a guess may use.")
    allow_repeats: bool
    allow_repeats_in_guesses: bool
    max_guesses: int | None
    hard_mode: bool

    def rules(self) -> Rules:
        return rules_in(self)


class SecretResponse(RulesResponse):
    custom_pattern: bool = Field(description="Whether someone chose the pattern, or its seed.")
    commitment: str = Field(description="The hex SHA-256 of `<salt>:<pattern>`.")


def secret_fields(secret: Secret) -> dict[str, Any]:
    return {
        **secret.rules.settings(),
        "custom_pattern": secret.custom_pattern,
        "commitment": secret.commitment,
    }


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


class GameFields(SecretResponse):
    """What a game shows, apart from its guesses."""

    status: Status
    guesses_left: GuessesLeft
    pattern: Revealed
    salt: Revealed
    created_at: datetime
    ended_at: datetime | None
    challenge_id: str | None = Field(description="Null unless the game is part of a challenge.")
    player: str | None
    league_id: str | None = Field(description="Null unless the game is a league's.")
    match_id: str | None = Field(description="Null unless the game is a round of a match.")
    round: int | None


def game_fields(game: domain.GameState) -> dict[str, Any]:
    pattern, salt = game.reveal()
    return {
        "id": game.id,
        **secret_fields(game.secret),
        "status": game.status,
        "guesses_left": game.guesses_left,
        "pattern": pattern,
        "salt": salt,
        "created_at": moment(game.created_at),
        "ended_at": None if game.ended_at is None else moment(game.ended_at),
        "challenge_id": game.challenge_id,
        "player": game.player,
        "league_id": game.league_id,
        "match_id": game.round.match_id if game.round else None,
        "round": game.round.number if game.round else None,
    }


class Game(GameFields):
    guesses: list[Guess]

    @classmethod
    def of(cls, game: domain.GameState, history: Sequence[Turn] = ()) -> Self:
        return cls(**game_fields(game), guesses=Guess.of_turns(history))
