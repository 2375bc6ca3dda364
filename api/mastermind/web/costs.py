"""What each request costs of its client's rate limit.

An ordinary request counts as one. One that sends, receives or stores much more counts as several.
"""

from collections import OrderedDict
from time import monotonic
from typing import Any, NamedTuple

from fastapi import Depends, Request
from pydantic import BaseModel
from starlette.types import Scope

from mastermind.web.limits import KIB

METER = "mastermind.meter"  # our key in the ASGI scope
MAX_CLIENTS = 20_000  # beyond this, the least recently seen client is forgotten


class Price(NamedTuple):
    free_bytes: int
    bytes_per_request: int

    def of(self, size: int, total: int) -> float:
        """Return the cost of the last `size` bytes out of `total`."""
        return max(0, min(size, total - self.free_bytes)) / self.bytes_per_request


SENDING = Price(4 * KIB, 256)
# RECEIVING is cheap, so that a class of 60 can each keep reading its standings, of about 55 KB.
# RECEIVING_MUCH is charged on top of it.
RECEIVING, RECEIVING_MUCH = Price(16 * KIB, 8 * KIB), Price(64 * KIB, KIB)
FRAME_BYTES = 32  # added for each header or chunk, which is work to parse however small it is
# The default limit allows 366,000 requests in an hour, so one client can store under 200 MB.
STORED_BYTES_PER_REQUEST = 500
ROW_BYTES = 350  # a row with its indexes, without the client's text


class Buckets:
    """A token bucket for each client. A charge always succeeds, and may leave a debt."""

    def __init__(self, size: int, seconds_to_fill: float, most_debt: float = float("inf")) -> None:
        self.size, self.per_second, self.most_debt = size, size / seconds_to_fill, most_debt
        # Each client's tokens, and when they were counted. The latest client comes last.
        self.levels: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def charge(self, client: str, cost: float) -> float:
        """Take `cost` tokens, and return how many are left."""
        now = monotonic()
        tokens, then = self.levels.pop(client, (self.size, now))
        tokens = min(self.size, tokens + (now - then) * self.per_second)
        tokens = max(tokens - cost, -self.most_debt)
        self.levels[client] = tokens, now
        if len(self.levels) > MAX_CLIENTS:
            self.levels.popitem(last=False)
        return tokens

    def seconds_until(self, client: str, tokens: float) -> float:
        """Return how long the client must wait to have this many tokens; 0 if it has them."""
        return max(0.0, (tokens - self.charge(client, 0)) / self.per_second)


class Meter:
    """Charges a client for what one request sends and receives beyond the free amounts."""

    def __init__(self, buckets: Buckets, client: str) -> None:
        self.buckets, self.client = buckets, client
        self.sent = self.received = 0

    def charge(self, cost: float) -> None:
        if cost > 0:
            self.buckets.charge(self.client, cost)

    def add_sent(self, size: int) -> None:
        self.sent += size
        self.charge(SENDING.of(size, self.sent))

    def add_received(self, size: int) -> None:
        self.received += size
        self.charge(RECEIVING.of(size, self.received) + RECEIVING_MUCH.of(size, self.received))


def charge_storage(scope: Scope, *values: object, rows: int = 1) -> None:
    """Charge the client for storing rows with these values, and one more for each item of a list.

    Every call that takes a body is charged for that body. So an endpoint calls this only if it
    stores something that was not sent, as a rematch copies its roster.
    """
    if meter := scope.get(METER):
        size = rows * ROW_BYTES + sum(map(stored_bytes, values))
        meter.charge(size // STORED_BYTES_PER_REQUEST)


def charge_work(scope: Scope, requests: int) -> None:
    """Charge the client for work that took as long as this many ordinary requests."""
    if meter := scope.get(METER):
        meter.charge(requests)


def counts_as(requests: int) -> Any:
    """For the `dependencies` of a route that is always slow. It is charged before it runs."""

    async def charge(request: Request) -> None:
        charge_work(request.scope, requests - 1)

    return Depends(charge)


def stored_bytes(value: object) -> int:
    if isinstance(value, str):
        return 2 * len(value.encode(errors="replace"))  # an index or another row may repeat it
    if isinstance(value, BaseModel):
        return sum(map(stored_bytes, vars(value).values()))
    if isinstance(value, list | tuple):
        return ROW_BYTES * len(value) + sum(map(stored_bytes, value))
    if isinstance(value, dict):
        return stored_bytes([*value, *value.values()])
    return 0
