"""How far a match has come, and when and why it ends."""

from enum import StrEnum
from typing import NamedTuple, Self

from mastermind.domain.game import GameState
from mastermind.domain.refusals import Refusal


class EndReason(StrEnum):
    FINISHED = "finished"
    OWNER = "owner"
    TIME_LIMIT = "time_limit"
    IDLE = "idle"


class DeadlinePassed(Refusal):
    """A match is past its deadline, but its end is not stored yet.

    No client sees this. The service stores the end, and then tries the request again.
    """

    code = "deadline_passed"
    sentence = "The match is past its deadline."

    def __init__(self, match_id: str, now: float) -> None:
        super().__init__()
        self.match_id, self.now = match_id, now


class Progress(NamedTuple):
    """The part of a match that a guess needs: the settings that decide its end, and its counts."""

    match_id: str
    seats: int
    rounds: int
    idle_limit_seconds: int | None
    time_limit_seconds: int
    created_at: float
    started_at: float | None  # None while the match waits for its owner to start it
    ends_at: float  # the deadline: the time limit, or sooner while the idle limit runs
    entrants_seated: int = 0
    entrants_done: int = 0  # those who have finished or withdrawn
    someone_finished: bool = False  # whether any entrant has played their last round to its end
    ended_at: float | None = None
    end_reason: EndReason | None = None
    version: int = 0  # rises with every change that a watcher could see
    is_deleted: bool = False  # clients get a 404, though some of its games may still be stored

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def time_limit_at(self) -> float:
        """When the time runs out. It runs before the start too, so a forgotten match still ends."""
        return (self.started_at or self.created_at) + self.time_limit_seconds

    @property
    def idle_limit_runs(self) -> bool:
        if self.idle_limit_seconds is None or self.is_over or not self.has_started:
            return False
        half_are_done = 2 * self.entrants_done >= self.entrants_seated
        return self.entrants_seated >= 2 and (self.someone_finished or half_are_done)

    def is_overdue(self, now: float) -> bool:
        return self.ended_at is None and now >= self.ends_at

    def check_deadline(self, now: float) -> None:
        if self.is_overdue(now):
            raise DeadlinePassed(self.match_id, now)

    def after_activity(
        self, now: float, seated: int = 0, withdrawn: int = 0, finished: int = 0
    ) -> Self:
        """Record an entrant's action. The counts say how many it seated, withdrew or finished.

        This restarts the idle limit, and ends the match if nobody is left to wait for.
        """
        after = self._replace(
            entrants_seated=self.entrants_seated + seated,
            entrants_done=self.entrants_done + withdrawn + finished,
            someone_finished=self.someone_finished or finished > 0,
            ends_at=self.time_limit_at,
            version=self.version + 1,
        )
        if after.entrants_done == self.seats:
            return after._replace(ends_at=self.ends_at, ended_at=now, end_reason=EndReason.FINISHED)
        if not after.idle_limit_runs:
            return after
        assert self.idle_limit_seconds is not None
        ends_at = min(now + self.idle_limit_seconds, self.time_limit_at)
        # Moves can be stored out of order, so never let one bring a running deadline forward.
        return after._replace(ends_at=max(ends_at, self.ends_at if self.idle_limit_runs else 0))

    def after_move(self, game: GameState) -> Self:
        """Record a guess or a resignation in `game`."""
        assert game.round is not None
        has_finished = game.is_over and game.round.number == self.rounds
        return self.after_activity(game.changed_at, finished=int(has_finished))

    def after_start(self, now: float) -> Self:
        """Record that the owner started the match, which restarts both limits."""
        return self._replace(started_at=now, ends_at=now).after_activity(now)

    def stopped(self, now: float) -> Self:
        """End the match with play unfinished: at its deadline, or before that by its owner."""
        if now < self.ends_at:
            reason = EndReason.OWNER
        else:
            reason = EndReason.IDLE if self.ends_at < self.time_limit_at else EndReason.TIME_LIMIT
        return self._replace(
            ended_at=min(now, self.ends_at), end_reason=reason, version=self.version + 1
        )
