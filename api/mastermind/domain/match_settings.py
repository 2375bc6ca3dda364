"""What the owner of a match chooses, and the limits on that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from mastermind.domain.names import name_key, read_player
from mastermind.domain.reading import Bounds, Switch
from mastermind.domain.refusals import InvalidRequest, Refusal
from mastermind.domain.rules import MAX_GUESSES, Rules
from mastermind.domain.wording import quote

DAY_SECONDS = 86_400
DEFAULT_SEATS = 2
DUEL_SEATS = 2
DEFAULT_TIME_LIMIT_SECONDS = 7 * DAY_SECONDS
MATCH_GUESSES = MAX_GUESSES._replace(most=200)
ROUNDS = Bounds("number of rounds", 1, 1000, "rounds")
SEATS = Bounds("number of seats", 1, 200, "seats")
TIME_LIMIT = Bounds("time limit in seconds", 1, 30 * DAY_SECONDS, "time_limit_seconds")
IDLE_LIMIT = Bounds("idle limit in seconds", 1, TIME_LIMIT.most, "idle_limit_seconds")
DUEL = Switch("Whether the match is a duel", "duel")
SAME_PATTERNS = Switch("Whether all get the same patterns", "same_patterns")
SHOW_REPLIES = Switch("Whether to show replies", "show_replies")
WAIT_FOR_OWNER = Switch("Whether to wait for the owner", "wait_for_owner")
MAX_GAMES = 20_000
PAGE_GAMES, PAGE_GUESSES = 100, 1000  # the most in one page of an ended match's games


@dataclass(frozen=True, slots=True)
class MatchSettings:
    rules: Rules
    rounds: int = 1
    seats: int = DEFAULT_SEATS
    same_patterns: bool = False
    show_replies: bool = False
    time_limit_seconds: int = DEFAULT_TIME_LIMIT_SECONDS
    idle_limit_seconds: int | None = None
    duel: bool = False
    wait_for_owner: bool = False

    def __post_init__(self) -> None:
        MATCH_GUESSES.check(self.rules.max_guesses)
        ROUNDS.check(self.rounds)
        SEATS.check(self.seats)
        SAME_PATTERNS.check(self.same_patterns)
        SHOW_REPLIES.check(self.show_replies)
        TIME_LIMIT.check(self.time_limit_seconds)
        if self.idle_limit_seconds is not None:
            IDLE_LIMIT.check(self.idle_limit_seconds)
        WAIT_FOR_OWNER.check(self.wait_for_owner)
        DUEL.check(self.duel)
        if self.duel:
            self._check_duel()
        if (games := self.rounds * self.seats) > MAX_GAMES:
            raise InvalidRequest(
                f"{self.rounds:,} rounds for {self.seats} seats make {games:,} games; "
                f"a match can hold {MAX_GAMES:,}.",
                "rounds",
            )

    def _check_duel(self) -> None:
        if self.seats != DUEL_SEATS:
            raise InvalidRequest(f"A duel has {DUEL_SEATS} seats, not {self.seats}.", "seats")
        if self.rounds != 1:
            raise InvalidRequest(
                f"A duel has 1 round, not {self.rounds:,}; ask for a rematch to play on.", "rounds"
            )
        if self.same_patterns:
            raise InvalidRequest(
                "In a duel each sets the other's pattern, so same_patterns cannot be true.",
                "same_patterns",
            )

    @classmethod
    def choose(
        cls,
        rules: Rules,
        *,
        players: Sequence[str] | None = None,
        seats: int | None = None,
        same_patterns: bool | None = None,
        duel: bool = False,
        **others: Any,
    ) -> Self:
        """Make settings from the fields of an owner's request. None means not given."""
        if players and duel:
            raise InvalidRequest(
                "A duel has no roster, since each sets a pattern on joining; leave out players.",
                "players",
            )
        if players and seats not in (None, len(players)):
            raise InvalidRequest(
                f"There are {seats} seats but {len(players)} players; give only one of the two.",
                "seats",
            )
        if seats is None:
            seats = len(players) if players else DEFAULT_SEATS
        return cls(rules, seats=seats, same_patterns=bool(same_patterns), duel=duel, **others)

    @property
    def unsolved_score(self) -> int:
        """What a round adds to a score if it was lost, resigned or never played."""
        assert self.rules.max_guesses is not None
        return self.rules.max_guesses + 1


def read_roster(typed: object) -> tuple[str, ...]:
    if not isinstance(typed, list | tuple):
        raise InvalidRequest(
            f'The players must be a JSON list, such as ["Zoë", "Kai"], not {quote(typed)}.',
            "players",
        )
    if not SEATS.least <= len(typed) <= SEATS.most:
        raise InvalidRequest(
            f"A match can have {SEATS.least} to {SEATS.most} players, not {len(typed):,}.",
            "players",
        )
    roster: dict[str, str] = {}
    for index, entry in enumerate(typed):
        try:
            player = read_player(entry)
        except Refusal as refusal:
            raise InvalidRequest(f"Player {index + 1}: {refusal.detail}", "players") from None
        if (key := name_key(player)) in roster:
            raise InvalidRequest(
                f"The players {quote(roster[key])} and {quote(player)} have the same "
                "name; names must differ by more than their case or spacing.",
                "players",
            )
        roster[key] = player
    return tuple(roster.values())
