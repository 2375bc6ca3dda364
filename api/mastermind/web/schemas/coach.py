"""Questions to the coach, and its answers."""

from collections.abc import Collection
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, cast

from pydantic import ConfigDict, FailFast, Field, PlainValidator, model_validator, with_config

from mastermind.coach import answers
from mastermind.coach.explaining import answers as explanations
from mastermind.coach.puzzles import answers as puzzles
from mastermind.coach.puzzles.answers import Difficulty, Puzzle, PuzzleRequest, read_difficulty
from mastermind.domain.history import History, TypedTurn
from mastermind.web.schemas.fields import GuessLetters, LetterCount, Seed
from mastermind.web.schemas.games import (
    ELSEWHERE,
    IN_PLACE,
    TOTAL,
    BoardBody,
    Body,
    Game,
    GuessResult,
    RulesBody,
    mark_number_optional,
)


def admit_other_fields(schema: dict[str, Any]) -> None:
    del schema["additionalProperties"]


class Echo(Body):
    """A body that may be one of our own responses, whose other fields are then ignored."""

    model_config = ConfigDict(json_schema_extra=admit_other_fields)
    response_fields: ClassVar[Collection[str]]

    @model_validator(mode="before")
    @classmethod
    def drop_response_fields(cls, body: Any) -> Any:
        if isinstance(body, dict):
            # In place, so that a request does not hold them while it waits for the coach.
            for name in ignored_fields(cls):
                body.pop(name, None)
        return body


@cache
def ignored_fields(echo: type[Echo]) -> set[str]:
    return set(echo.response_fields) - echo.model_fields.keys()


class ScoredGuess(Echo):
    response_fields = GuessResult.model_fields

    guess: GuessLetters
    correct_letters: LetterCount = Field(
        None, description=f"{TOTAL} Give this, `letters_elsewhere` or both."
    )
    letters_in_correct_place: LetterCount = Field(description=IN_PLACE)
    letters_elsewhere: LetterCount = Field(None, description=ELSEWHERE)


def describe_position(schema: dict[str, Any]) -> None:
    admit_other_fields(schema)
    mark_number_optional(schema)


class Position(Echo, RulesBody):
    """A game played elsewhere. It may be a `Game` or a `Puzzle` as this API returned it."""

    model_config = ConfigDict(json_schema_extra=describe_position)
    # `steps` is in each line of `mastermind puzzle --json`.
    response_fields = (*Game.model_fields, *(each.name for each in fields(Puzzle)), "steps")

    guesses: Annotated[list[ScoredGuess], FailFast()] = Field(
        default_factory=list, description="Oldest first."
    )

    def history(self) -> History:
        return History.read(self.rules(), (TypedTurn(**vars(turn)) for turn in self.guesses))


class NewPuzzle(BoardBody):
    difficulty: (
        Annotated[Difficulty, PlainValidator(read_difficulty, json_schema_input_type=Difficulty)]
        | None
    ) = Field(None, description="Null: `medium`.")
    seed: Seed | None = Field(None, description="Null: one is drawn, and the response shows it.")

    def request(self) -> PuzzleRequest:
        return PuzzleRequest.read(self.board(), self.difficulty, self.seed)


# The coach's answers are sent as they are, so their fields are declared only in the coach.
AS_RESPONSE = ConfigDict(
    use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
)
for module in answers, explanations, puzzles:
    for answer in filter(is_dataclass, vars(module).values()):
        if answer.__module__ == module.__name__:
            with_config(AS_RESPONSE)(cast(type, answer))
