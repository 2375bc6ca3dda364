"""Flags and `MASTERMIND_` variables, read once. A flag wins over its variable."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from ipaddress import ip_network
from typing import Any, NamedTuple, Self

from mastermind.domain.reading import Bounds
from mastermind.domain.wording import quote
from mastermind.setup_error import SetupError

PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
MIGRATED_VARIABLE = "_MASTERMIND_MIGRATED"  # `serve` sets it for its workers
# Kubernetes sets MASTERMIND_PORT=tcp://10.0.0.11:8000 if it has a Service named mastermind.
SERVICE_LINK = re.compile(r"(tcp|udp|sctp)://\S+:[0-9]+")


class Rate(NamedTuple):
    requests: int
    period: str


def read_rate(text: str) -> Rate | None:
    if text.lower() == "off":
        return None
    form = re.fullmatch(rf"([1-9][0-9]{{0,11}}) */ *({'|'.join(PERIODS)})s?", text.lower())
    if form is None:
        raise ValueError(
            f"Write a limit as 6000/minute (or /second, /hour, /day) or off, not {quote(text)}."
        )
    return Rate(int(form[1]), form[2])


def read_switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "1", "off", "false", "0"):
        raise ValueError(f"Write on or off, not {quote(text)}.")
    return text.lower() in ("on", "true", "1")


def read_origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/") for origin in text.lower().replace(",", " ").split())
    for origin in origins:
        if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/*]+", origin):
            raise ValueError(f"Write an origin as https://example.org or *, not {quote(origin)}.")
    return origins


def read_proxies(text: str) -> tuple[str, ...]:
    proxies = text.replace(",", " ").split()
    if "*" in proxies:
        return ("0.0.0.0/0", "::/0")
    return tuple(str(ip_network(proxy, strict=False)) for proxy in proxies)


def read_root_path(text: str) -> str:
    """Return a prefix such as `/mm`, with no slash at its end, or "" for none."""
    segments = [segment for segment in text.split("/") if segment]
    if not all(
        re.fullmatch(r"[A-Za-z0-9._~-]+", segment) and segment.strip(".") for segment in segments
    ):
        raise ValueError(
            f"Write a prefix as /mm, in letters, digits and - . _ ~, not {quote(text)}."
        )
    return "".join(f"/{segment}" for segment in segments)


READERS: dict[str, Callable[[str], Any]] = {
    "host": str,
    "port": Bounds("port", 0, 65535).read,
    "workers": Bounds("number of workers", 1, 256).read,
    "root_path": read_root_path,
    "idle_timeout": Bounds("idle timeout in seconds", 1, PERIODS["day"]).read,
    "database": str,
    "cors_origins": read_origins,
    "rate_limit": read_rate,
    "trusted_proxies": read_proxies,
    "metrics": read_switch,
}
LISTS = ("cors_origins", "trusted_proxies")  # for these, empty means none, not the default


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    root_path: str = ""
    # In seconds. A load balancer usually waits 60, and may send a 502 if we hang up before it does.
    idle_timeout: int = 75
    database: str = "mastermind.db"
    cors_origins: tuple[str, ...] = ("*",)
    rate_limit: Rate | None = Rate(6000, "minute")  # noqa: RUF009 (a tuple cannot change)
    trusted_proxies: tuple[str, ...] = ("127.0.0.0/8", "::1/128")
    metrics: bool = False

    @classmethod
    def read(cls, flags: Mapping[str, Any] | None = None) -> Self:
        values = {}
        for name, read in READERS.items():
            source, text = f"--{name.replace('_', '-')}", (flags or {}).get(name)
            if text is None:
                source = f"MASTERMIND_{name.upper()}"
                text = os.environ.get(source)
                if name == "port" and SERVICE_LINK.fullmatch(text or ""):
                    continue
            if text is not None and (text.strip() or name in LISTS):
                try:
                    values[name] = read(text.strip())
                except ValueError as error:
                    raise SetupError(f"{source}: {error}") from None
        return cls(**values)
