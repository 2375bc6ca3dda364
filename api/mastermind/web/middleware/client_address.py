"""Identifying a request's client: its peer, or the address that a trusted proxy forwarded."""

import logging
from collections.abc import Awaitable, Sequence
from functools import cache, lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

LOCAL = "mastermind.local"  # our key in the ASGI scope
UNIX_PEER = ("127.0.0.1", 0)  # a Unix socket's peer has no address, so it counts as loopback
MAX_HOST_LENGTH = 64  # longer than any address; it limits the size of the cache's keys
PROXY_HEADERS = {b"x-forwarded-proto", b"x-real-ip", b"forwarded", b"via"}

ALL_TRUSTED = (
    "MASTERMIND_TRUSTED_PROXIES trusts every address. Unless your proxy overwrites "
    "X-Forwarded-For, a client can name any address there and so escape the rate limit."
)
NOT_TRUSTED = (
    "Ignoring X-Forwarded-For from an address that is not a trusted proxy. If that is your proxy, "
    "all its clients count as one until you add it to MASTERMIND_TRUSTED_PROXIES."
)
NOT_FORWARDED = (
    "A request seems to come through a proxy that does not send X-Forwarded-For. All its clients "
    "count as one, and if it is on this machine, the rate limit is off for them."
)

log = logging.getLogger("uvicorn.error")


def client_of(scope: Scope) -> str:
    """Return a name for the request's client, as the key of its limits. Never log it."""
    return client_at((scope.get("client") or UNIX_PEER)[0][:MAX_HOST_LENGTH])


def is_local(scope: Scope) -> bool:
    """Whether the request began on this machine. A forwarded address never counts as local."""
    return bool(scope.get(LOCAL))


@lru_cache(4096)
def client_at(host: str) -> str:
    """Return the name of the client at an address.

    One IPv6 subscriber has a whole /64 to choose from, so that network is one client. A forwarded
    address can be any text; all values that are not IP addresses count as one client.
    """
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    # A socket that takes both kinds of address reports 10.0.0.1 as ::ffff:10.0.0.1.
    if isinstance(address, IPv6Address) and not address.ipv4_mapped:
        return f"{IPv6Address(int(address) >> 64 << 64)}/64"
    return str(getattr(address, "ipv4_mapped", None) or address)


class ClientAddress:
    """Takes the client's address from a trusted proxy, and warns once of a misconfigured one."""

    def __init__(self, app: ASGIApp, trusted_proxies: Sequence[str]) -> None:
        self.app = app
        networks = [ip_network(proxy) for proxy in trusted_proxies]
        mapped = [f"::ffff:{net[0]}/{96 + net.prefixlen}" for net in networks if net.version == 4]
        forward = ProxyHeadersMiddleware(cast(Any, app), [*trusted_proxies, *mapped])
        self.forward, self.proxies = cast(ASGIApp, forward), forward.trusted_hosts
        self.warn_once = cache(log.warning)
        if any(network.prefixlen == 0 for network in networks):
            self.warn_once(ALL_TRUSTED)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "http":
            peer, _ = scope["client"] = scope.get("client") or UNIX_PEER
            headers = dict(scope["headers"])
            if b"x-forwarded-for" in headers:
                if peer in self.proxies:
                    return self.forward(scope, receive, send)
                self.warn_once(NOT_TRUSTED)
            # nginx's plain proxy_pass adds no header, but it does speak HTTP/1.0.
            elif scope["http_version"] == "1.0" or not PROXY_HEADERS.isdisjoint(headers):
                is_probe = scope["path"].endswith("/health")
                if peer in self.proxies and not is_probe:
                    self.warn_once(NOT_FORWARDED)
            scope[LOCAL] = client_at(peer).startswith("127.") or peer == "::1"
        return self.app(scope, receive, send)
