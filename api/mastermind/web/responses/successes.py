"""Successful responses: JSON, `Location`, and `ETag` for clients that poll."""

from collections.abc import Mapping
from hashlib import blake2b
from importlib.metadata import version

from fastapi import Request, Response
from pydantic_core import to_json

from mastermind.web.responses.problems import PreconditionFailed

RELEASE = version("mastermind-api")
NEVER_CACHED = {"Cache-Control": "no-store"}


def json_response(
    body: object, status: int = 200, headers: Mapping[str, str] = NEVER_CACHED
) -> Response:
    line = to_json(body) + b"\n"  # so that a shell's prompt does not follow on that line
    return Response(line, status, headers, "application/json")


def location_headers(request: Request, path: str) -> dict[str, str]:
    return NEVER_CACHED | {"Location": request.scope.get("root_path", "") + path}


def created(request: Request, path: str, body: object) -> Response:
    return json_response(body, 201, location_headers(request, path))


def no_content() -> Response:
    return Response(status_code=204, headers=NEVER_CACHED)


def etag_of(*state: object) -> str:
    """Make an ETag from the values that determine a response, so a 304 need not render it."""
    return f'"{blake2b(repr((RELEASE, state)).encode(), digest_size=16).hexdigest()}"'


def is_listed(etag: str, header: str) -> bool:
    """Whether an `If-None-Match` header covers this tag, in its weak form too."""
    return header == "*" or etag in header


def check_if_match(header: str | None, etag: str | None) -> None:
    """Refuse unless `If-Match` is absent, is `*`, or lists `etag`. A weak tag never matches."""
    if header is not None and {"*", etag}.isdisjoint(map(str.strip, header.split(","))):
        raise PreconditionFailed


def etag_headers(etag: str) -> dict[str, str]:
    """Headers that let a client keep a response, but make it ask whether that is still current."""
    return {"ETag": etag, "Cache-Control": "private, no-cache"}


def not_modified(etag: str) -> Response:
    return Response(status_code=304, headers=etag_headers(etag))
