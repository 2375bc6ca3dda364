"""Player 1 as a service. A lost reply is asked for again with the same key, so it costs no turn."""

import time
from contextlib import suppress
from typing import Any

import httpx

from mastermind.cli.play.reports import as_text
from mastermind.domain.game import KEY_HEADER, Status
from mastermind.domain.ids import new_id
from mastermind.domain.refusals import GameNotFound, GameOver, Refusal, Unavailable, excerpt
from mastermind.settings import SetupError

PAUSES = (0.1, 0.4, 1, 2, 4, 8)  # seconds before each retry: time enough for a restart


class Server:
    def __init__(self, address: str) -> None:
        try:
            url = httpx.URL(address if "://" in address else f"http://{address}")
        except httpx.InvalidURL:
            url = httpx.URL()
        if not url.host or not 0 <= (url.port or 0) <= 65535:
            raise SetupError("Write --server as a URL, such as http://127.0.0.1:8000.")
        self.name = str(url.copy_with(userinfo=b""))
        self._stranger = SetupError(f"{self.name} is not a Mastermind service; check the URL.")
        self._client = httpx.Client(
            base_url=url,
            timeout=httpx.Timeout(20, connect=5),
            limits=httpx.Limits(max_keepalive_connections=0),  # people think for longer than that
        )
        self.call("GET", "/health", retry=False)

    def call(self, method: str, path: str, retry: bool = True, **request: Any) -> Any:
        """The reply's JSON. A problem is raised as a Refusal, with the service's sentence."""
        for pause in PAUSES if retry else ():
            with suppress(httpx.RequestError):
                reply = self._client.request(method, path, **request)
                if reply.status_code < 500 and reply.status_code != 429:
                    return self._read(reply)
                wait = reply.headers.get("Retry-After", "")
                pause = max(pause, min(int(wait), 60) if wait.isdecimal() else 0)
            time.sleep(pause)
        try:
            reply = self._client.request(method, path, **request)
        except httpx.RequestError as error:
            raise SetupError(
                f"Cannot reach the service at {self.name} ({excerpt(str(error) or 'no reply')}); "
                "check the URL, or start one with mastermind serve."
            ) from None
        return self._read(reply)

    def start(self, path: str, body: dict[str, Any]) -> "RemoteGame":
        game = self.call("POST", path, json=body)
        if "commitment" not in game:
            raise self._stranger
        return RemoteGame(self, game["id"])

    def _read(self, reply: httpx.Response) -> Any:
        try:
            body = dict(reply.json())
            if reply.is_success:
                return body
            detail, code = as_text(body["detail"]), body["code"]
        except (ValueError, KeyError, TypeError):
            if reply.is_server_error:  # a proxy's error page
                raise Unavailable(f"{self.name} answers {reply.status_code}; try later.") from None
            raise self._stranger from None
        if code == "not_found":
            raise self._stranger
        if code == GameNotFound.code:
            raise SetupError(detail)
        if reply.is_server_error or reply.status_code == 429:
            raise Unavailable(detail)
        raise GameOver(detail) if code == GameOver.code else Refusal(detail)


class RemoteGame:
    def __init__(self, server: Server, game_id: str) -> None:
        self._server = server
        self._path = f"/games/{game_id}"

    def play(self, guess: str) -> tuple[str, Status]:
        request: dict[str, Any] = {"json": {"guess": guess}, "headers": {KEY_HEADER: new_id()}}
        try:
            result = self._server.call("POST", f"{self._path}/guesses", **request)
        except Unavailable as outage:
            # It may be stored, so asking for it again, with a new key, could cost a second turn.
            raise SetupError(outage.detail) from None
        return result["message"], Status(result["status"])

    def give_up(self) -> str:
        with suppress(GameOver):
            return str(self._server.call("POST", f"{self._path}/resign")["pattern"])
        return str(self._server.call("GET", self._path)["pattern"])

    def ask_coach(self, question: str) -> dict[str, Any]:
        return dict(self._server.call("GET", f"{self._path}/{question}"))
