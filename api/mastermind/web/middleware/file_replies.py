"""Corrections to the replies that the framework makes: the page's files, and the API's docs.

Starlette takes a file's media type from the operating system, explains a bad `Range` in plain
text, and sends no `Cache-Control`.
"""

from pathlib import PurePosixPath

from starlette.datastructures import MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.replies.problems import MalformedRequest, RangeNotSatisfiable, problem_reply

PREFIXES = ("/static", "/docs", "/openapi.json")
# On Windows the system's types come from the registry, where .js is often text/plain. A browser
# refuses to run such a module.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class FileReplies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = path_without_prefix(scope)
        if scope["type"] != "http" or not (path == "/" or path.startswith(PREFIXES)):
            return await self.app(scope, receive, send)
        problem: Response | None = None

        async def send_corrected(message: Message) -> None:
            nonlocal problem
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                problem = range_problem(message["status"], headers)
                if message["status"] < 400:
                    correct(headers, path)
            if problem is None:
                await send(message)

        await self.app(scope, receive, send_corrected)
        if problem:
            await problem(scope, receive, send)


def correct(headers: MutableHeaders, path: str) -> None:
    # A cache must ask each time, or a browser would mix the files of two releases.
    headers.setdefault("Cache-Control", "no-cache")
    media_type = MEDIA_TYPES.get(PurePosixPath(path).suffix)
    if media_type and not headers.get("Content-Type", "multipart/").startswith("multipart/"):
        headers["Content-Type"] = media_type


def range_problem(status: int, headers: MutableHeaders) -> Response | None:
    if status == 416:
        size = {"Content-Range": headers["Content-Range"]}
        return problem_reply(RangeNotSatisfiable(), headers=size)
    if status == 400 and headers.get("Content-Type", "").startswith("text/plain"):
        return problem_reply(MalformedRequest("The Range cannot be read; write it as bytes=0-99."))
    return None
