"""Player 1 as a service. A lost reply is asked for again with the same key, so it costs no turn."""

import time
from contextlib import suppress
from typing import Any

import httpx

from mastermind.domain.game import KEY_HEADER, Status
from mastermind.domain.ids import new_id
from mastermind.domain.refusals import GameNotFound, GameOver, Refusal, excerpt
from mastermind.settings import SetupError

PAUSES = (0.1, 0.4, 1, 2, 4, 8)  # seconds before each retry: time enough for a restart


class Server:
    def __init__(self, address: str) -> None:
        try:
            url = httpx.URL(address if "://" in address else f"http://{address}")
        except httpx.InvalidURL:
            raise SetupError("Write --server as a URL, such as http://127.0.0.1:8000.") from None
        self.name = str(url.copy_with(userinfo=b""))
        self._client = httpx.Client(base_url=url, timeout=httpx.Timeout(20, connect=5))

    def call(self, method: str, path: str, retry: bool = True, **request: Any) -> Any:
        """The reply's JSON. A 4xx is raised as a Refusal, with the service's sentence and code."""
        for pause in (*PAUSES, None) if retry else (None,):
            try:
                reply = self._client.request(method, path, **request)
                if reply.status_code < 500 and reply.status_code != 429:
                    return self._read(reply)
                trouble, wait = f"status {reply.status_code}", reply.headers.get("Retry-After", "")
            except httpx.RequestError as error:
                trouble, wait = excerpt(str(error) or type(error).__name__), ""
            if pause is not None:
                time.sleep(min(int(wait), 60) if wait.isdecimal() else pause)
        raise SetupError(
            f"Cannot reach the service at {self.name} ({trouble}); "
            "check the URL, or start one with mastermind serve."
        )

    def start(self, path: str, body: dict[str, Any]) -> "RemoteGame":
        return RemoteGame(self, self.call("POST", path, json=body)["id"])

    def _read(self, reply: httpx.Response) -> Any:
        try:
            body = reply.json()
            if reply.is_success:
                return body
            refusal, code = Refusal(body["detail"]), body["code"]
        except (ValueError, KeyError, TypeError):
            code = "not_found"
        if code == "not_found":
            raise SetupError(f"{self.name} is not a Mastermind service; check the URL.")
        if code == GameNotFound.code:
            raise SetupError(GameNotFound.sentence)
        raise GameOver(refusal.detail) if code == GameOver.code else refusal


class RemoteGame:
    def __init__(self, server: Server, game_id: str) -> None:
        self._server = server
        self._path = f"/games/{game_id}"

    def play(self, guess: str) -> tuple[str, Status]:
        result = self._server.call(
            "POST", f"{self._path}/guesses", json={"guess": guess}, headers={KEY_HEADER: new_id()}
        )
        return result["message"], Status(result["status"])

    def give_up(self) -> str:
        with suppress(GameOver):
            return str(self._server.call("POST", f"{self._path}/resign")["pattern"])
        return str(self._server.call("GET", self._path)["pattern"])

    def ask_coach(self, question: str) -> dict[str, Any]:
        return dict(self._server.call("GET", f"{self._path}/{question}"))
