"""Named types for what a request has in its path, query and headers."""

import re
from datetime import date
from typing import Annotated

from fastapi import Header, Path, Query
from pydantic import PlainValidator, WithJsonSchema

from mastermind.domain.challenge import FIRST_DAY, read_date
from mastermind.domain.game import KEY_HEADER
from mastermind.domain.history import LISTED_PATTERNS
from mastermind.domain.match import SHORTEST_JOIN_KEY
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote
from mastermind.web.schemas.fields import ANY_TURN, whole_number

LONGEST_KEY = 255
BARE_KEY = f"[!-~]{{1,{LONGEST_KEY}}}"
KEY = re.compile(f'"({BARE_KEY})"|(?!""$)({BARE_KEY})')


def read_key(typed: str) -> str:
    if form := KEY.fullmatch(typed.strip(" \t")):
        return form[1] or form[2]
    raise InvalidRequest(
        f"The {KEY_HEADER} must be 1 to {LONGEST_KEY} visible ASCII characters, "
        f"not {quote(typed)}.",
        KEY_HEADER,
    )


ChallengeId = Annotated[str, Path(description="The challenge's id.")]
Day = Annotated[
    date,
    PlainValidator(read_date, json_schema_input_type=date),
    Path(description=f"From {FIRST_DAY} to the latest date that it is anywhere on Earth."),
]
GameId = Annotated[str, Path(description="The game's id. Anyone who has it can play.")]
AfterTurn = Annotated[
    int,
    whole_number(ANY_TURN),
    Query(description="Return only the turns after this one."),
]
ListedPatterns = Annotated[
    int,
    whole_number(LISTED_PATTERNS),
    Query(alias="list", description="How many of the patterns that fit to list."),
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
        description="Send a new key with each guess. A retry with the same key costs no turn.",
    ),
]
JoinKey = Annotated[
    str | None,
    PlainValidator(read_key),
    WithJsonSchema({"type": "string", "pattern": f"^[!-~]{{{SHORTEST_JOIN_KEY},{LONGEST_KEY}}}$"}),
    Header(
        alias=KEY_HEADER,
        description="A random, secret value. A retry with it and the same name gets the same seat.",
    ),
]
StartKey = Annotated[
    str | None,
    WithJsonSchema({"type": "string", "pattern": f"^{BARE_KEY}$"}),
    Header(alias=KEY_HEADER, description="With a `Player-Key`, a retry gets the same game."),
]
