"""Questions to the coach, and its answers."""

from dataclasses import is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, cast

from pydantic import BaseModel, ConfigDict, Field, WrapValidator, model_validator, with_config

from mastermind.coach import answers
from mastermind.domain.history import History
from mastermind.web.reading.fields import GuessLetters, LetterCount
from mastermind.web.reading.validation import until_enough_errors
from mastermind.web.schemas.games import (
    IN_PLACE,
    TOTAL,
    Body,
    GameReply,
    GuessResultReply,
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
    reply = GuessResultReply

    guess: GuessLetters
    correct_letters: LetterCount = Field(description=TOTAL)
    letters_in_correct_place: LetterCount = Field(description=IN_PLACE)


def describe_position(schema: dict[str, Any]) -> None:
    admit_other_fields(schema)
    mark_number_optional(schema)


class PositionBody(Echo, RulesBody):
    """A game played elsewhere. It may be a `Game` as this API returned it."""

    model_config = ConfigDict(json_schema_extra=describe_position)
    reply = GameReply

    guesses: Annotated[list[ScoredGuess], WrapValidator(until_enough_errors)] = Field(
        default_factory=list, description="Oldest first."
    )

    def history(self) -> History:
        turns = [(g.guess, g.correct_letters, g.letters_in_correct_place) for g in self.guesses]
        return History.read(self.rules(), turns)


# The coach's answers are sent as they are, so their fields are declared only in `coach/answers.py`.
AS_REPLY = ConfigDict(
    use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
)
for answer in filter(is_dataclass, vars(answers).values()):
    with_config(AS_REPLY)(cast(type, answer))
