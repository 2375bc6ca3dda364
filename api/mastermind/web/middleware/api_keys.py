"""`MASTERMIND_API_KEYS`: deciding which calls need a key, and checking it."""

from collections.abc import Awaitable, Sequence
from hashlib import sha256
from hmac import compare_digest

from fastapi.routing import APIRoute
from pydantic import SecretStr
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.service import challenges
from mastermind.web.responses.problems import ApiKeyRequired

HEADER = "X-API-Key"
OPEN_RESOURCES = {"health", "daily", "players", "me", "qr-codes"}
JOIN_CHALLENGE = "join_challenge"  # a daily's id is public, so joining one needs a key


def always_needs_key(route: APIRoute) -> bool:
    """A call needs a key unless it names something by its id, or its resource is listed as open.

    So a new way to create something is guarded without anyone having to remember it.
    """
    return "{id}" not in route.path and route.path.split("/")[1] not in OPEN_RESOURCES


def may_need_key(route: APIRoute) -> bool:
    return always_needs_key(route) or route.name == JOIN_CHALLENGE


class ApiKeys:
    def __init__(self, app: ASGIApp, keys: Sequence[SecretStr]) -> None:
        self.app, self.header = app, HEADER.lower().encode()
        # Compare hashes, which all have the same length, so that timing cannot reveal a key's
        # length.
        self.hashes = [sha256(key.get_secret_value().encode()).digest() for key in keys]

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        route = scope.get("route")
        if route is None or not may_need_key(route) or self.has_key(scope):
            return self.app(scope, receive, send)
        if always_needs_key(route):
            raise ApiKeyRequired
        return self.join_unless_daily(scope, receive, send)

    def has_key(self, scope: Scope) -> bool:
        sent = sha256(dict(scope["headers"]).get(self.header, b"").strip()).digest()
        return any(compare_digest(sent, known) for known in self.hashes)

    async def join_unless_daily(self, scope: Scope, receive: Receive, send: Send) -> None:
        challenge = await challenges.load(scope["state"]["service"], scope["path_params"]["id"])
        if challenge.day:
            raise ApiKeyRequired
        await self.app(scope, receive, send)
