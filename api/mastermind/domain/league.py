"""A group's own daily puzzle: one pattern a day, and one attempt at it for each member."""

import secrets
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from mastermind.domain.account import Account, Caller
from mastermind.domain.days import day_at, zone
from mastermind.domain.game import GameState
from mastermind.domain.ids import new_id
from mastermind.domain.keys import hash_key
from mastermind.domain.names import name_key
from mastermind.domain.refusals import (
    EntrantNotFound,
    InvalidRequest,
    LeagueFull,
    NameTaken,
    NotEntrant,
    NotOwner,
    RemovedFromLeague,
)
from mastermind.domain.rules import MAX_GUESSES, Rules
from mastermind.domain.secret import Secret, new_salt
from mastermind.domain.wording import quote

LEAGUE_GUESSES = MAX_GUESSES._replace(most=200)
DEFAULT_GUESSES = 10
MOST_MEMBERS = 200
MOST_LINES = 1000  # members who leave stay in the table, so its size is limited too


class Membership(StrEnum):
    """When two members are merged, the state that comes later in this list is kept."""

    LEFT = "left"
    ACTIVE = "active"
    REMOVED = "removed"


class Member(NamedTuple):
    number: int
    account: int | None  # None once the player is erased
    player: str
    name_key: str
    state: Membership

    def check_not_removed(self) -> None:
        if self.state is Membership.REMOVED:
            raise RemovedFromLeague


@dataclass(frozen=True, slots=True)
class League:
    id: str
    rules: Rules
    name: str | None
    time_zone: str
    created_at: float
    owner_account: int | None
    owner_key_hash: str = field(repr=False)
    private_seed: str = field(repr=False)  # each day's pattern is derived from this

    def __post_init__(self) -> None:
        LEAGUE_GUESSES.check(self.rules.max_guesses)

    @classmethod
    def create(
        cls,
        rules: Rules,
        name: str | None,
        time_zone: str,
        owner_key: str,
        owner_account: int | None,
        now: float,
    ) -> Self:
        seed = secrets.token_hex(32)
        return cls(new_id(), rules, name, time_zone, now, owner_account, hash_key(owner_key), seed)

    @property
    def max_guesses(self) -> int:
        assert self.rules.max_guesses is not None
        return self.rules.max_guesses

    def day_at(self, moment: float) -> date:
        return day_at(moment, self.time_zone)

    def end_of(self, day: date) -> float:
        return datetime.combine(day + timedelta(days=1), time(), zone(self.time_zone)).timestamp()

    def is_owned_by(self, caller: Caller) -> bool:
        return caller.holds(self.owner_key_hash, self.owner_account)

    def check_owner(self, caller: Caller) -> None:
        if not self.is_owned_by(caller):
            raise NotOwner(
                "Only its owner can delete a league, or remove someone else from it; "
                "send Authorization: Bearer OWNER_KEY."
            )

    def start_game(self, member: Member, now: float) -> GameState:
        """Return the member's game of today.

        The pattern is derived instead of drawn, so all workers agree on it with nothing stored.
        Do not change this derivation: an upgrade would give one day two patterns.
        """
        day = self.day_at(now)
        pattern = self.rules.board.derive(f"{self.private_seed}:{day}")
        # Each game has its own salt, so that nobody can test patterns against its commitment.
        secret = Secret(self.rules, custom_pattern=False, pattern=pattern, salt=new_salt())
        return GameState.start(secret, now)._replace(
            league_id=self.id, own_day=day, player=member.player, account=member.account
        )

    def withdraw(
        self, caller: Caller, player: str | None, own: Member | None, named: Member | None
    ) -> Member:
        """Return the member who leaves or is removed, in their new state.

        `own` is the member who has the caller's player key, and `named` the one called `player`.
        """
        names_another = player is not None and (caller.key is not None or not own or named != own)
        if names_another and self.is_owned_by(caller):
            if named is None:
                raise EntrantNotFound("Nobody in this league has that name; its table lists them.")
            return named._replace(state=Membership.REMOVED)
        if caller.key is not None:  # in a league, only the owner has a bearer key
            self.check_owner(caller)
            raise InvalidRequest(
                'With the owner\'s key, the field "player" is required: whom to remove.', "player"
            )
        if player is not None and not (own and own.name_key == name_key(player)):
            self.check_owner(caller)
        if own is None:
            raise NotEntrant("Only a member can leave a league; send a member's Player-Key.")
        return own if own.state is Membership.REMOVED else own._replace(state=Membership.LEFT)


def name_for_joining(sent: str | None, account: Account) -> str:
    if player := sent or account.name:
        return player
    raise InvalidRequest(
        'To join, the field "player" is required: your name in the league\'s table.', "player"
    )


def check_name_is_free(holder: Member | None) -> None:
    """Refuse a name that `holder` has, unless that member was removed."""
    if holder and holder.state is not Membership.REMOVED:
        raise NameTaken(
            f"Someone in this league is called {quote(holder.player)}; pick another name."
        )


def check_room(counts: dict[Membership, int], is_returning: bool) -> None:
    active, left = counts.get(Membership.ACTIVE, 0), counts.get(Membership.LEFT, 0)
    if active >= MOST_MEMBERS:
        raise LeagueFull
    if active + left >= MOST_LINES and not is_returning:
        raise LeagueFull(
            f"This league's table has {MOST_LINES:,} lines, the most that it can have; "
            "ask its owner to remove someone who has left."
        )


def merged_member(one: Member, other: Member, account: Account) -> Member:
    """Return the one member that is left after their players are merged into `account`.

    That is the one who has the player's name, or else the one who joined first.
    """
    own_name = account.name and name_key(account.name)
    kept = min(one, other, key=lambda member: (member.name_key != own_name, member.number))
    state = max(one.state, other.state, key=list(Membership).index)
    return kept._replace(account=account.number, state=state)
