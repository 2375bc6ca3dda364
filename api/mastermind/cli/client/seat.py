"""A seat in a match, and the calls that its key allows."""

import re
from dataclasses import dataclass
from typing import Self

from mastermind.cli.client.server import Server, ServiceRefusal
from mastermind.domain.game import KEY_HEADER
from mastermind.domain.ids import new_id
from mastermind.domain.refusals import MatchFull, MatchOver, NameTaken, NoRoundsLeft, NotEntrant
from mastermind.setup_error import SetupError
from mastermind.web.schemas.games import Game
from mastermind.web.schemas.matches import Entrant, Match

IF_SEATED = "If you have a seat, use --key KEY."


@dataclass(frozen=True)
class Seat:
    server: Server
    match_id: str
    key: str
    owner_key: str | None = None  # the host's, in a match that waits for its owner

    @classmethod
    def take(cls, server: Server, match_id: str, player: str, pattern: str | None) -> Self:
        """Join the match. The idempotency key makes a retry get the same seat."""
        path = f"/matches/{match_id}"
        if server.has_password:  # a proxy may refuse the seat's key, so find that out beforehand
            server.get(Match, path, headers=bearer("none"))
        body = {"player": player} | ({"pattern": pattern} if pattern else {})
        try:
            seat = server.post(Entrant, f"{path}/entrants", body, {KEY_HEADER: new_id()})
        except ServiceRefusal as refusal:
            if refusal.reason in (NameTaken.code, MatchFull.code):
                raise SetupError(f"{refusal.detail} {IF_SEATED}") from None
            raise
        return cls(server, match_id, seat.entrant_key)

    @property
    def command(self) -> str:
        """The command that returns to this seat. It says --key=KEY, as a key may start with -."""
        as_host = [f"--owner-key={self.owner_key}"] if self.owner_key else []
        return self.server.play_command("--match", self.match_id, f"--key={self.key}", *as_host)

    def match(self) -> Match:
        return self.server.get(Match, self._path)

    def take_round(self, number: int | None = None) -> Game | None:
        """Return this round, or else the open or the next one. None means that there is none."""
        try:
            return self.server.post(Game, f"{self._path}/games", {"round": number}, self._auth)
        except ServiceRefusal as refusal:
            if refusal.reason in (NoRoundsLeft.code, MatchOver.code):
                return None
            if refusal.reason == NotEntrant.code:
                raise SetupError("This key has no seat in this match; check --key.") from None
            raise

    def start_match(self) -> None:
        """Let everyone take their rounds, as the owner of a match that waits for that."""
        assert self.owner_key
        try:
            self.server.post(Match, f"{self._path}/start", {}, bearer(self.owner_key))
        except ServiceRefusal as refusal:
            if refusal.reason != MatchOver.code:
                raise

    def withdraw(self) -> bool:
        """Leave the match for good. Return False if it had ended already."""
        try:
            self.server.post(Match, f"{self._path}/withdraw", {}, self._auth)
        except ServiceRefusal as refusal:
            if refusal.reason == MatchOver.code:
                return False
            if refusal.reason != NotEntrant.code:  # a retry gets this code once the seat is free
                raise
        return True

    @property
    def _path(self) -> str:
        return f"/matches/{self.match_id}"

    @property
    def _auth(self) -> dict[str, str]:
        return bearer(self.key)


def bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"}


def read_key(typed: str) -> str:
    if not re.fullmatch(r"[!-~]+", typed.strip()):  # anything else cannot go in a header
        raise SetupError("The key has a space or an odd character; copy it again.")
    return typed.strip()
