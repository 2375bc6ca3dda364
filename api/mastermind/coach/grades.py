"""The figures that describe a guess, and the thresholds that turn them into a grade."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind.coach.answers import Grade, ReviewTurn

GOOD_TURNS_LOST, FAIR_TURNS_LOST = 0.15, 0.4
GOOD_SHARE_LOST, FAIR_SHARE_LOST = 0.05, 0.2  # of the chance of winning
GOOD_SHARE, FAIR_SHARE = 0.9, 0.7  # of what the coach's guess achieves


class Loss(NamedTuple):
    """What a guess is proven to lose, compared with an optimal guess."""

    turns: float
    chance: float = 0.0
    share_of_chance: float = 0.0  # `chance` divided by an optimal guess's chance of winning


class Outlook(NamedTuple):
    """Whether a guess can win, and how its replies split the patterns that fit into parts."""

    guess: str
    can_win: bool
    contradicts_turn: int | None
    parts: list[int] | None  # how many patterns give each reply, the win included, if counted

    @property
    def most_left(self) -> int:
        """The most patterns that a reply can leave, where more than one fits."""
        assert self.parts
        return max(self.parts)


class Verdict(NamedTuple):
    """How a guess compares with the coach's."""

    grade: Grade
    loss: Loss | None  # None unless it is proven
    estimated_turns_lost: float
    bits: float
    coach_bits: float
    tells_nothing: bool
    repeats_turn: int | None  # the earlier turn on which it was played and failed


def grade_by_loss(loss: Loss) -> Grade:
    """Grade a guess by the turns that it loses and by the chance, and return the worse grade."""
    if loss.turns >= FAIR_TURNS_LOST or loss.share_of_chance >= FAIR_SHARE_LOST:
        return Grade.COSTLY
    if loss.turns >= GOOD_TURNS_LOST or loss.share_of_chance >= GOOD_SHARE_LOST:
        return Grade.FAIR
    return Grade.GOOD if loss.turns or loss.chance else Grade.BEST


def grade_by_share(achieved: float, coach_achieved: float) -> Grade:
    """Grade a guess by comparing it with the coach's. Without a proof, it is never `best`."""
    if achieved >= GOOD_SHARE * coach_achieved:
        return Grade.GOOD
    return Grade.FAIR if achieved >= FAIR_SHARE * coach_achieved else Grade.COSTLY


def costliest_turn(turns: Sequence[ReviewTurn]) -> int | None:
    """Among the turns that cost anything, return the first with the worst grade and loss."""
    worst = max(filter(_cost_anything, turns), key=_severity, default=None)
    return worst.turn if worst else None


def _cost_anything(turn: ReviewTurn) -> bool:
    """An unproven `good` guess does not count, since it may be better than the coach's."""
    if turn.grade == Grade.GOOD:
        return turn.turns_lost is not None
    return turn.grade != Grade.BEST


def _severity(turn: ReviewTurn) -> tuple[int, float, float]:
    return list(Grade).index(turn.grade), turn.chance_lost or 0, turn.estimated_turns_lost
