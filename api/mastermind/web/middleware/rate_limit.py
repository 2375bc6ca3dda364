"""A token bucket for each client address, in each worker."""

import math
import time
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import ip_address, ip_network

from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.domain.refusals import plural
from mastermind.settings import PERIODS, Rate
from mastermind.web.problems import RateLimited, problem_reply

MOST_CLIENTS = 20_000  # past that, the one that was silent longest is forgotten
COACH_CALLS = {"remaining", "hint", "review", "hints"}  # the last part of their paths


@lru_cache(1024)
def client_of(host: str) -> str | None:
    """None for loopback. A forwarded address can be any text; all such share one bucket."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    address = getattr(address, "ipv4_mapped", None) or address
    return None if address.is_loopback else address.packed.hex()


def with_mapped_twins(proxies: Sequence[str]) -> list[str]:
    """A socket that takes both kinds of address reports 10.0.0.1 as ::ffff:10.0.0.1."""
    old = [network for network in map(ip_network, proxies) if network.version == 4]
    return [*proxies, *(f"::ffff:{net.network_address}/{96 + net.prefixlen}" for net in old)]


class Buckets:
    def __init__(self, requests: int, period: str, what: str) -> None:
        self.size = requests
        self.per_second = requests / PERIODS[period]
        self.limit = f"{plural(requests, what)} per {period}"
        self.levels: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, client: str, now: float) -> int:
        """Spend a token and return 0, or return the seconds until there is one."""
        tokens, then = self.levels.pop(client, (self.size, now))
        tokens = min(self.size, tokens + (now - then) * self.per_second)
        self.levels[client] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self.levels) > MOST_CLIENTS:
            self.levels.popitem(last=False)
        return 0 if tokens >= 1 else math.ceil((1 - tokens) / self.per_second)


class RateLimit:
    def __init__(self, app: ASGIApp, rate: Rate) -> None:
        self.app = app
        self.play = Buckets(rate.requests, rate.period, "request")
        self.coach = Buckets(max(1, rate.requests // 10), rate.period, "coach call")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        peer = scope.get("client")
        if scope["type"] == "http" and (client := client_of(peer[0][:64] if peer else "")):
            path = scope["path"].removeprefix(scope.get("root_path", "")).rstrip("/")
            buckets = self.coach if path.rpartition("/")[2] in COACH_CALLS else self.play
            if path != "/health" and (wait := buckets.take(client, time.monotonic())):
                refusal = RateLimited(
                    f"This address may make {buckets.limit}; try again in {plural(wait, 'second')}."
                )
                reply = problem_reply(refusal, headers={"Retry-After": str(wait)})
                return await reply(scope, receive, send)
        await self.app(scope, receive, send)
