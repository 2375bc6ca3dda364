"""Choosing the proxy for one service.

httpx would set up every proxy in the environment, and raise on one that it does not even need.
"""

from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

import httpx

from mastermind.setup_error import SetupError

# Connections are not reused, because the service closes an idle one while the player thinks.
NO_REUSE = httpx.Limits(max_keepalive_connections=0)


def is_local(url: httpx.URL) -> bool:
    try:
        return ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"


def proxy_for(url: httpx.URL) -> str | None:
    # NO_PROXY may name a host with its port, and an IPv6 address with or without brackets.
    if is_local(url) or proxy_bypass(url.netloc.decode()) or proxy_bypass(url.host):
        return None
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def transport_through(proxy: str | None) -> httpx.HTTPTransport:
    try:
        return httpx.HTTPTransport(proxy=proxy, limits=NO_REUSE)
    except ImportError:
        problem = "A SOCKS proxy needs the package socksio; install it"
    except (ValueError, httpx.InvalidURL):  # its message may quote the proxy's password
        problem = "Your proxy is not an http, https or socks5 URL; correct it"
    raise SetupError(f"{problem}, or name the service's host in NO_PROXY.")
