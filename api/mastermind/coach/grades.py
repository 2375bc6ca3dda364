"""The thresholds that turn a guess's figures into a grade."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind.coach.answers import Grade, TurnReview

GOOD_TURNS_LOST, FAIR_TURNS_LOST = 0.15, 0.4
GOOD_SHARE_LOST, FAIR_SHARE_LOST = 0.05, 0.2  # of the chance of winning
GOOD_SHARE, FAIR_SHARE = 0.9, 0.7  # of what the coach's guess achieves


class Loss(NamedTuple):
    """What a guess is proven to lose, compared with an optimal guess."""

    turns: float
    chance: float = 0.0
    share_of_chance: float = 0.0  # `chance` divided by an optimal guess's chance of winning


def grade_by_loss(loss: Loss) -> Grade:
    """Grade a guess by the turns that it loses and by the chance, and return the worse grade."""
    if loss.turns >= FAIR_TURNS_LOST or loss.share_of_chance >= FAIR_SHARE_LOST:
        return Grade.COSTLY
    if loss.turns >= GOOD_TURNS_LOST or loss.share_of_chance >= GOOD_SHARE_LOST:
        return Grade.FAIR
    return Grade.GOOD if loss.turns or loss.chance else Grade.BEST


def grade_by_share(achieved: float, coach_achieved: float) -> Grade:
    """Grade a guess against the coach's. That proves nothing, so the grade is never `best`."""
    if achieved >= GOOD_SHARE * coach_achieved:
        return Grade.GOOD
    return Grade.FAIR if achieved >= FAIR_SHARE * coach_achieved else Grade.COSTLY


def costliest_turn(turns: Sequence[TurnReview]) -> int | None:
    """Among the turns that cost anything, return the first with the worst grade and loss."""
    worst = max(filter(_cost_anything, turns), key=_severity, default=None)
    return worst.turn if worst else None


def _cost_anything(turn: TurnReview) -> bool:
    if turn.grade == Grade.GOOD and turn.turns_lost is None:
        return turn.expected_bits < turn.coach_expected_bits
    return turn.grade != Grade.BEST


def _severity(turn: TurnReview) -> tuple[int, float, float, float]:
    bits_lost = turn.coach_expected_bits - turn.expected_bits if turn.turns_lost is None else 0
    return list(Grade).index(turn.grade), turn.chance_lost or 0, turn.turns_lost or 0, bits_lost
