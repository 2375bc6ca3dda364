"""What no route handles: HEAD, a trailing slash, an unknown path or method, and every error."""

import asyncio
from collections.abc import Awaitable

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.domain.refusals import Overloaded, Unavailable
from mastermind.domain.wording import quote
from mastermind.web.middleware.holding import hold
from mastermind.web.responses.problems import (
    MethodNotAllowed,
    NotFound,
    problem_response,
    response_to,
)


def routes_at(scope: Scope) -> list[BaseRoute]:
    """Return the routes with this request's path, whatever their methods."""
    root = scope.get("app_root_path", scope.get("root_path", ""))  # as it was before any mount
    asked = {**scope, "root_path": root}
    asked["path"] = trimmed_path(asked)
    return [route for route in scope["app"].routes if route.matches(asked)[0] != Match.NONE]


def trimmed_path(scope: Scope) -> str:
    """Return the path without trailing slashes. The root keeps one."""
    trimmed: str = scope["path"].rstrip("/")
    return trimmed if trimmed != scope.get("root_path", "") else trimmed + "/"


class Fallbacks:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if scope["path"].endswith("/"):
            scope["path"] = trimmed_path(scope)
        if scope["method"] == "HEAD":
            # We change a copy, so that the server still sees HEAD and drops the body.
            scope = {**scope, "method": "GET", "is_head": True}
        has_started = False

        def note_start(message: Message) -> Awaitable[None]:
            nonlocal has_started
            has_started = True
            return send(message)

        try:
            await self.app(scope, receive, note_start)
            return
        except Exception as error:  # here, inside CORS, so that a browser can read a 500 too
            response = response_to(error)
            is_held = response.status_code == 429 or isinstance(error, Overloaded)
        except asyncio.CancelledError:  # the server is shutting down and will wait no longer
            response = response_to(Unavailable("The service is stopping; try again in a moment."))
            is_held = False
        if has_started:
            return  # the server then closes the connection, so the client sees the failure
        if is_held:
            await hold(scope, receive)
        if response.status_code == 413:
            return await send_and_linger(response, scope, receive, send)
        await response(scope, receive, send)


async def send_and_linger(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    """Send a whole response at once, but discard the request's body for a moment before closing.

    Closing with unread data resets the connection, and the client may then lose the response.
    """
    status, headers = response.status_code, response.raw_headers
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    await hold(scope, receive)
    await send({"type": "http.response.body"})


async def on_unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code != 405:
        return problem_response(NotFound())
    methods = {m for route in routes_at(request.scope) for m in getattr(route, "methods", ["GET"])}
    allowed = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
    refusal = MethodNotAllowed(f"This path takes {allowed}, not {quote(request.method)}.")
    return problem_response(refusal, headers={"Allow": allowed})
