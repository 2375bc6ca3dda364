"""The rate limit, which keeps one client from slowing the others. Each worker has its own counts.

A call of the API is refused when its client's allowance is spent. Files, preflights and the health
check have an allowance of their own, and past it they are slowed down but not refused.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable
from itertools import chain
from weakref import WeakValueDictionary

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.domain.wording import plural
from mastermind.settings import PERIODS, Rate
from mastermind.web.costs import FRAME_BYTES, METER, Buckets, Meter
from mastermind.web.limits import MAX_BODY_BYTES
from mastermind.web.middleware import holding
from mastermind.web.middleware.client_address import client_of, is_local
from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.reading.body import has_body
from mastermind.web.responses.problems import CLIENT_LEFT_STATUS, RateLimited

CHUNKED_BYTES = "mastermind.chunked_bytes"  # our protocol puts it in the ASGI scope
PACED_PATHS = {"", "/health", "/docs", "/openapi.json"}
PACED_PER_SECOND = 1000  # so 60 pupils behind one address can all open the page in a few seconds
STANDINGS_AT_ONCE = 2  # the most writes that return standings that a client may run at once

log = logging.getLogger("uvicorn.error")


async def run_metered(
    app: ASGIApp, meter: Meter, scope: Scope, receive: Receive, send: Send
) -> None:
    """Run a request. Charge what it sends before any work is done, and its response as it goes."""
    scope[METER], headers = meter, scope["headers"]
    head = len(scope["path"]) + len(scope["query_string"]) + FRAME_BYTES * len(headers)
    body = min(float(dict(headers).get(b"content-length", 0)), MAX_BODY_BYTES)
    meter.add_sent(head + sum(map(len, chain.from_iterable(headers))) + int(body))

    async def send_metered(message: Message) -> None:
        # Only a stream's first message is charged, since other clients cause the later ones.
        if "body" in message and not (meter.received and scope.get("is_stream")):
            if meter.received and (debt_seconds := meter.buckets.seconds_until(meter.client, 0)):
                await asyncio.sleep(min(debt_seconds, holding.HOLD_SECONDS))  # between parts
            meter.add_received(len(message["body"]))
        await send(message)

    try:
        await app(scope, receive, send_metered)
    finally:
        if CHUNKED_BYTES in scope:
            meter.add_sent(scope[CHUNKED_BYTES])


class Pacing:
    """Slows down a client that asks for very many files, preflights or health checks."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.buckets = Buckets(PACED_PER_SECOND, 1, most_debt=PACED_PER_SECOND)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope.get("method") in ("GET", "HEAD", "OPTIONS") and not is_local(scope):
            path = path_without_prefix(scope).rstrip("/")
            is_file = path in PACED_PATHS or path.startswith("/static")
            if scope["method"] == "OPTIONS" or (is_file and not has_body(dict(scope["headers"]))):
                return self.pace(scope, receive, send)
        return self.app(scope, receive, send)

    async def pace(self, scope: Scope, receive: Receive, send: Send) -> None:
        meter = Meter(self.buckets, client_of(scope))
        wait = self.buckets.seconds_until(meter.client, 1)
        meter.charge(1)
        if wait and not await holding.hold(scope, receive, wait):
            return await Response(status_code=CLIENT_LEFT_STATUS)(scope, receive, send)
        await run_metered(self.app, meter, scope, receive, send)


class RateLimit:
    """Refuses a call whose client has no allowance left."""

    def __init__(self, app: ASGIApp, rate: Rate) -> None:
        self.app, self.period = app, rate.period
        self.requests = Buckets(rate.requests, PERIODS[rate.period])
        self.coach_calls = Buckets(max(1, rate.requests // 10), PERIODS[rate.period])
        self.standings: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.may_warn_of_loopback = True

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http" or METER in scope:
            return self.app(scope, receive, send)
        if is_local(scope):
            if self.may_warn_of_loopback:
                self.count_loopback()
            return self.app(scope, receive, send)
        client, route = client_of(scope), scope.get("route")
        if route and route.asks_coach:
            # A coach call's size is charged to the main allowance, so that must not be in debt.
            self.require(self.requests, client, 0)
            self.require(self.coach_calls, client, 1)
        else:
            self.require(self.requests, client, 1)
        meter = Meter(self.requests, client)
        if route and route.shows_standings and scope["method"] != "GET":
            return self.run_few_at_once(meter, scope, receive, send)
        return run_metered(self.app, meter, scope, receive, send)

    async def run_few_at_once(
        self, meter: Meter, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Limit how many of a client's writes that return standings run at the same time.

        Long standings keep the writer busy, and are charged only after they are built. Without this
        limit, a client could queue any number of them ahead of everyone else's guesses.
        """
        async with self.standings.setdefault(meter.client, asyncio.Semaphore(STANDINGS_AT_ONCE)):
            self.require(self.requests, meter.client, 0)
            await run_metered(self.app, meter, scope, receive, send)

    def require(self, buckets: Buckets, client: str, tokens: int) -> None:
        """Take these tokens, or refuse the request."""
        if wait := math.ceil(buckets.seconds_until(client, tokens)):
            raise RateLimited(
                f"This address may make {self.limit_of(buckets)}, and a large one counts as "
                f"several; try again in {plural(wait, 'second')}.",
                wait,
            )
        buckets.charge(client, tokens)

    def limit_of(self, buckets: Buckets) -> str:
        what = "request" if buckets is self.requests else "coach call"
        return f"{plural(buckets.size, what)} per {self.period}"

    def count_loopback(self) -> None:
        """Warn once if loopback is very busy, which may be the only sign of a local proxy."""
        if self.requests.charge("loopback", 1) < 0:
            self.may_warn_of_loopback = False
            log.warning(
                "This machine has made over %s, but loopback is exempt from the rate limit. "
                "If these requests come through a proxy, make it send X-Forwarded-For.",
                self.limit_of(self.requests),
            )
