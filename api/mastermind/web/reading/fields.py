"""Named field types. They advertise the domain's bounds, and call the domain to enforce them."""

import re
from datetime import date
from functools import partial
from typing import Annotated

from fastapi import Header, Path, Query
from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from mastermind.domain.board import (
    ALLOW_REPEATS,
    ALLOW_REPEATS_IN_GUESSES,
    NUMBER_OF_LETTERS,
    PATTERN_LENGTH,
    read_own_letters,
)
from mastermind.domain.challenge import FIRST_DAY, read_date
from mastermind.domain.days import read_time_zone
from mastermind.domain.game import KEY_HEADER
from mastermind.domain.history import LISTED_PATTERNS
from mastermind.domain.letters import read_letters
from mastermind.domain.match import SHORTEST_JOIN_KEY
from mastermind.domain.names import LONGEST_NAME, read_player
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.rules import HARD_MODE, MAX_GUESSES
from mastermind.domain.secret import SEED
from mastermind.domain.wording import quote
from mastermind.web.reading.body import GIVEN_TWICE

LONGEST_KEY = 255
BARE_KEY = f"[!-~]{{1,{LONGEST_KEY}}}"
KEY = re.compile(f'"({BARE_KEY})"|(?!""$)({BARE_KEY})')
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


def read_key(typed: str) -> str:
    if form := KEY.fullmatch(typed.strip(" \t")):
        return form[1] or form[2]
    raise InvalidRequest(
        f"The {KEY_HEADER} must be 1 to {LONGEST_KEY} visible ASCII characters, "
        f"not {quote(typed)}.",
        KEY_HEADER,
    )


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
PlayerName = Annotated[
    str,
    PlainValidator(read_player),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": LONGEST_NAME}),
]
TimeZone = Annotated[str, PlainValidator(read_time_zone), WithJsonSchema({"type": "string"})]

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
ListedPatterns = Annotated[
    int,
    whole_number(LISTED_PATTERNS),
    Query(alias="list", description="List the first this many patterns that fit."),
]
KnownEtags = Annotated[
    str | None,
    WithJsonSchema({"type": "string"}),
    Header(alias="If-None-Match", description="The `ETag` of the response that you already have."),
]
ExpectedEtags = Annotated[
    str | None,
    WithJsonSchema({"type": "string"}),
    Header(alias="If-Match", description="Delete it only if it still has this `ETag`."),
]
IdempotencyKey = Annotated[
    str | None,
    PlainValidator(read_key),
    WithJsonSchema({"type": "string", "pattern": f"^{BARE_KEY}$"}),
    Header(
        alias=KEY_HEADER,
        description="New for each guess, and the same for its retries, which then cost no turn.",
    ),
]
JoinKey = Annotated[
    str | None,
    PlainValidator(read_key),
    WithJsonSchema({"type": "string", "pattern": f"^[!-~]{{{SHORTEST_JOIN_KEY},{LONGEST_KEY}}}$"}),
    Header(
        alias=KEY_HEADER,
        description="Random and secret. With the same name, a retry gets the same seat and key.",
    ),
]
StartKey = Annotated[
    str | None,
    WithJsonSchema({"type": "string", "pattern": f"^{BARE_KEY}$"}),
    Header(alias=KEY_HEADER, description="With a player's key: a repeat gives the same game."),
]
