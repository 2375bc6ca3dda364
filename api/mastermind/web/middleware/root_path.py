"""Serving under a prefix such as /mm, whether the proxy strips the prefix or keeps it.

FastAPI's `root_path` alone finds no mounted file once the proxy has stripped the prefix.
"""

from collections.abc import Awaitable, Iterable

from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.web.responses.successes import NEVER_CACHED


def path_without_prefix(scope: Scope) -> str:
    """Return a request's path as the routes spell it."""
    path: str = scope.get("path", "")
    return path.removeprefix(scope.get("root_path", ""))


class RootPath:
    """Gives the app what ASGI asks for: a `root_path`, and a `path` that starts with it."""

    def __init__(self, app: ASGIApp, prefix: str, routes: Iterable[BaseRoute]) -> None:
        self.app = app
        self.prefix = prefix
        # If the prefix starts like one of our routes, such as /games, we cannot tell whether the
        # proxy kept it. Then we assume that the proxy strips it.
        own_segments = {getattr(route, "path", "/").split("/")[1] for route in routes}
        self.may_be_kept = prefix.split("/")[1] not in own_segments

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "http" and not scope.get("root_path"):  # uvicorn's own option wins
            if self.may_be_kept and scope["path"] == self.prefix:
                return self.redirect_to_page(scope)(scope, receive, send)
            if not self.has_prefix(scope["path"]):
                scope["path"] = self.prefix + scope["path"]
            scope["root_path"] = self.prefix
        return self.app(scope, receive, send)

    def has_prefix(self, path: str) -> bool:
        # The metrics are served only without the prefix. Otherwise /mm/mm/metrics would get past a
        # proxy that denies /mm/metrics and strips the prefix.
        is_metrics = path.startswith(f"{self.prefix}/metrics")
        return self.may_be_kept and path.startswith(f"{self.prefix}/") and not is_metrics

    def redirect_to_page(self, scope: Scope) -> RedirectResponse:
        """The page's links are relative, so its address must end in a slash."""
        query = scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{self.prefix}/{query and '?'}{query}", 308, NEVER_CACHED)
