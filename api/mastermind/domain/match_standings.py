"""How a match's entrants are ranked, how each of them stands, and who won."""

from collections.abc import Iterable, Sequence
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
    if entrant.withdrawn_by:
        return EntrantState.WITHDREW
    # Only the end of its match makes a game lost while it has guesses left.
    forfeited = latest.status is Status.LOST and match.settings.rules.guesses_left(latest.turns)
    if entrant.is_done(match.settings.rounds) and not forfeited:
        return EntrantState.FINISHED
    if match.progress.is_over:
        return EntrantState.CUT_OFF
    return EntrantState.PLAYING if entrant.rounds_taken else EntrantState.WAITING


def rank(match: Match, seats: Iterable[tuple[Entrant, LatestRound]]) -> list[Standing]:
    """Rank by lowest score, then least time. Tied entrants share a rank, in seat order."""

    def result(entrant: Entrant) -> tuple[int, int]:
        totals = entrant.totals
        unsolved = (match.settings.rounds - totals.solved) * match.settings.unsolved_score
        return totals.solved_turns + unsolved, totals.solved_microseconds

    standings: list[Standing] = []
    ranks: dict[tuple[int, int], int] = {}
    for entrant, latest in sorted(seats, key=lambda seat: (result(seat[0]), seat[0].seat)):
        score, microseconds = result(entrant)
        standing = Standing(
            rank=ranks.setdefault((score, microseconds), len(standings) + 1),
            player=entrant.player,
            state=state_of(match, entrant, latest),
            removed=entrant.withdrawn_by is Role.OWNER,
            score=score,
            solved=entrant.totals.solved,
            rounds_ended=entrant.totals.rounds_ended,
            turns=entrant.totals.turns + (latest.turns if entrant.is_playing else 0),
            duration_seconds=microseconds / MICROSECONDS,
            replies=latest.replies,
        )
        standings.append(standing)
    return standings


def winners(match: Match, standings: Sequence[Standing]) -> list[str]:
    """Name those who rank first in an ended match, if they solved anything.

    An owner cannot make a winner, whether by cutting someone off or by removing all the others.
    """
    ended_at = match.progress.ended_at
    if ended_at is None:
        return []
    # Only an owner can cut someone off before the deadline. A stored match may have no end_reason.
    someone_cut_off = any(line.state is EntrantState.CUT_OFF for line in standings)
    owner_cut_off = someone_cut_off and ended_at < match.progress.ends_at
    others = [line for line in standings if line.rank > 1]
    owner_removed_all = bool(others) and all(line.removed for line in others)
    if owner_cut_off or owner_removed_all:
        return []
    return [line.player for line in standings if line.rank == 1 and line.solved]
