"""What the owner of a match chooses, and the limits on that."""

from dataclasses import dataclass

from mastermind.domain.names import folded, read_player
from mastermind.domain.reading import Bounds, Switch
from mastermind.domain.refusals import InvalidRequest, Refusal, quote
from mastermind.domain.rules import MAX_GUESSES, Rules

DAY_SECONDS = 86_400
DEFAULT_SEATS = 2
DEFAULT_TIME_LIMIT_SECONDS = 7 * DAY_SECONDS
MATCH_GUESSES = MAX_GUESSES._replace(most=200)
ROUNDS = Bounds("number of rounds", 1, 1000, "rounds")
SEATS = Bounds("number of seats", 1, 200, "seats")
TIME_LIMIT = Bounds("time limit in seconds", 1, 30 * DAY_SECONDS, "time_limit_seconds")
SAME_PATTERNS = Switch("Whether all get the same patterns", "same_patterns")
SHOW_REPLIES = Switch("Whether to show replies", "show_replies")
MAX_GAMES = 20_000


@dataclass(frozen=True, slots=True)
class MatchSettings:
    rules: Rules
    rounds: int = 1
    seats: int = DEFAULT_SEATS
    same_patterns: bool = True
    show_replies: bool = False
    time_limit_seconds: int = DEFAULT_TIME_LIMIT_SECONDS

    def __post_init__(self) -> None:
        MATCH_GUESSES.check(self.rules.max_guesses)
        ROUNDS.check(self.rounds)
        SEATS.check(self.seats)
        SAME_PATTERNS.check(self.same_patterns)
        SHOW_REPLIES.check(self.show_replies)
        TIME_LIMIT.check(self.time_limit_seconds)
        if self.games > MAX_GAMES:
            raise InvalidRequest(
                f"{self.rounds:,} rounds for {self.seats} seats make {self.games:,} games; "
                f"a match can hold {MAX_GAMES:,}.",
                "rounds",
            )

    @property
    def games(self) -> int:
        return self.rounds * self.seats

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
        if folded(player) in roster:
            raise InvalidRequest(
                f"The players {quote(roster[folded(player)])} and {quote(player)} have the same "
                "name; names must differ by more than their case.",
                "players",
            )
        roster[folded(player)] = player
    return tuple(roster.values())
