"""A closed contest, in which each entrant has one seat and one attempt at each round."""

import hmac
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from mastermind.domain.account import Caller
from mastermind.domain.entrant import Entrant, Role, entrant_called
from mastermind.domain.game import KEY_HEADER, GameState, Round
from mastermind.domain.ids import new_id
from mastermind.domain.keys import hash_key
from mastermind.domain.match_progress import Progress
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.names import folded
from mastermind.domain.refusals import (
    EntrantNotFound,
    InvalidRequest,
    KeyReused,
    MatchFull,
    MatchInProgress,
    MatchNotStarted,
    MatchOver,
    NameTaken,
    NoRoundsLeft,
    NotEntrant,
    NotOwner,
    WaitingForRival,
    WrongRound,
)
from mastermind.domain.secret import Secret, new_salt
from mastermind.domain.wording import quote

SHORTEST_JOIN_KEY = 16  # whoever guesses the idempotency key of a join gets that seat's key


class Withdrawal(NamedTuple):
    entrant: Entrant
    frees_seat: bool  # if so, the entrant vanishes from the match
    progress: Progress


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    settings: MatchSettings
    has_roster: bool
    progress: Progress
    owner_key_hash: str = field(repr=False)
    private_seed: str = field(repr=False)  # every pattern that the match draws is derived from this
    rematch_id: str | None = None
    owner_account: int | None = None
    owner_only_watches: bool = False  # whether the owner is a player who has no seat in it

    @classmethod
    def create(
        cls, settings: MatchSettings, has_roster: bool, owner_key_hash: str, now: float
    ) -> Self:
        id = new_id()
        progress = Progress(
            id,
            settings.seats,
            settings.rounds,
            settings.idle_limit_seconds,
            settings.time_limit_seconds,
            created_at=now,
            started_at=None if settings.wait_for_owner else now,
            ends_at=now + settings.time_limit_seconds,
            entrants_seated=settings.seats if has_roster else 0,
        )
        return cls(id, settings, has_roster, progress, owner_key_hash, secrets.token_hex(32))

    def rematch(
        self, seated: Sequence[Entrant], caller: Caller, open_seats: bool, now: float
    ) -> tuple["Match", list[Entrant]]:
        """Return a new match and its roster, whose keys stay the same.

        If this match has a roster, everyone on it stays. If it had open seats, entrants who
        withdrew or were removed are left out, except for the caller. An erased player is always
        left out. With an empty roster, anyone may join.
        """

        def stays(entrant: Entrant) -> bool:
            has_left = entrant.withdrawn_by or entrant.is_removed
            is_caller = caller.holds(entrant.key_hash, entrant.account)
            return (self.has_roster or not has_left or is_caller) and not entrant.is_erased

        self.check_over("ask for a rematch")
        staying = [] if open_seats or self.settings.duel else filter(stays, seated)
        roster = [
            Entrant.new(n, one.player, one.key_hash, account=one.account)
            for n, one in enumerate(staying, 1)
        ]
        settings = replace(self.settings, seats=len(roster) or self.settings.seats)
        again = Match.create(settings, bool(roster), self.owner_key_hash, now)
        return replace(again, owner_account=self.owner_account), roster

    def version(self) -> tuple[object, ...]:
        """Return a value for the ETag, which changes whenever anyone's view of the match does."""
        return self.id, self.progress.version

    def check_over(self, action: str) -> None:
        if not self.progress.is_over:
            raise MatchInProgress(f"The match is still in progress; {action} after its end.")

    def is_owned_by(self, caller: Caller) -> bool:
        return caller.holds(self.owner_key_hash, self.owner_account)

    def check_owner(self, caller: Caller) -> None:
        if not self.is_owned_by(caller):
            raise NotOwner(
                "Only its owner can start, end or delete a match; "
                "send Authorization: Bearer OWNER_KEY."
            )

    def started_by_owner(self, now: float) -> Progress:
        """Return the progress after the owner's start, which changes nothing the second time."""
        if self.progress.has_started:
            return self.progress
        if self.progress.is_over:
            raise MatchOver
        return self.progress.after_start(now)

    def key_for_joining(self, player: str, retry_key: str | None) -> str:
        """Return the entrant key for someone who joins.

        A retry must get the same key, but only its hash is stored. So with an idempotency key, the
        entrant key is derived from that instead of drawn at random. Do not change this derivation:
        stored entrant keys were made with it.
        """
        if retry_key is None:
            return new_id()
        if len(retry_key) < SHORTEST_JOIN_KEY:
            raise InvalidRequest(
                f"The {KEY_HEADER} of a join must have {SHORTEST_JOIN_KEY} characters or more, "
                "since whoever guesses it gets the seat; use a UUID.",
                KEY_HEADER,
            )
        return self._derive_key(f"{retry_key} {folded(player)}")

    def key_for_player(self, player_key: str) -> str:
        """Return the entrant key for a player who joins. A retry derives the same key."""
        return self._derive_key(player_key)

    def _derive_key(self, message: str) -> str:
        return hmac.new(self.private_seed.encode(), message.encode(), "sha256").hexdigest()[:32]

    def admit(
        self, player: str, key: str, pattern: str | None, seated: Collection[Entrant]
    ) -> Entrant:
        """Give `player` the lowest seat that is free."""
        if self.progress.is_over:
            raise MatchOver
        if self.has_roster:
            raise MatchFull("This match is for a roster; ask its owner for your entrant_key.")
        free = set(range(1, self.settings.seats + 1)) - {entrant.seat for entrant in seated}
        if not free:
            raise MatchFull
        newcomer = Entrant.new(min(free), player, hash_key(key), pattern)
        if twin := next((one.player for one in seated if one.name_key == newcomer.name_key), None):
            raise NameTaken(f"Someone in this match is called {quote(twin)}; pick another name.")
        self._check_pattern(pattern)
        return newcomer

    def check_repeated_join(self, entrant: Entrant, pattern: str | None) -> None:
        self._check_pattern(pattern)
        if pattern != entrant.pattern:
            raise KeyReused(
                "This key was used to join with another pattern, which stands; "
                "to change it, withdraw and join again.",
                KEY_HEADER,
            )

    def _check_pattern(self, pattern: str | None) -> None:
        if not self.settings.duel:
            if pattern is not None:
                raise InvalidRequest("Only a duel takes a pattern; leave it out.", "pattern")
        elif pattern is None:
            raise InvalidRequest(
                'In a duel, the field "pattern" is required: the one that your rival must find.',
                "pattern",
            )
        else:
            self.settings.rules.board.check(pattern, "pattern")

    def round_to_resume(self, entrant: Entrant, asked: int | None) -> int | None:
        """Return the number of the round to resume, or None if this asks for a new round."""
        if asked is not None:
            return asked if asked <= entrant.rounds_taken else None
        return entrant.rounds_taken if entrant.is_playing else None

    def gains_time_by_resuming(self, entrant: Entrant) -> bool:
        """Whether asking for a round again restarts the idle limit: it shows they are there."""
        return self.progress.idle_limit_runs and not entrant.is_done(self.settings.rounds)

    def start_round(
        self, entrant: Entrant, asked: int | None, now: float, rival: Entrant | None = None
    ) -> GameState:
        """Return the entrant's next game. In a duel, `rival` is the other entrant."""
        number = entrant.rounds_taken + 1
        if self.progress.is_over:
            raise MatchOver
        if entrant.withdrawn_by:
            raise NoRoundsLeft("You have left this match, or were removed; you can still watch it.")
        if not self.progress.has_started:
            raise MatchNotStarted
        if entrant.is_playing:
            raise WrongRound(f"Round {entrant.rounds_taken} is still in progress; finish it first.")
        if number > self.settings.rounds:
            raise NoRoundsLeft
        if asked not in (None, number):
            raise WrongRound(f"Your next round is {number:,}, not {asked:,}.")
        game = GameState.start(self._secret_of_round(number, entrant.seat, rival), now)
        return game._replace(
            round=Round(self.id, entrant.seat, number),
            player=entrant.player,
            account=entrant.account,
        )

    def _secret_of_round(self, number: int, seat: int, rival: Entrant | None) -> Secret:
        rules = self.settings.rules
        if not self.settings.duel:
            whose = "all" if self.settings.same_patterns else seat
            pattern = rules.board.derive(f"{self.private_seed}:{number}:{whose}")
        elif rival and rival.pattern:
            pattern = rival.pattern
        else:
            raise WaitingForRival
        # Each game has its own salt. With a shared one, whoever saw it could try every pattern
        # against the commitment of another game.
        return Secret(rules, custom_pattern=self.settings.duel, pattern=pattern, salt=new_salt())

    def withdraw(
        self, caller: Caller, player: str | None, seated: Sequence[Entrant], now: float
    ) -> Withdrawal | None:
        """Withdraw the caller or, if they are the owner, the entrant called `player`."""
        own_seat = next((one for one in seated if caller.holds(one.key_hash, one.account)), None)
        named = None if player is None else entrant_called(player, seated)
        if own_seat and (player is None or named == own_seat):
            return self.withdrawal_of(own_seat, Role.ENTRANT, seated, now)
        if not self.is_owned_by(caller):
            if own_seat is None:
                raise NotEntrant
            raise NotOwner(
                "Only the match's owner can withdraw someone else; leave out the player."
            )
        if player is None:
            raise InvalidRequest(
                'With the owner\'s key, the field "player" is required: whom to withdraw.', "player"
            )
        if named is None:
            raise EntrantNotFound
        return self.withdrawal_of(named, Role.OWNER, seated, now)

    def withdrawal_of(
        self, entrant: Entrant, role: Role, seated: Collection[Entrant], now: float
    ) -> Withdrawal | None:
        """Work out the effect of withdrawing an entrant. Return None if nothing changes.

        When the withdrawal is stored, the entrant's round in progress is resigned.
        """
        is_done = self.progress.is_over or entrant.is_done(self.settings.rounds)
        if role is Role.OWNER:
            if entrant.is_removed:
                return None
            entrant = entrant._replace(is_removed=True)
            if is_done:  # their play is over, so only the standings change
                progress = self.progress._replace(version=self.progress.version + 1)
                return Withdrawal(entrant, False, progress)
        elif is_done:
            # A retry succeeds even if the first attempt ended the match.
            if self.progress.is_over and not entrant.withdrawn_by:
                raise MatchOver
            return None
        # The next entrant in a freed seat gets that seat's patterns, so a seat is freed only if it
        # has not been played. In a duel they would also set a new pattern for the rival, so the
        # rival must not have started either.
        involved = seated if self.settings.duel else [entrant]
        if not self.has_roster and not any(one.rounds_taken for one in involved):
            return Withdrawal(entrant, True, self.progress.after_activity(now, seated=-1))
        withdrawn = entrant._replace(withdrawn_by=role)
        return Withdrawal(withdrawn, False, self.progress.after_activity(now, withdrawn=1))
