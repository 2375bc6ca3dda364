"""A token bucket for each client, in each worker."""

import logging
import math
import time
from collections import OrderedDict
from collections.abc import Awaitable, Sequence

from starlette.routing import BaseRoute, Route, compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.domain.wording import plural
from mastermind.settings import PERIODS, Rate
from mastermind.web.middleware.client_address import client_of, is_local
from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.responses.problems import RateLimited, problem_response

MAX_CLIENTS = 20_000  # with more, the one that has been silent longest is forgotten

log = logging.getLogger("uvicorn.error")


class Buckets:
    def __init__(self, requests: int, period: str, what: str) -> None:
        self.size = requests
        self.per_second = requests / PERIODS[period]
        self.limit = f"{plural(requests, what)} per {period}"
        # Each client's tokens, and when they were counted. The latest client comes last.
        self.levels: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, client: str, now: float) -> int:
        """Spend a token and return 0, or return the seconds until there is one."""
        tokens, then = self.levels.pop(client, (self.size, now))
        tokens = min(self.size, tokens + (now - then) * self.per_second)
        self.levels[client] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self.levels) > MAX_CLIENTS:
            self.levels.popitem(last=False)
        return 0 if tokens >= 1 else math.ceil((1 - tokens) / self.per_second)


class RateLimit:
    def __init__(self, app: ASGIApp, rate: Rate, coach_routes: Sequence[BaseRoute]) -> None:
        self.app = app
        self.coach_paths = [compile_path(r.path)[0] for r in coach_routes if isinstance(r, Route)]
        self.play = Buckets(rate.requests, rate.period, "request")
        self.coach = Buckets(max(1, rate.requests // 10), rate.period, "coach call")
        self.may_warn_of_loopback = True

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "http" and not is_local(scope):
            path = path_without_prefix(scope)
            asks_coach = any(coach_path.match(path) for coach_path in self.coach_paths)
            buckets = self.coach if asks_coach else self.play
            if path != "/health" and (wait := buckets.take(client_of(scope), time.monotonic())):
                refusal = RateLimited(
                    f"This address may make {buckets.limit}; try again in {plural(wait, 'second')}."
                )
                reply = problem_response(refusal, headers={"Retry-After": str(wait)})
                return reply(scope, receive, send)
        elif scope["type"] == "http" and self.may_warn_of_loopback:
            self.count_loopback()
        return self.app(scope, receive, send)

    def count_loopback(self) -> None:
        """Warn once if loopback is very busy, which may be the only sign of a local proxy."""
        if self.play.take("loopback", time.monotonic()):
            self.may_warn_of_loopback = False
            log.warning(
                "This machine has made over %s, but loopback is exempt from the rate limit. "
                "If these requests come through a proxy, make it send X-Forwarded-For.",
                self.play.limit,
            )
