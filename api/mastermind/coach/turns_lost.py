"""Estimating the turns that a guess loses against the coach's, where that cannot be proven.

The estimates disregard the guess limit. A game that is close to its limit may be lost whatever is
played, and a wasted guess would then seem to cost nothing.
"""

from collections.abc import Callable
from math import fsum, log2

from mastermind.coach.grades import Outlook

DIGITS = 4  # rounding hides the differences between processors


def from_parts(played: Outlook, coach: Outlook) -> float:
    """Compare two guesses by the parts that they leave, each priced by its size alone.

    Finding one pattern takes 1 turn, and one of two takes 1.5. Each doubling from there adds the
    same amount, which is set so that the whole set costs what the coach's guess and its parts do.
    So the price follows what a good guess gains here, and a guess that tells nothing loses a turn.
    """
    count = sum(coach.parts or ())

    def doublings(size: int) -> float:
        return log2(size / 2) if size > 2 else 0

    def first_turns(size: int) -> float:
        return 1.5 if size > 1 else 1

    gained = doublings(count) - _mean_over_parts(coach, doublings)
    spent = 1 + _mean_over_parts(coach, first_turns) - first_turns(count)
    per_doubling = spent / gained if gained > 0 else 0

    def turns(size: int) -> float:
        return first_turns(size) + per_doubling * doublings(size)

    return _within_a_turn(_mean_over_parts(played, turns) - _mean_over_parts(coach, turns))


def from_share(achieved: float, coach_achieved: float) -> float:
    """A guess that achieves a share of what the coach's does wastes the rest of its turn."""
    return _within_a_turn(1 - achieved / coach_achieved) if coach_achieved > 0 else 0.0


def _mean_over_parts(guess: Outlook, price: Callable[[int], float]) -> float:
    """Average, over the patterns, the price of the part that each is left in. A win is free."""
    assert guess.parts
    total = fsum(size * price(size) for size in guess.parts) - guess.can_win * price(1)
    return total / sum(guess.parts)


def _within_a_turn(turns: float) -> float:
    return min(1.0, max(0.0, round(turns, DIGITS)))
