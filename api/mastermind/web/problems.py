"""Every error as an RFC 9457 problem: the status of each code, and the reply."""

import logging
import traceback
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from mastermind.domain import refusals
from mastermind.domain.refusals import Refusal
from mastermind.storage.database import error_name

MEDIA_TYPE = "application/problem+json"
log = logging.getLogger("uvicorn.error")


class MalformedBody(Refusal):
    code = "malformed_body"


class MalformedRequest(Refusal):
    code = "malformed_request"
    sentence = "The request is not valid HTTP/1.1; check its method, path and headers."


class PreflightRefused(Refusal):
    code = "preflight_refused"
    sentence = "This service does not take this origin, method or header from a browser."


class NotFound(Refusal):
    code = "not_found"
    sentence = "There is nothing at this path; /docs lists the calls."


class MethodNotAllowed(Refusal):
    code = "method_not_allowed"


class BodyTooLarge(Refusal):
    code = "body_too_large"
    sentence = "The body is over 64 KiB, the most that a request may carry."


class RateLimited(Refusal):
    code = "rate_limited"
    sentence = "This address has made too many requests; wait a moment and try again."


class InternalError(Refusal):
    code = "internal_error"
    sentence = "Something went wrong on our side; try again."


STATUSES: dict[type[Refusal], int] = {
    MalformedBody: 400,
    MalformedRequest: 400,
    PreflightRefused: 400,
    refusals.NotOwner: 403,
    NotFound: 404,
    refusals.ChallengeNotFound: 404,
    refusals.GameNotFound: 404,
    MethodNotAllowed: 405,
    refusals.GameOver: 409,
    refusals.GameInProgress: 409,
    refusals.HistoryFull: 409,
    BodyTooLarge: 413,
    refusals.InvalidRequest: 422,
    refusals.UnknownLetter: 422,
    refusals.WrongLength: 422,
    refusals.RepeatedLetter: 422,
    refusals.KeyReused: 422,
    refusals.ContradictoryFeedback: 422,
    RateLimited: 429,
    InternalError: 500,
    refusals.Unavailable: 503,
}
HEADERS = {
    413: {"Connection": "close"},  # or the server would read the rest, to reuse the connection
    503: {"Retry-After": "1"},
}
# Python renamed these two in 3.13; replies should not depend on its version.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


class FieldError(BaseModel):
    field: str = Field(description="A dotted path from zero, or the name of a header.")
    detail: str


class Problem(BaseModel):
    """An error, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: str = Field(description="One sentence that a front end can show as it is.")
    code: str = Field(description="Stable, for programs. Expect new ones.")
    errors: list[FieldError] | SkipJsonSchema[None] = Field(None, description="With every 422.")
    turn: int | SkipJsonSchema[None] = Field(
        None, description="With `contradictory_feedback`: the first turn after which nothing fits."
    )


def problem(refusal: Refusal, *others: Refusal) -> Problem:
    status = STATUSES[type(refusal)]
    errors = [FieldError(field=r.field or "body", detail=r.detail) for r in (refusal, *others)]
    return Problem(
        type="about:blank",
        title=TITLES.get(status) or HTTPStatus(status).phrase,
        status=status,
        detail=refusal.detail,
        code=refusal.code,
        errors=errors if status == 422 else None,
        turn=getattr(refusal, "turn", None),
    )


def problem_reply(*causes: Refusal, headers: dict[str, str] | None = None) -> Response:
    body = problem(*causes)
    headers = HEADERS.get(body.status, {}) | (headers or {})
    return Response(
        body.model_dump_json(exclude_none=True) + "\n", body.status, headers, MEDIA_TYPE
    )


async def on_refusal(request: Request, refusal: Refusal) -> Response:
    if isinstance(refusal, refusals.Unavailable) and refusal.__cause__:
        log.warning("Unavailable: %s", error_name(refusal.__cause__))
    return problem_reply(refusal)


def on_fault(fault: Exception) -> Response:
    frames = "".join(traceback.format_tb(fault.__traceback__))
    log.error("Internal error: %s\n%s", error_name(fault), frames.rstrip())
    return problem_reply(InternalError())


def can_refuse(*kinds: type[Refusal]) -> dict[str, Any]:
    """A route's own refusals, for `openapi_extra`. The description spells them out."""
    return {"x-refusals": [kind.code for kind in kinds]}
