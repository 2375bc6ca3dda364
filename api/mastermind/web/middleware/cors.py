"""Calls from pages on other origins."""

from collections.abc import Awaitable, Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.web.responses.problems import OriginNotAllowed, PreflightRefused, problem_response

ALLOWED_HEADERS = [
    "Authorization",
    "Content-Type",
    "Idempotency-Key",
    "If-Match",
    "If-None-Match",
    "Player-Key",
    "X-API-Key",
]
SAFE_METHODS = {"GET", "HEAD", "OPTIONS"}


class Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=["*"],  # so that a page can read the 405 too
            allow_headers=ALLOWED_HEADERS,
            expose_headers=["Location", "ETag", "Retry-After"],
            max_age=7200,
        )

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:  # type: ignore[override]
        # A POST without `Origin` needs no CORS header, not even `Vary`: its response is not cached.
        if scope.get("method") == "POST" and b"origin" not in dict(scope["headers"]):
            return self.app(scope, receive, send)
        return super().__call__(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        cors = {name: text for name, text in response.headers.items() if "content-" not in name}
        return problem_response(PreflightRefused(), headers=cors)


class OriginCheck:
    """Refuses a change from an origin that is not listed.

    CORS alone only hides the response: a browser posts a form to any site without a preflight.
    """

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self.app, self.origins = app, set(origins)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "http" and scope["method"] not in SAFE_METHODS:
            headers = Headers(scope=scope)
            origin = headers.get("Origin")
            if not (origin is None or origin in self.origins or is_own_origin(headers)):
                raise OriginNotAllowed
        return self.app(scope, receive, send)


def is_own_origin(headers: Headers) -> bool:
    """Whether a request comes from a page of the service itself.

    `Sec-Fetch-Site` says so even where a proxy has changed `Host`. No script can set it, but a
    browser sends it only to HTTPS and localhost.
    """
    if site := headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    return headers["Origin"].lower().partition("://")[2] == headers.get("Host", "?").lower()
