"""The service's settings. A flag overrides its `MASTERMIND_` variable, which overrides a file."""

import os
import re
from collections.abc import Callable, Mapping
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from mastermind.domain.reading import Bounds
from mastermind.domain.wording import quote
from mastermind.setup_error import SetupError

PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
PREFIX = "MASTERMIND_"
SHORTEST_API_KEY = 16
DAYS = re.compile(r"[0-9]{1,6}(\.[0-9]+)?")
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


def read_api_keys(text: str) -> list[str]:
    """Split a list of keys. An error names a key by its position, and never quotes it."""
    keys = text.replace(",", " ").split()
    for position, key in enumerate(keys, 1):
        if not re.fullmatch(r"[!-~]+", key) or '"' in key or "'" in key:
            raise ValueError(
                f"Key {position} has a quotation mark or a character that is not ASCII. "
                "Write the keys without quotes, separated by commas."
            )
        if len(key) < SHORTEST_API_KEY:
            raise ValueError(
                f"Key {position} has under {SHORTEST_API_KEY} characters, so it could be guessed. "
                "Make one with: openssl rand -hex 24"
            )
    return keys


def read_keep_days(text: str) -> float:
    if not DAYS.fullmatch(text) or float(text) == 0:
        raise ValueError(f"Write a positive number of days, such as 90 or 0.5, not {quote(text)}.")
    return float(text)


def from_text(read: Callable[[str], object]) -> BeforeValidator:
    """Use this function on a flag's or a variable's text. Other values go straight to pydantic."""
    return BeforeValidator(lambda value: read(value.strip()) if isinstance(value, str) else value)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        enable_decoding=False,  # a list is separated by commas, and is not JSON
        frozen=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    host: str = "127.0.0.1"
    port: Annotated[int, from_text(Bounds("port", 0, 65535).read)] = 8000
    workers: Annotated[int, from_text(Bounds("number of workers", 1, 256).read)] = 1
    root_path: Annotated[str, from_text(read_root_path)] = ""
    # A load balancer usually waits 60 seconds, and may send a 502 if we hang up before it does.
    idle_timeout: Annotated[int, from_text(Bounds("idle timeout in seconds", 1, 86400).read)] = 75
    database: str = Field(default="mastermind.db", repr=False)  # a URL may hold a password
    cors_origins: Annotated[tuple[str, ...], from_text(read_origins)] = ("*",)
    rate_limit: Annotated[Rate | None, from_text(read_rate)] = Rate(6000, "minute")
    trusted_proxies: Annotated[tuple[str, ...], from_text(read_proxies)] = (
        "127.0.0.0/8",
        "::1/128",
    )
    metrics: Annotated[bool, from_text(read_switch)] = False
    api_keys: Annotated[tuple[SecretStr, ...], from_text(read_api_keys)] = ()
    keep_days: Annotated[float | None, from_text(read_keep_days)] = None

    @model_validator(mode="before")
    @classmethod
    def use_defaults_for_blanks(cls, values: dict[str, Any]) -> dict[str, Any]:
        """A blank setting has its default, except that a blank list is an empty list."""
        lists = ("cors_origins", "trusted_proxies")
        return {name: text for name, text in values.items() if str(text).strip() or name in lists}

    @classmethod
    def read(cls, flags: Mapping[str, Any] | None = None) -> Self:
        """Read a command's settings. A bad value raises a SetupError that names its source."""
        given = {name: text for name, text in (flags or {}).items() if text is not None}
        if SERVICE_LINK.fullmatch(os.environ.get("MASTERMIND_PORT", "")):
            del os.environ["MASTERMIND_PORT"]
        if "env_file" in given:
            load_env_file(given["env_file"])
        try:
            return cls(**{name: given[name] for name in cls.model_fields if name in given})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = str(error["loc"][0])
            source = f"--{name.replace('_', '-')}" if name in given else PREFIX + name.upper()
            raise SetupError(f"{source}: {error['msg'].removeprefix('Value error, ')}") from None


VARIABLES = [PREFIX + name.upper() for name in Settings.model_fields]


def load_env_file(path: str) -> None:
    """Add a file's variables to the environment, where the workers and libpq find them too.

    A line that cannot be used is an error. Skipping it could leave a public service without a key.
    """
    try:
        with Path(os.path.expanduser(path)).open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SetupError(f"Cannot read {path}: save it as UTF-8.") from None
    variables = {}
    for name, value, (text, number), failed in lines:
        number += text[: -len(text.lstrip())].count("\n")  # `text` begins with any blank lines
        if failed or (name and value is None) or "\0" in text:
            raise SetupError(f"{path}, line {number}: write a setting as NAME=value.")
        if name and value is not None:
            if name.upper().startswith(PREFIX) and name not in VARIABLES:
                raise SetupError(f"{path}, line {number}: there is no setting {quote(name)}.")
            variables[name] = value
    for name, value in variables.items():
        os.environ.setdefault(name, value)
