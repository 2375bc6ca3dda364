"""Named field types. They advertise the domain's bounds, and call the domain to enforce them."""

import re
from datetime import date
from functools import partial
from typing import Annotated, Any

from fastapi import Header, Path, Query
from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from mastermind.domain.board import ALPHABET, NUMBER_OF_LETTERS, PATTERN_LENGTH
from mastermind.domain.challenge import FIRST_DAY, LONGEST_NAME, read_date, read_player
from mastermind.domain.game import KEY_HEADER, MAX_GUESSES
from mastermind.domain.reading import Bounds, read_letters
from mastermind.domain.refusals import InvalidRequest, quote

KEY = re.compile(r'"([!-~]{1,255})"|(?!""$)([!-~]{1,255})')
ANY_TURN = Bounds("turn", 0, 1_000_000_000)


def whole_number(bounds: Bounds) -> PlainValidator:
    advertised = Annotated[int, Field(ge=bounds.least, le=bounds.most)]
    return PlainValidator(bounds.read, json_schema_input_type=advertised)


def read_flag(typed: Any) -> bool:
    if isinstance(typed, bool):
        return typed
    if isinstance(typed, str) and typed.strip().lower() in ("true", "false"):
        return typed.strip().lower() == "true"
    raise InvalidRequest(f"Whether repeats are allowed must be true or false, not {quote(typed)}.")


def read_key(typed: str) -> str:
    if form := KEY.fullmatch(typed.strip(" \t")):
        return form[1] or form[2]
    raise InvalidRequest(
        f"The {KEY_HEADER} must be 1 to 255 visible ASCII characters, not {quote(typed)}."
    )


LETTERS_SCHEMA = WithJsonSchema(
    {"type": "string", "pattern": f"^[A-{ALPHABET[-1]}]{{1,{PATTERN_LENGTH.most}}}$"}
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
    BeforeValidator(read_flag),
    Field(description="True by default. False: no letter twice, in the pattern or a guess."),
]
LetterCount = Annotated[int, whole_number(Bounds("score", 0, PATTERN_LENGTH.most))]
GuessLetters = Annotated[
    str,
    PlainValidator(read_letters),
    LETTERS_SCHEMA,
    Field(description="One letter for each position of the pattern."),
]
PatternLetters = Annotated[
    str, PlainValidator(partial(read_letters, role="pattern")), LETTERS_SCHEMA
]
PlayerName = Annotated[
    str,
    PlainValidator(read_player),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": LONGEST_NAME}),
]

ChallengeId = Annotated[str, Path(description="The challenge's id.")]
Day = Annotated[
    date,
    PlainValidator(read_date, json_schema_input_type=date),
    Path(description=f"From {FIRST_DAY} to the latest date that it is anywhere on Earth."),
]
GameId = Annotated[str, Path(description="The game's id, which is also its key.")]
AfterTurn = Annotated[
    int,
    whole_number(ANY_TURN),
    Query(description="Leave out the turns up to this one."),
]
KnownEtags = Annotated[
    str | None,
    WithJsonSchema({"type": "string"}),
    Header(alias="If-None-Match", description="The `ETag` of the reply that you already have."),
]
# The description shows it as a security scheme instead.
Authorization = Annotated[str, Header(alias="Authorization", include_in_schema=False)]
IdempotencyKey = Annotated[
    str | None,
    PlainValidator(read_key),
    WithJsonSchema({"type": "string", "pattern": "^[!-~]{1,255}$"}),
    Header(
        alias=KEY_HEADER,
        description="New for each guess, and the same for its retries, which then cost no turn.",
    ),
]
