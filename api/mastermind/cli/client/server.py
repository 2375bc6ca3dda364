"""Calls to a service, with retries while it is unreachable, busy or limiting our rate."""

import shlex
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError

from mastermind.cli.client.proxies import is_local, proxy_for, transport_through
from mastermind.cli.client.replies import ServedHealth, ServedProblem
from mastermind.cli.terminal.screen import escape_controls
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.domain.wording import excerpt
from mastermind.setup_error import SetupError

RETRY_PAUSES_SECONDS = (0.1, 0.4, 1, 2, 4, 8)  # in all, long enough for the service to restart
LONGEST_PAUSE_SECONDS = 60

Reply = TypeVar("Reply")


class ServiceRefusal(Refusal):
    """A problem reply. `reason` is the code that the service gave."""

    def __init__(self, problem: ServedProblem) -> None:
        super().__init__(escape_controls(problem.detail))
        self.reason = problem.code


class Unreachable(SetupError):
    """The service does not answer."""


class Server:
    def __init__(self, address: str) -> None:
        address = address.strip()
        try:
            url = httpx.URL(address if "://" in address else f"http://{address}")
        except httpx.InvalidURL:
            url = httpx.URL()
        if not url.host or not 0 <= (url.port or 0) <= 65535:
            raise SetupError("Write --server as a URL, such as http://127.0.0.1:8000.")
        url = url.copy_with(query=None, fragment=None)  # it may be a link of the page
        self.name = shown(url)
        self.is_local = is_local(url)
        self._proxy = proxy_for(url)
        self._client = httpx.Client(
            base_url=url,
            timeout=httpx.Timeout(20, connect=5),
            transport=transport_through(self._proxy),
        )
        # A wrong address is reported at once, without the retries.
        health = self._send(self._client.build_request("GET", "/health"))
        self._read(ServedHealth, health)

    def play_command(self, *flags: str) -> str:
        """Return a command that plays on this service, ready to paste into a shell."""
        return escape_controls(shlex.join(["mastermind", "play", "--server", self.name, *flags]))

    def get(
        self, reply_type: type[Reply], path: str, query: Mapping[str, str] | None = None
    ) -> Reply:
        return self._call(reply_type, self._client.build_request("GET", path, params=query))

    def post(
        self,
        reply_type: type[Reply],
        path: str,
        body: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        request = self._client.build_request("POST", path, json=body or {}, headers=headers)
        return self._call(reply_type, request)

    def _call(self, reply_type: type[Reply], request: httpx.Request) -> Reply:
        for pause in RETRY_PAUSES_SECONDS:
            asked_pause = 0
            with suppress(Unreachable):
                reply = self._send(request)
                if not is_temporary(reply):
                    return self._read(reply_type, reply)
                asked_pause = retry_after(reply)
            time.sleep(max(pause, asked_pause))
        return self._read(reply_type, self._send(request))

    def _send(self, request: httpx.Request) -> httpx.Response:
        try:
            return self._client.send(request)
        except httpx.RequestError as error:
            route = " through your proxy" if self._proxy else ""
            raise Unreachable(
                f"Cannot reach the service at {self.name}{route} "
                f"({excerpt(str(error) or 'no reply')}); "
                "check the URL, or start one with mastermind serve."
            ) from None

    def _read(self, reply_type: type[Reply], reply: httpx.Response) -> Reply:
        """Parse a successful reply, or raise an error, with the service's message if it has one."""
        if reply.next_request:  # not followed, since keys must go only where the player sent them
            target = shown(reply.next_request.url).removesuffix("/health")
            raise SetupError(
                f"{self.name} redirects to {target}; if that is the service, give it as --server."
            )
        with suppress(ValidationError):
            if reply.is_success:
                return TypeAdapter(reply_type).validate_json(reply.content)
            problem = TypeAdapter(ServedProblem).validate_json(reply.content)
            if is_temporary(reply):
                raise Unavailable(escape_controls(problem.detail))
            if problem.code != "not_found":
                raise ServiceRefusal(problem)
        if is_temporary(reply):  # a proxy's error page
            raise Unavailable(f"{self.name} answers {reply.status_code}; try later.")
        raise SetupError(f"{self.name} is not a Mastermind service; check the URL.")


def shown(url: httpx.URL) -> str:
    """Return an address without its password, which must not get into a link or a log."""
    return str(url.copy_with(userinfo=b"")).rstrip("/")


def is_temporary(reply: httpx.Response) -> bool:
    return reply.is_server_error or reply.status_code == httpx.codes.TOO_MANY_REQUESTS


def retry_after(reply: httpx.Response) -> int:
    seconds = reply.headers.get("Retry-After", "")
    return min(int(seconds), LONGEST_PAUSE_SECONDS) if seconds.isdecimal() else 0


def read_id(typed: str, what: str) -> str:
    """Return an id that is safe to put in a path. `what` is "game", "challenge" or "match"."""
    if not could_be_id(typed.strip()):
        raise SetupError(f"No {what} has this id; an id is 22 letters, digits, - and _.")
    return typed.strip()
