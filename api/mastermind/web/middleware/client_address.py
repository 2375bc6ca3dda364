"""Who a request's client is: its peer, or the address that a trusted proxy forwarded."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.types import ASGIApp, Receive, Scope, Send

CLIENT, LOCAL = "mastermind.client", "mastermind.local"  # our keys in the ASGI scope
UNIX_PEER = "127.0.0.1"  # a Unix socket's peer has no address, so it counts as loopback
MAX_HOPS = 16  # of X-Forwarded-For, counted from its end
MAX_HOST_LENGTH = 64  # longer than any address; it limits the size of the caches' keys
PROXY_HEADERS = {b"x-forwarded-for", b"x-forwarded-proto", b"x-real-ip", b"forwarded", b"via"}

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
    """Return a name for the request's client, for sharing things out fairly. Never log it."""
    return scope.get(CLIENT) or client_at(peer_of(scope))


def is_local(scope: Scope) -> bool:
    """Whether the request began on this machine. A forwarded address never counts as local."""
    return bool(scope.get(LOCAL))


def peer_of(scope: Scope) -> str:
    peer = scope.get("client")
    return peer[0][:MAX_HOST_LENGTH] if peer else UNIX_PEER


@lru_cache(4096)
def client_at(host: str) -> str:
    """Return the name of the client at an address.

    One IPv6 subscriber has a whole /64 to choose from, so that network is one client. A forwarded
    address can be any text; all values that are not IP addresses count as one client.
    """
    address = read_address(host)
    if address is None:
        return "unknown"
    if address.version == 4:
        return str(address)
    return f"{IPv6Address(int(address) >> 64 << 64)}/64"


def read_address(host: str) -> IPv4Address | IPv6Address | None:
    """Read `192.0.2.1`, `192.0.2.1:4711`, `2001:db8::1` or `[2001:db8::1]:4711`."""
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    try:
        address = ip_address(host)
    except ValueError:
        return None
    # A socket that takes both kinds of address reports 10.0.0.1 as ::ffff:10.0.0.1.
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(4096)
def is_loopback(host: str) -> bool:
    address = read_address(host)
    return address is not None and address.is_loopback


class ClientAddress:
    """Works out each request's client once, for `client_of` and `is_local`.

    It also tells the operator, once for each cause, when a proxy seems to be set up wrongly.
    """

    def __init__(self, app: ASGIApp, trusted_proxies: Sequence[str]) -> None:
        self.app = app
        self.proxies = [ip_network(proxy) for proxy in trusted_proxies]
        self.trusts = lru_cache(4096)(self.is_proxy)
        self.warn_once = cache(log.warning)
        if any(proxy.prefixlen == 0 for proxy in self.proxies):
            self.warn_once(ALL_TRUSTED)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            peer = peer_of(scope)
            scope[CLIENT], scope[LOCAL] = client_at(peer), is_loopback(peer)
            proxy_headers = [header for header in scope["headers"] if header[0] in PROXY_HEADERS]
            # nginx's plain proxy_pass adds no header, but it does speak HTTP/1.0.
            if proxy_headers or scope.get("http_version") == "1.0":
                self.look_behind_proxy(scope, peer, proxy_headers)
        await self.app(scope, receive, send)

    def look_behind_proxy(
        self, scope: Scope, peer: str, proxy_headers: list[tuple[bytes, bytes]]
    ) -> None:
        forwarded = [value for name, value in proxy_headers if name == b"x-forwarded-for"]
        if forwarded and self.trusts(peer):
            origin = self.origin(b",".join(forwarded).decode("latin-1"))
            scope[CLIENT], scope[LOCAL] = client_at(origin), False
        elif forwarded:
            self.warn_once(NOT_TRUSTED)
        elif self.trusts(peer) and not scope["path"].endswith("/health"):  # a proxy's own probe
            self.warn_once(NOT_FORWARDED)

    def is_proxy(self, host: str) -> bool:
        address = read_address(host)
        return address is not None and any(address in proxy for proxy in self.proxies)

    def origin(self, forwarded_for: str) -> str:
        """Each proxy appends its own peer, so the client is the last hop that is not a proxy."""
        hops = [hop.strip()[:MAX_HOST_LENGTH] for hop in forwarded_for.rsplit(",", MAX_HOPS)]
        return next((hop for hop in reversed(hops) if not self.trusts(hop)), hops[0])
