"""A closed contest, in which each entrant has one seat and one attempt at each round."""

import hmac
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from mastermind.domain.entrant import Entrant
from mastermind.domain.game import KEY_HEADER, GameState, Round
from mastermind.domain.ids import new_id
from mastermind.domain.keys import hash_key, is_key_for
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.names import folded
from mastermind.domain.refusals import (
    InvalidRequest,
    MatchFull,
    MatchInProgress,
    MatchOver,
    NameTaken,
    NoRoundsLeft,
    NotOwner,
    Refusal,
    WrongRound,
    quote,
)
from mastermind.domain.secret import Secret, new_salt

SHORTEST_JOIN_KEY = 16  # whoever guesses the idempotency key of a join gets that seat's key


class DeadlinePassed(Refusal):
    """A match is past its deadline, but its end is not stored yet.

    No client sees this. The service stores the end, and then tries the request again.
    """

    code = "deadline_passed"
    sentence = "The match is past its deadline."

    def __init__(self, match_id: str) -> None:
        super().__init__()
        self.match_id = match_id


class Progress(NamedTuple):
    """How far a match has come. Playing a guess needs only this part of the match."""

    match_id: str
    ends_at: float
    games_left: int  # rounds that have not ended, over all seats, including those not yet taken
    ended_at: float | None = None
    version: int = 0  # rises with every change that a watcher could see
    is_deleted: bool = False  # clients get a 404, though some of its games may still be stored

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    def is_overdue(self, now: float) -> bool:
        return self.ended_at is None and now >= self.ends_at

    def check_deadline(self, now: float) -> None:
        if self.is_overdue(now):
            raise DeadlinePassed(self.match_id)

    def changed(self) -> Self:
        return self._replace(version=self.version + 1)

    def after_move(self, game: GameState) -> Self:
        """Record a guess or a resignation in `game`. The last game to end also ends the match."""
        if not game.is_over:
            return self.changed()
        progress = self._replace(games_left=self.games_left - 1)
        return progress.changed() if progress.games_left else progress.ended(game.changed_at)

    def ended(self, now: float) -> Self:
        return self._replace(ended_at=min(now, self.ends_at)).changed()


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    settings: MatchSettings
    has_roster: bool
    created_at: float
    progress: Progress
    owner_key_hash: str = field(repr=False)
    secret: str = field(repr=False)  # every pattern of the match follows from this
    rematch_id: str | None = None

    @classmethod
    def start(
        cls, settings: MatchSettings, has_roster: bool, owner_key_hash: str, now: float
    ) -> Self:
        id = new_id()
        progress = Progress(id, now + settings.time_limit_seconds, settings.games)
        return cls(id, settings, has_roster, now, progress, owner_key_hash, secrets.token_hex(32))

    def rematch(self, entrants: Sequence[Entrant], now: float) -> tuple["Match", list[Entrant]]:
        """Return a new match with the same entrants and keys. With no entrants, anyone may join."""
        self.check_over("ask for a rematch")
        settings = replace(self.settings, seats=len(entrants) or self.settings.seats)
        roster = [Entrant(entrant.seat, entrant.player, entrant.key_hash) for entrant in entrants]
        return Match.start(settings, bool(roster), self.owner_key_hash, now), roster

    def version(self) -> tuple[object, ...]:
        """Return a value for the ETag, which changes whenever anyone's view of the match does."""
        return self.id, self.progress.version

    def check_over(self, action: str) -> None:
        if not self.progress.is_over:
            raise MatchInProgress(f"The match is still in progress; {action} after its end.")

    def is_owned_with(self, key: str | None) -> bool:
        return is_key_for(self.owner_key_hash, key)

    def check_owner(self, key: str | None) -> None:
        if not self.is_owned_with(key):
            raise NotOwner(
                "Only its owner can end or delete a match; send Authorization: Bearer OWNER_KEY."
            )

    def key_for_joining(self, player: str, retry_key: str | None) -> str:
        """Return the entrant key for someone who joins.

        A retry must get the same key, but only its hash is stored. So with an idempotency key, the
        entrant key is derived from that instead of drawn at random.
        """
        if retry_key is None:
            return new_id()
        if len(retry_key) < SHORTEST_JOIN_KEY:
            raise InvalidRequest(
                f"The {KEY_HEADER} of a join must have {SHORTEST_JOIN_KEY} characters or more, "
                "since whoever guesses it gets the seat; use a UUID.",
                KEY_HEADER,
            )
        message = f"{retry_key} {folded(player)}".encode()
        return hmac.new(self.secret.encode(), message, "sha256").hexdigest()[:32]

    def admit(self, player: str, key: str, seated: Collection[str]) -> Entrant:
        """Give `player` the next seat. `seated` holds the folded names of those who have one."""
        if self.progress.is_over:
            raise MatchOver
        if self.has_roster:
            raise MatchFull("This match is for a roster; ask its owner for your entrant_key.")
        if len(seated) >= self.settings.seats:
            raise MatchFull
        if folded(player) in seated:
            raise NameTaken(f"Someone in this match is called {quote(player)}; pick another name.")
        return Entrant(len(seated) + 1, player, hash_key(key))

    def round_to_resume(self, entrant: Entrant, asked: int | None) -> int | None:
        """Return the number of the round to resume, or None if this asks for a new round."""
        if asked is not None:
            return asked if asked <= entrant.rounds_taken else None
        return entrant.rounds_taken if entrant.is_playing else None

    def start_round(self, entrant: Entrant, asked: int | None, now: float) -> GameState:
        number = entrant.rounds_taken + 1
        if self.progress.is_over:
            raise MatchOver
        if entrant.is_playing:
            raise WrongRound(f"Round {entrant.rounds_taken} is still in progress; finish it first.")
        if number > self.settings.rounds:
            raise NoRoundsLeft
        if asked not in (None, number):
            raise WrongRound(f"Your next round is {number:,}, not {asked:,}.")
        game = GameState.start(self._secret_of_round(number, entrant.seat), now)
        return game._replace(round=Round(self.id, entrant.seat, number), player=entrant.player)

    def _secret_of_round(self, round_number: int, seat: int) -> Secret:
        whose = "all" if self.settings.same_patterns else seat
        rules = self.settings.rules
        # Each game has its own salt. With a shared one, whoever saw it could try every pattern
        # against the commitment of another game.
        pattern = rules.board.derive(f"{self.secret}:{round_number}:{whose}")
        return Secret(rules, custom_pattern=False, pattern=pattern, salt=new_salt())
