"""One seat in a match: who has it, what they have scored, and how entrants are ranked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from mastermind.domain.game import GameState, Status
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.scoring import Score

SHOWN_REPLIES = 20
MICROSECONDS = 1_000_000


class Totals(NamedTuple):
    """What an entrant's ended rounds add up to. They are whole numbers, so sums are exact."""

    rounds_ended: int = 0
    turns: int = 0
    solved: int = 0
    solved_turns: int = 0
    solved_microseconds: int = 0

    @classmethod
    def of_round(cls, game: GameState) -> Self:
        if game.status is not Status.SOLVED:
            return cls(rounds_ended=1, turns=game.turns)
        took = round((game.changed_at - game.created_at) * MICROSECONDS)
        return cls(1, game.turns, solved=1, solved_turns=game.turns, solved_microseconds=took)


class Entrant(NamedTuple):
    seat: int  # counted from 1, in the order of joining
    player: str
    key_hash: str
    rounds_taken: int = 0
    totals: Totals = Totals()

    @property
    def is_playing(self) -> bool:
        """Whether their latest round is still in progress."""
        return self.rounds_taken > self.totals.rounds_ended


class LatestRound(NamedTuple):
    """What others may know of an entrant's latest round."""

    turns: int
    replies: Sequence[Score] | None  # the latest few, if the match shows replies


class Standing(NamedTuple):
    rank: int
    player: str
    score: int
    solved: int
    rounds_ended: int
    turns: int
    duration_seconds: float
    replies: Sequence[Score] | None


def rank(settings: MatchSettings, seats: Iterable[tuple[Entrant, LatestRound]]) -> list[Standing]:
    """Rank by lowest score, then least time. Tied entrants share a rank, in seat order."""

    def result(entrant: Entrant) -> tuple[int, int]:
        totals = entrant.totals
        unsolved = (settings.rounds - totals.solved) * settings.unsolved_score
        return totals.solved_turns + unsolved, totals.solved_microseconds

    standings: list[Standing] = []
    ranks: dict[tuple[int, int], int] = {}
    for entrant, latest in sorted(seats, key=lambda seat: (result(seat[0]), seat[0].seat)):
        score, microseconds = result(entrant)
        standing = Standing(
            rank=ranks.setdefault((score, microseconds), len(standings) + 1),
            player=entrant.player,
            score=score,
            solved=entrant.totals.solved,
            rounds_ended=entrant.totals.rounds_ended,
            turns=entrant.totals.turns + (latest.turns if entrant.is_playing else 0),
            duration_seconds=microseconds / MICROSECONDS,
            replies=latest.replies,
        )
        standings.append(standing)
    return standings
