"""Named field types. They advertise the domain's bounds, and call the domain to enforce them."""

from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from mastermind.domain.board import (
    ALLOW_REPEATS,
    ALLOW_REPEATS_IN_GUESSES,
    NUMBER_OF_LETTERS,
    PATTERN_LENGTH,
    read_own_letters,
)
from mastermind.domain.days import read_time_zone
from mastermind.domain.letters import read_letters
from mastermind.domain.names import LONGEST_NAME, read_player
from mastermind.domain.reading import Bounds
from mastermind.domain.rules import HARD_MODE, MAX_GUESSES
from mastermind.domain.secret import SEED

# Replaces the value of a field that is given twice, so that validation refuses it by its path.
GIVEN_TWICE = object()
ANY_TURN = Bounds("turn", 0, 1_000_000_000)
TURN = ANY_TURN._replace(least=1)


def whole_number(bounds: Bounds) -> PlainValidator:
    advertised = Annotated[int, Field(ge=bounds.least, le=bounds.most)]
    return PlainValidator(bounds.read, json_schema_input_type=advertised)


def leave_to_history(typed: object) -> object:
    """Pass a score on unchecked. `History` checks it, since it knows the board and the turn."""
    if typed is GIVEN_TWICE:
        raise ValueError
    return typed


LETTERS_SCHEMA = WithJsonSchema(
    {"type": "string", "pattern": f"^[A-Z0-9]{{1,{PATTERN_LENGTH.most}}}$"}
)

NumberOfLetters = Annotated[
    int,
    whole_number(NUMBER_OF_LETTERS),
    Field(description=f"How many different letters there are, 1 to {NUMBER_OF_LETTERS.most}."),
]
PatternLength = Annotated[
    int,
    whole_number(PATTERN_LENGTH),
    Field(description=f"How many letters the pattern has, 1 to {PATTERN_LENGTH.most}."),
]
MaxGuesses = Annotated[int, whole_number(MAX_GUESSES)]
AllowRepeats = Annotated[
    bool,
    BeforeValidator(ALLOW_REPEATS.read),
    Field(description="True by default. False: the pattern has no letter twice."),
]
AllowRepeatsInGuesses = Annotated[bool, BeforeValidator(ALLOW_REPEATS_IN_GUESSES.read)]
HardMode = Annotated[
    bool,
    BeforeValidator(HARD_MODE.read),
    Field(description="False by default. True: every guess must fit all the earlier replies."),
]
OwnLetters = Annotated[
    str,
    PlainValidator(read_own_letters),
    WithJsonSchema({"type": "string", "pattern": f"^[A-Z0-9]{{1,{NUMBER_OF_LETTERS.most}}}$"}),
]
Seed = Annotated[int, whole_number(SEED)]
TurnNumber = Annotated[int, whole_number(TURN)]
LetterCount = Annotated[
    object,
    PlainValidator(leave_to_history),
    WithJsonSchema({"type": "integer", "minimum": 0, "maximum": PATTERN_LENGTH.most}),
]
GuessLetters = Annotated[
    str,
    PlainValidator(read_letters),
    LETTERS_SCHEMA,
    Field(description="One letter for each position of the pattern."),
]
PatternLetters = Annotated[
    str, PlainValidator(partial(read_letters, role="pattern")), LETTERS_SCHEMA
]
NAME_SCHEMA = {"type": "string", "minLength": 1, "maxLength": LONGEST_NAME}
PlayerName = Annotated[str, PlainValidator(read_player), WithJsonSchema(NAME_SCHEMA)]
TimeZone = Annotated[str, PlainValidator(read_time_zone), WithJsonSchema({"type": "string"})]
