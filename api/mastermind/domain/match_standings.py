"""How a match's entrants are ranked, how each of them stands, and who won."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from mastermind.domain.entrant import MICROSECONDS, Entrant, Role
from mastermind.domain.game import Status
from mastermind.domain.match import Match
from mastermind.domain.scoring import Score

SHOWN_REPLIES = 20


class EntrantState(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    WITHDREW = "withdrew"
    CUT_OFF = "cut_off"


class LatestRound(NamedTuple):
    """What others may know of an entrant's latest round."""

    status: Status | None = None  # None until they take one
    turns: int = 0
    replies: Sequence[Score] | None = None  # the latest few, if the match shows replies


Seats = Sequence[tuple[Entrant, LatestRound]]


class Standing(NamedTuple):
    rank: int
    player: str
    state: EntrantState
    removed: bool
    score: int
    solved: int
    rounds_ended: int
    turns: int
    duration_seconds: float
    replies: Sequence[Score] | None


def state_of(match: Match, entrant: Entrant, latest: LatestRound) -> EntrantState:
    """Return how an entrant's play stands or ended. A later removal does not change that."""
    if entrant.withdrawn_by:
        return EntrantState.WITHDREW
    # A game that is lost with guesses left was cut short by the end of its match.
    forfeited = latest.status is Status.LOST and match.settings.rules.guesses_left(latest.turns)
    if entrant.is_done(match.settings.rounds) and not forfeited:
        return EntrantState.FINISHED
    if match.progress.is_over:
        return EntrantState.CUT_OFF
    return EntrantState.PLAYING if entrant.rounds_taken else EntrantState.WAITING


def result_of(match: Match, entrant: Entrant) -> tuple[int, int]:
    """Return an entrant's score and their time in microseconds. The lowest result is the best."""
    totals = entrant.totals
    unsolved = (match.settings.rounds - totals.solved) * match.settings.unsolved_score
    return totals.solved_turns + unsolved, totals.solved_microseconds


def rank(match: Match, seats: Seats) -> list[Standing]:
    """Rank by result, with removed entrants last. Tied entrants share a rank, in seat order."""

    def order(entrant: Entrant) -> tuple[bool, int, int]:
        return entrant.is_removed, *result_of(match, entrant)

    standings: list[Standing] = []
    ranks: dict[tuple[bool, int, int], int] = {}
    for entrant, latest in sorted(seats, key=lambda seat: (order(seat[0]), seat[0].seat)):
        removed, score, microseconds = place = order(entrant)
        standing = Standing(
            rank=ranks.setdefault(place, len(standings) + 1),
            player=entrant.player,
            state=EntrantState.WITHDREW if removed else state_of(match, entrant, latest),
            removed=removed,
            score=score,
            solved=entrant.totals.solved,
            rounds_ended=entrant.totals.rounds_ended,
            turns=entrant.totals.turns + (latest.turns if entrant.is_playing else 0),
            duration_seconds=microseconds / MICROSECONDS,
            replies=latest.replies,
        )
        standings.append(standing)
    return standings


def winners(match: Match, seats: Seats) -> list[Entrant]:
    """Return those with the best result of an ended match, if they solved anything.

    A removed entrant never wins, but their result still counts, so a removal promotes nobody.
    """
    if not (match.progress.is_over and seats):
        return []
    best = min(result_of(match, entrant) for entrant, _ in seats)
    leaders = [entrant for entrant, _ in seats if result_of(match, entrant) == best]
    # An owner who may be playing must not be able to make themselves the winner.
    if not match.owner_only_watches and owner_decided(match, seats, leaders):
        return []
    return [entrant for entrant in leaders if entrant.totals.solved and not entrant.is_removed]


def owner_decided(match: Match, seats: Seats, leaders: Sequence[Entrant]) -> bool:
    """Whether the owner cut someone off by ending the match, or stopped all the leaders' rivals."""
    progress = match.progress
    # Compare the times, because a match that release 1.1.0 ended has no end_reason.
    ended_early = progress.ended_at is not None and progress.ended_at < progress.ends_at
    if ended_early and any(state_of(match, *seat) is EntrantState.CUT_OFF for seat in seats):
        return True
    leading = {entrant.seat for entrant in leaders}
    rivals = [entrant for entrant, _ in seats if entrant.seat not in leading]
    return bool(rivals) and all(entrant.withdrawn_by is Role.OWNER for entrant in rivals)
