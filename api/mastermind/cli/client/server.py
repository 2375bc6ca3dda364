"""Calls to a service, with retries while it is unreachable, busy or limiting our rate."""

import os
import re
import shlex
import time
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Self, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError

from mastermind.cli.terminal.screen import escape_controls
from mastermind.domain.ids import could_be_id
from mastermind.domain.names import read_player
from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.domain.wording import excerpt
from mastermind.setup_error import SetupError
from mastermind.web.schemas.accounts import Player
from mastermind.web.schemas.problems import Problem

RETRY_PAUSES_SECONDS = (0.1, 0.4, 1, 2, 4, 8)  # in all, long enough for the service to restart
LONGEST_PAUSE_SECONDS = 60
# Connections are not reused, because the service closes an idle one while the player thinks.
NO_REUSE = httpx.Limits(max_keepalive_connections=0)
PLAYER_KEY, API_KEY = "MASTERMIND_PLAYER_KEY", "MASTERMIND_API_KEY"
KEY_HEADERS = {PLAYER_KEY: "Player-Key", API_KEY: "X-API-Key"}
KEY_TROUBLES = {
    "unknown_player": f"has no player with the key in {PLAYER_KEY}; correct it, or unset it",
    "api_key_required": f"needs one of its API keys for this; set {API_KEY} to it",
}

Schema = TypeVar("Schema")


class ServiceRefusal(Refusal):
    """A problem response. `reason` is the code that the service gave."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(escape_controls(problem.detail))
        self.reason = problem.code


class Unreachable(SetupError):
    """The service does not respond."""


class Server:
    def __init__(self, address: str, headers: Mapping[str, str] | None = None) -> None:
        url = read_address(address)
        self.name, self.is_local, self.has_password = shown(url), is_local(url), bool(url.userinfo)
        self._client = open_client(url)
        self._client.headers.update(headers)
        # A wrong address is reported at once, without the retries.
        self._read(dict[str, object], self._send(self._client.build_request("GET", "/health")))

    @classmethod
    def for_playing(cls, address: str) -> Self:
        """Return a client that sends the player's key and the API key, where those are set."""
        keys = {name: key for name in KEY_HEADERS if (key := os.environ.get(name, "").strip())}
        return cls(address, {KEY_HEADERS[name]: read_key(key, name) for name, key in keys.items()})

    @property
    def has_player(self) -> bool:
        return KEY_HEADERS[PLAYER_KEY] in self._client.headers

    def name_to_play_under(self, typed: str | None) -> str:
        """Return the name from --player, or else the name of the player whose key is set."""
        if typed is not None:
            return read_player(typed)
        if self.has_player and (name := self.get(Player, "/me").name):
            return name
        raise SetupError("Add --player NAME, so that the others know who you are.")

    def play_command(self, *flags: str) -> str:
        """Return a command that plays on this service, ready to paste into a shell."""
        return escape_controls(shlex.join(["mastermind", "play", "--server", self.name, *flags]))

    def get(
        self,
        schema: type[Schema],
        path: str,
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Schema:
        request = self._client.build_request("GET", path, params=query, headers=headers)
        return self._call(schema, request)

    def post(
        self,
        schema: type[Schema],
        path: str,
        body: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Schema:
        request = self._client.build_request("POST", path, json=body or {}, headers=headers)
        return self._call(schema, request)

    def _call(self, schema: type[Schema], request: httpx.Request) -> Schema:
        for pause in RETRY_PAUSES_SECONDS:
            asked_pause = 0
            with suppress(Unreachable):
                response = self._send(request)
                if not is_temporary(response):
                    return self._read(schema, response)
                asked_pause = retry_after(response)
            time.sleep(max(pause, asked_pause))
        return self._read(schema, self._send(request))

    def _send(self, request: httpx.Request) -> httpx.Response:
        # By default, httpx would replace a seat's key with the password from the URL.
        auth = httpx.Auth() if "Authorization" in request.headers else None
        try:
            return self._client.send(request, auth=auth)
        except httpx.RequestError as error:
            cause = excerpt(str(error) or "no response")
            raise Unreachable(
                f"Cannot reach the service at {self.name} ({cause}); check the URL"
                f"{'' if self.is_local else ' and your proxy'}, or start one with mastermind serve."
            ) from None

    def _read(self, schema: type[Schema], response: httpx.Response) -> Schema:
        """Parse a success, or raise an error, with the service's sentence if it gave one."""
        if response.next_request:  # not followed: keys must go only where the player sent them
            target = shown(response.next_request.url).removesuffix("/health")
            raise SetupError(
                f"{self.name} redirects to {target}; if that is the service, give it as --server."
            )
        with suppress(ValidationError):
            if response.is_success:
                return TypeAdapter(schema).validate_json(response.content)
            problem = Problem.model_validate_json(response.content)
            if is_temporary(response):
                raise Unavailable(escape_controls(problem.detail))
            if problem.code in KEY_TROUBLES:
                raise SetupError(f"{self.name} {KEY_TROUBLES[problem.code]}.")
            if problem.code != "not_found":
                raise ServiceRefusal(problem)
        if is_temporary(response):  # a proxy's error page
            raise Unavailable(f"{self.name} answers {response.status_code}; try later.")
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise SetupError(f"{self.name} asks for a password{password_advice(response.request)}")
        raise SetupError(
            f"{self.name} is not a Mastermind service, or is older than this program; "
            "check the URL, or upgrade the service."
        )


def read_address(typed: str) -> httpx.URL:
    try:
        url = httpx.URL(typed.strip() if "://" in typed else f"http://{typed.strip()}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if not url.host or not 0 <= (url.port or 0) <= 65535:
        raise SetupError("Write --server as a URL, such as http://127.0.0.1:8000.")
    return url.copy_with(query=None, fragment=None)  # it may be a link of the page


def is_local(url: httpx.URL) -> bool:
    try:
        return ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"


def open_client(url: httpx.URL) -> httpx.Client:
    # httpx takes its proxies from the environment, unless it is given a transport.
    direct = httpx.HTTPTransport(limits=NO_REUSE) if is_local(url) else None
    try:
        return httpx.Client(
            base_url=url, timeout=httpx.Timeout(20, connect=5), limits=NO_REUSE, transport=direct
        )
    except ImportError:
        raise SetupError("A SOCKS proxy needs the package socksio; install it.") from None
    except (ValueError, httpx.InvalidURL):  # its message may quote the proxy's password
        raise SetupError(
            "A proxy is not an http, https or socks5 URL, or NO_PROXY is not a list of hosts; "
            "check the variables that end in _PROXY."
        ) from None


def password_advice(request: httpx.Request) -> str:
    if request.headers.get("Authorization", "").startswith("Bearer "):
        return f", which cannot be sent together with a seat's key; use {PLAYER_KEY} instead."
    return "; write --server as https://USER:PASSWORD@HOST."


def shown(url: httpx.URL) -> str:
    """Return an address without its password, which must not get into a link or a log."""
    return str(url.copy_with(userinfo=b"")).rstrip("/")


def is_temporary(response: httpx.Response) -> bool:
    return response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS


def retry_after(response: httpx.Response) -> int:
    seconds = response.headers.get("Retry-After", "")
    return min(int(seconds), LONGEST_PAUSE_SECONDS) if seconds.isdecimal() else 0


def read_key(typed: str, source: str) -> str:
    if not re.fullmatch(r"[!-~]+", typed.strip()):  # anything else cannot go in a header
        raise SetupError(f"The key in {source} has a space or an odd character; copy it again.")
    return typed.strip()


def read_id(typed: str, what: str) -> str:
    """Return an id that is safe to put in a path. `what` is the resource, such as "game"."""
    if not could_be_id(typed.strip()):
        raise SetupError(f"No {what} has this id; an id is 22 letters, digits, - and _.")
    return typed.strip()
