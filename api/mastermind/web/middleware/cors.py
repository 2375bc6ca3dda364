"""Calls from pages on other origins."""

from collections.abc import Awaitable, Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.web.responses.problems import PreflightRefused, problem_response

ALLOWED_HEADERS = ["Authorization", "Content-Type", "Idempotency-Key", "If-Match", "If-None-Match"]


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
        # A POST without `Origin` needs no CORS header, not even `Vary`: nothing caches its reply.
        if scope.get("method") == "POST" and b"origin" not in dict(scope["headers"]):
            return self.app(scope, receive, send)
        return super().__call__(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        reply = super().preflight_response(request_headers)
        if reply.status_code == 200:
            return reply
        cors = {name: text for name, text in reply.headers.items() if "content-" not in name}
        return problem_response(PreflightRefused(), headers=cors)
