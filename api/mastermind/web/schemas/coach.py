"""Questions to the coach, and its answers."""

from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, WrapValidator, model_validator

from mastermind.coach.answers import Grade
from mastermind.domain.history import History
from mastermind.web.reading.fields import GuessLetters, LetterCount
from mastermind.web.reading.validation import until_enough_errors
from mastermind.web.schemas.games import (
    IN_PLACE,
    TOTAL,
    Body,
    Game,
    GuessResult,
    RulesBody,
    mark_number_optional,
)


def admit_other_fields(schema: dict[str, Any]) -> None:
    del schema["additionalProperties"]


class Echo(Body):
    """A body that may be one of our own replies, whose other fields are then ignored."""

    model_config = ConfigDict(json_schema_extra=admit_other_fields)
    reply: ClassVar[type[BaseModel]]

    @model_validator(mode="before")
    @classmethod
    def drop_reply_fields(cls, body: Any) -> Any:
        if isinstance(body, dict):
            # In place, so that a request does not hold them while it waits for the coach.
            for name in ignored_fields(cls):
                body.pop(name, None)
        return body


@cache
def ignored_fields(echo: type[Echo]) -> set[str]:
    return echo.reply.model_fields.keys() - echo.model_fields.keys()


class ScoredGuess(Echo):
    reply = GuessResult

    guess: GuessLetters
    correct_letters: LetterCount = Field(description=TOTAL)
    letters_in_correct_place: LetterCount = Field(description=IN_PLACE)


def describe_position(schema: dict[str, Any]) -> None:
    admit_other_fields(schema)
    mark_number_optional(schema)


class Position(Echo, RulesBody):
    """A game played elsewhere. It may be a `Game` as this API returned it."""

    model_config = ConfigDict(json_schema_extra=describe_position)
    reply = Game

    guesses: Annotated[list[ScoredGuess], WrapValidator(until_enough_errors)] = Field(
        default_factory=list, description="Oldest first."
    )

    def history(self) -> History:
        turns = [(g.guess, g.correct_letters, g.letters_in_correct_place) for g in self.guesses]
        return History.read(self.rules(), turns)


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Remaining(Answer):
    """How many patterns fit every reply so far."""

    count: int | None = Field(description="Null where it is not exact, or is above 2^53.")
    bits: float = Field(description="Its log2; an upper bound on that where `exact` is false.")
    exact: bool
    estimated_bits: float = Field(
        description="Equal to `bits` where `exact`; else the best estimate, never above `bits`."
    )
    patterns: list[str] | None = Field(
        description="With `?list=N`: the first N that fit, in the order of `letters`. "
        "Null without it, or where they cannot be listed."
    )


class Hint(Answer):
    guess: str
    optimal: bool = Field(
        description="Proven to give the best chance within the guess limit, and then the fewest "
        "turns on average."
    )
    remaining: Remaining
    can_win: bool = Field(description="Whether this guess could be the pattern.")
    win_chance: float | None = Field(
        description="The chance of solving within the guess limit by following the hints. "
        "Null without a limit, or where it is not known."
    )


class ReviewTurn(Answer):
    """A turn, graded free of luck. What the coach could not work out in time is null."""

    turn: int
    guess: str
    consistent: bool = Field(description="Whether the guess could still have been the pattern.")
    contradicts_turn: int | None = Field(description="The first earlier turn that ruled it out.")
    remaining_before: Remaining
    remaining_after: Remaining
    coach_guess: str | None
    turns_lost: float | None = Field(
        description="Turns that it costs on average, against an optimal guess. Null unless proven."
    )
    expected_bits: float | None = Field(
        description="The entropy of its reply: how much it tells on average."
    )
    coach_expected_bits: float | None = Field(description="The same for the coach's guess.")
    grade: Grade | None
    chance_lost: float | None = Field(
        description="How much of `win_chance` it gave away. Null unless proven."
    )
    estimated: bool = Field(description="Whether its bits and its grade are estimates.")


class Review(Answer):
    turns: list[ReviewTurn] = Field(description="The first 200.")
    turns_lost: float | None = Field(description="The sum over the turns, if all are proven.")
    costliest_turn: int | None = Field(description="Null if no turn cost anything.")
