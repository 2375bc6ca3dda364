"""A seat in a match, and the calls that its key allows."""

from dataclasses import dataclass
from typing import Self

from mastermind.cli.client.server import Server, ServiceRefusal
from mastermind.domain.game import KEY_HEADER
from mastermind.domain.ids import new_id
from mastermind.domain.refusals import MatchFull, MatchOver, NameTaken, NoRoundsLeft, NotEntrant
from mastermind.setup_error import SetupError
from mastermind.web.schemas.games import Game
from mastermind.web.schemas.matches import Entrant, Match
from mastermind.web.schemas.matches import Seat as SeatResponse

IF_SEATED = "If you have a seat, use --key KEY."


@dataclass(frozen=True)
class Seat:
    server: Server
    match_id: str
    key: str | None = None  # None if the player's key is used instead
    is_host: bool = False  # whether this entrant is to start a match that waits for its owner
    owner_key: str | None = None

    @classmethod
    def take(cls, server: Server, match_id: str, player: str | None, pattern: str | None) -> Self:
        """Join the match. The idempotency key makes a retry get the same seat."""
        path, body = f"/matches/{match_id}", {"player": player, "pattern": pattern}
        if server.has_password and not server.has_player:
            # Fails early if a proxy's password check rejects a bearer key.
            server.get(Match, path, headers=bearer("none"))
        try:
            seat = server.post(Entrant, f"{path}/entrants", body, {KEY_HEADER: new_id()})
        except ServiceRefusal as refusal:
            if refusal.reason in (NameTaken.code, MatchFull.code):
                raise SetupError(f"{refusal.detail} {IF_SEATED}") from None
            raise
        return cls(server, match_id, None if server.has_player else seat.entrant_key)

    @classmethod
    def of_player(cls, server: Server, match_id: str) -> Self | None:
        """Return the seat that the player has already, which may be from another device."""
        if not server.has_player:
            return None
        seat = server.get(SeatResponse, f"/matches/{match_id}/seat")
        return None if seat.player is None else cls(server, match_id, is_host=seat.is_owner)

    @property
    def command(self) -> str:
        """The command that returns to this seat. It says --key=KEY, as a key may start with -."""
        keys = {"--key": self.key, "--owner-key": self.owner_key}
        flags = (f"{flag}={key}" for flag, key in keys.items() if key)
        return self.server.play_command("--match", self.match_id, *flags)

    def match(self) -> Match:
        return self.server.get(Match, self._path)

    def take_round(self, number: int | None = None) -> Game | None:
        """Return this round, or else the one in progress or the next.

        Return None if none is left.
        """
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
        try:
            self.server.post(Match, f"{self._path}/start", {}, bearer(self.owner_key))
        except ServiceRefusal as refusal:
            if refusal.reason != MatchOver.code:
                raise

    def withdraw(self) -> bool:
        """Leave the match permanently. Return False if it had ended already."""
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


def bearer(key: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}
