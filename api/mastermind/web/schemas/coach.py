from collections.abc import Callable
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import Refusal
from mastermind.domain.scoring import Turn
from mastermind.web.fields import GuessLetters, LetterCount
from mastermind.web.schemas.games import IN_PLACE, TOTAL, BoardBody, Body, Game, GuessResult


def admit_other_fields(schema: dict[str, Any]) -> None:
    del schema["additionalProperties"]


class Echo(Body):
    """A body that may be one of our own replies, whose other fields are then ignored."""

    model_config = ConfigDict(json_schema_extra=admit_other_fields)
    reply: ClassVar[type[BaseModel]]

    @model_validator(mode="before")
    @classmethod
    def drop_reply_fields(cls, body: Any) -> Any:
        if not isinstance(body, dict):
            return body
        ignored = cls.reply.model_fields.keys() - cls.model_fields.keys()
        return {name: value for name, value in body.items() if name not in ignored}


class ScoredGuess(Echo):
    reply = GuessResult

    guess: GuessLetters
    correct_letters: LetterCount = Field(description=TOTAL)
    letters_in_correct_place: LetterCount = Field(description=IN_PLACE)


class Position(Echo, BoardBody):
    """A game played elsewhere. It may be a `Game` as this API returned it."""

    reply = Game

    guesses: list[ScoredGuess] = Field(default_factory=list, description="Oldest first.")

    def history(self) -> list[Turn]:
        board, turns = self.board(), []
        count = Bounds("score", 0, board.pattern_length)
        checks: dict[str, Callable[[Any], object]] = {
            "guess": board.check,
            "correct_letters": count.read,
            "letters_in_correct_place": count.read,
        }
        for index, scored in enumerate(self.guesses):
            for name, check in checks.items():
                try:
                    check(getattr(scored, name))
                except Refusal as refusal:
                    refusal.field = f"guesses.{index}.{name}"
                    raise
            turns.append(Turn(index + 1, **dict(scored)))
        return turns


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Remaining(Answer):
    """How many patterns fit every reply so far."""

    count: int | None = Field(description="Null where it is not exact, or is above 2^53.")
    bits: float = Field(description="Its log2; an upper bound on that where `exact` is false.")
    exact: bool


class Hint(Answer):
    guess: str
    optimal: bool = Field(description="Proven to minimise the expected number of turns left.")
    remaining: Remaining


class ReviewTurn(Answer):
    """A turn, graded free of luck. The coach's fields are null past the review's budget."""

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
        description="The entropy of its reply. Null where the patterns that fit cannot be listed."
    )
    coach_expected_bits: float | None = Field(description="The same for the coach's guess.")


class Review(Answer):
    turns: list[ReviewTurn] = Field(description="The first 200.")
