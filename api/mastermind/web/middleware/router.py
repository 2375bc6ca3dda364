"""Finding and calling an API route, which FastAPI's router does at several times the cost.

These are two steps, so that the middleware between them, such as the rate limit, knows the route.
Any other request goes on to FastAPI, which serves the page and the docs, or sends 404 or 405.
"""

from collections import defaultdict
from collections.abc import Awaitable, Sequence

from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.reading.forgiving import ForgivingRoute


def first_segment(path: str) -> str:
    return path[1:].partition("/")[0]


class FindRoute:
    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self.app = app
        self.routes: dict[tuple[str | None, str], list[ForgivingRoute]] = defaultdict(list)
        for route in routes:
            if isinstance(route, ForgivingRoute):
                for method in route.methods or ():
                    self.routes[method, first_segment(route.path)].append(route)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        path = path_without_prefix(scope)
        scope.pop("route", None)  # an app that mounts ours has put its own route there
        for route in self.routes.get((scope.get("method"), first_segment(path)), ()):
            if found := route.path_regex.match(path):
                scope["route"], scope["path_params"] = route, found.groupdict()
                break
        return self.app(scope, receive, send)


class CallRoute:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        respond: ASGIApp = scope["route"].respond if "route" in scope else self.app
        return respond(scope, receive, send)
