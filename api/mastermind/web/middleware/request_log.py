"""A log line for each request. It names the route, never the path, since a path holds an id."""

import asyncio
import logging
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.web.middleware.fallbacks import routes_at

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
Observer = Callable[[str, str, int, float | None], None]  # method, route, status, seconds


def silence_uvicorn_paths() -> None:
    logging.getLogger("uvicorn.access").disabled = True
    logging.getLogger("uvicorn.error").addFilter(lambda line: '"WebSocket ' not in str(line.msg))


class RequestLog:
    def __init__(self, app: ASGIApp, observe: Observer | None) -> None:
        self.app = app
        self.observe = observe
        self.lines: list[str] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, status = time.perf_counter(), 500

        def note_status(message: Message) -> Awaitable[None]:
            nonlocal status
            status = message.get("status", status)
            return send(message)

        try:
            await self.app(scope, receive, note_status)
        finally:
            self.record(scope, status, time.perf_counter() - began)

    def record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in METHODS else "OTHER"
        matched = scope.get("route") or next(iter(routes_at(scope)), None)
        route = getattr(matched, "path_format", "unmatched")
        if self.observe:
            self.observe(method, route, status, None if scope.get("is_stream") else seconds)
        if not self.lines:
            asyncio.get_running_loop().call_soon(self.flush)
        self.lines.append(f"{method} {route} {status} {seconds * 1000:.1f}ms\n")

    def flush(self) -> None:
        """Write all waiting lines at once. Using `logging` would add a tenth to a guess's cost."""
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ ", time.gmtime())
        lines, self.lines = self.lines, []
        with suppress(OSError, ValueError):  # a full or closed log must not stop the game
            sys.stderr.write("".join(stamp + line for line in lines))
