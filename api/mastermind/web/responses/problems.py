"""Every error as an RFC 9457 problem: the status of each code, and the response."""

import logging
import traceback
from http import HTTPStatus
from typing import Any

from fastapi import Response

from mastermind.domain import refusals
from mastermind.domain.refusals import Refusal
from mastermind.storage.connections.errors import error_name
from mastermind.web import limits
from mastermind.web.schemas.problems import FieldError, Problem

MEDIA_TYPE = "application/problem+json"
CLIENT_LEFT_STATUS = 499  # only the log and the metrics see it; nginx uses the same number
TOO_MANY_CHUNKS = f"The body has over {limits.MAX_BODY_CHUNKS:,} chunks; send larger ones."
log = logging.getLogger("uvicorn.error")


class MalformedBody(Refusal):
    code = "malformed_body"


class MalformedRequest(Refusal):
    code = "malformed_request"
    sentence = "The request is not valid HTTP/1.1; check its method, path and headers."


class PreflightRefused(Refusal):
    code = "preflight_refused"
    sentence = "This service does not take this origin, method or header from a browser."


class ApiKeyRequired(Refusal):
    code = "api_key_required"
    sentence = "This call needs a valid X-API-Key header; ask the service's operator for a key."


class OriginNotAllowed(Refusal):
    code = "origin_not_allowed"
    sentence = "This service takes no changes from this site; ask its operator to list the origin."


class NotFound(Refusal):
    code = "not_found"
    sentence = "There is nothing at this path; /docs lists the calls."


class MethodNotAllowed(Refusal):
    code = "method_not_allowed"


class PreconditionFailed(Refusal):
    code = "precondition_failed"
    sentence = (
        "If-Match does not name the current ETag, so nothing was deleted; read it again, and "
        "send it without any W/ in front."
    )


class BodyTooLarge(Refusal):
    code = "body_too_large"
    sentence = f"The body is over {limits.MAX_BODY_BYTES // limits.KIB} KiB; send a smaller one."


class HeadTooLarge(Refusal):
    code = "head_too_large"
    sentence = (
        f"The request's path and headers are over {limits.MAX_HEAD_BYTES // limits.KIB} KiB, "
        f"or there are over {limits.MAX_HEADER_FIELDS:,} headers."
    )


class RequestTimeout(Refusal):
    code = "request_timeout"
    sentence = f"The request took over {limits.REQUEST_SECONDS:g} seconds to arrive; send it again."


class RangeNotSatisfiable(Refusal):
    code = "range_not_satisfiable"
    sentence = "The Range starts past the end of the file; Content-Range gives its size."


class RateLimited(Refusal):
    code = "rate_limited"
    sentence = "This address has made too many requests; wait a moment and try again."

    def __init__(self, detail: str | None = None, seconds: int = 1) -> None:
        super().__init__(detail)
        self.seconds = seconds


class InternalError(Refusal):
    code = "internal_error"
    sentence = "Something went wrong on our side; try again."


STATUSES: dict[type[Refusal], int] = {
    MalformedBody: 400,
    MalformedRequest: 400,
    PreflightRefused: 400,
    ApiKeyRequired: 401,
    OriginNotAllowed: 403,
    refusals.UnknownPlayer: 401,
    refusals.NotOwner: 403,
    refusals.NotEntrant: 403,
    refusals.RemovedFromLeague: 403,
    NotFound: 404,
    refusals.ChallengeNotFound: 404,
    refusals.GameNotFound: 404,
    refusals.MatchNotFound: 404,
    refusals.LeagueNotFound: 404,
    refusals.EntrantNotFound: 404,
    MethodNotAllowed: 405,
    RequestTimeout: 408,
    refusals.GameOver: 409,
    refusals.WrongTurn: 409,
    refusals.GameInProgress: 409,
    refusals.HistoryFull: 409,
    refusals.MatchFull: 409,
    refusals.LeagueFull: 409,
    refusals.NameTaken: 409,
    refusals.NoRoundsLeft: 409,
    refusals.WrongRound: 409,
    refusals.MatchNotStarted: 409,
    refusals.MatchOver: 409,
    refusals.MatchInProgress: 409,
    refusals.PartOfMatch: 409,
    refusals.KeyTaken: 409,
    refusals.AlreadyPlayed: 409,
    refusals.WaitingForRival: 409,
    PreconditionFailed: 412,
    BodyTooLarge: 413,
    RangeNotSatisfiable: 416,
    refusals.InvalidRequest: 422,
    refusals.UnknownLetter: 422,
    refusals.WrongLength: 422,
    refusals.RepeatedLetter: 422,
    refusals.InconsistentGuess: 422,
    refusals.KeyReused: 422,
    refusals.ContradictoryFeedback: 422,
    refusals.BoardTooLarge: 422,
    refusals.NoSuchPuzzle: 422,
    RateLimited: 429,
    refusals.TooManyStreams: 429,
    HeadTooLarge: 431,
    InternalError: 500,
    refusals.Unavailable: 503,
    refusals.Overloaded: 503,
}
HEADERS = {
    413: {"Connection": "close"},  # or the server would read the rest, to reuse the connection
    429: {"Retry-After": "5"},
    503: {"Retry-After": "1"},
}
# Python renamed these in 3.13; responses should not depend on its version.
TITLES = {413: "Content Too Large", 416: "Range Not Satisfiable", 422: "Unprocessable Content"}


def problem(refusal: Refusal, *others: Refusal) -> Problem:
    """Build a problem. Only the fields that apply to this refusal are set, and so are sent."""
    status = STATUSES[type(refusal)]
    body = Problem(
        type="about:blank",
        title=TITLES.get(status) or HTTPStatus(status).phrase,
        status=status,
        detail=refusal.detail,
        code=refusal.code,
    )
    if status == 422:
        causes = (refusal, *others)
        body.errors = [FieldError(field=c.field or "body", detail=c.detail) for c in causes]
    if refusal.turn is not None:
        body.turn = refusal.turn
    if isinstance(refusal, refusals.ContradictoryFeedback):
        body.suspects = None if refusal.suspects is None else list(refusal.suspects)
    return body


def problem_response(*causes: Refusal, headers: dict[str, str] | None = None) -> Response:
    body = problem(*causes)
    headers = {"Cache-Control": "no-store"} | HEADERS.get(body.status, {}) | (headers or {})
    line = body.model_dump_json(exclude_unset=True) + "\n"
    return Response(line, body.status, headers, MEDIA_TYPE)


def response_to(error: Exception) -> Response:
    """Return the response to a refusal or an internal error, and log what the operator needs."""
    if not isinstance(error, Refusal):
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("Internal error: %s\n%s", error_name(error), frames.rstrip())
        return problem_response(InternalError())
    if isinstance(error, refusals.Unavailable) and error.__cause__:
        log.warning("Unavailable: %s", error_name(error.__cause__))
    error.__traceback__ = None  # break a reference cycle, which would keep the body in memory
    if isinstance(error, RateLimited):
        return problem_response(error, headers={"Retry-After": str(error.seconds)})
    if isinstance(error, ApiKeyRequired):
        return problem_response(error, headers={"WWW-Authenticate": "APIKey"})
    return problem_response(error)


def can_refuse(*kinds: type[Refusal]) -> dict[str, Any]:
    """List a route's own refusals, as its `openapi_extra`. The description expands the list."""
    return {"x-refusals": [kind.code for kind in kinds]}
