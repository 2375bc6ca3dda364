"""Corrections to the responses of the page and the docs: caching, and a bad `Range`."""

import mimetypes

from starlette.datastructures import MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.responses.problems import (
    MalformedRequest,
    RangeNotSatisfiable,
    problem_response,
)

PREFIXES = ("/static", "/docs", "/openapi.json")
# On Windows the system's types come from the registry, where .js is often text/plain.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class FileResponses:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        for suffix, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = path_without_prefix(scope) if scope.get("method") == "GET" else ""
        if not (path == "/" or path.startswith(PREFIXES)):
            return await self.app(scope, receive, send)
        problem: Response | None = None

        async def send_corrected(message: Message) -> None:
            nonlocal problem
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-cache")  # or two releases' files would mix
                problem = range_problem(message["status"], headers)
            if problem is None:
                await send(message)

        await self.app(scope, receive, send_corrected)
        if problem:
            await problem(scope, receive, send)


def range_problem(status: int, headers: MutableHeaders) -> Response | None:
    if status == 416:
        size = {"Content-Range": headers["Content-Range"]}
        return problem_response(RangeNotSatisfiable(), headers=size)
    if status == 400:
        return problem_response(
            MalformedRequest("The Range cannot be read; write it as bytes=0-99.")
        )
    return None
