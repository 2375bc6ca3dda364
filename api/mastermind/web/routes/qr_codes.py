"""QR codes, with which the page shows a link to a phone's camera."""

from typing import Annotated

import segno
from fastapi import Request, Response
from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema

from mastermind.domain.refusals import InvalidRequest
from mastermind.web.costs import charge_work
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.responses.successes import json_response
from mastermind.web.schemas.games import Body

LONGEST_TEXT = 500
CHARACTERS_PER_REQUEST = 5  # encoding this many takes about as long as an ordinary request
MASK = 2  # any mask is valid, and choosing the best of the eight takes four times as long

router = forgiving_router("service")


def read_text(typed: object) -> str:
    if isinstance(typed, str) and 0 < len(typed) <= LONGEST_TEXT and typed.isascii():
        return typed
    # The text may hold a key, so the message does not quote it.
    raise InvalidRequest(
        f"The text must be 1 to {LONGEST_TEXT} ASCII characters; percent-encode any others.", "text"
    )


class NewQrCode(Body):
    text: Annotated[
        str,
        PlainValidator(read_text),
        WithJsonSchema({"type": "string", "pattern": f"^[ -~]{{1,{LONGEST_TEXT}}}$"}),
    ] = Field(description="The link to encode.")


class QrCode(BaseModel):
    rows: list[str] = Field(
        description="From top to bottom, with 1 for a dark square and 0 for a light one. "
        "They include the light margin that a scanner needs."
    )

    @classmethod
    def of(cls, text: str) -> "QrCode":
        code = segno.make_qr(text, mask=MASK)
        return cls(rows=["".join(map(str, row)) for row in code.matrix_iter()])


@router.post("/qr-codes", response_model=QrCode, summary="Make a QR code")
async def make_qr_code(request: Request, body: NewQrCode) -> Response:
    """The text goes in the body, because a link may hold a key. Nothing is stored or logged."""
    charge_work(request.scope, requests=len(body.text) // CHARACTERS_PER_REQUEST)
    return json_response(QrCode.of(body.text))
