"""Estimating the turns that a guess loses against the coach's, where that cannot be proven.

The estimates disregard the guess limit. A game that is close to its limit may be lost whatever is
played, and a wasted guess would then seem to cost nothing.
"""

from collections.abc import Callable
from math import fsum, log2

from mastermind.coach.grades import Outlook

DIGITS = 4  # rounding hides the differences between processors


def from_parts(played: Outlook, coach: Outlook) -> float:
    """Compare two guesses by the sizes of the parts into which they split the patterns.

    Finding the pattern takes 1 turn in a part of one, and 1.5 in a part of two. Each further
    doubling of the size adds a fixed number of turns. That number is chosen so that the whole set
    takes one turn more than the parts left by the coach's guess do on average. So a guess that
    leaves the set whole loses one turn.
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
    """A guess that achieves 70% of what the coach's does loses 0.3 turns, and so on."""
    return _within_a_turn(1 - achieved / coach_achieved) if coach_achieved > 0 else 0.0


def _mean_over_parts(guess: Outlook, price: Callable[[int], float]) -> float:
    """Return the mean `price` of the part that the reply leaves. A winning reply costs 0."""
    assert guess.parts
    total = fsum(size * price(size) for size in guess.parts) - guess.can_win * price(1)
    return total / sum(guess.parts)


def _within_a_turn(turns: float) -> float:
    return min(1.0, max(0.0, round(turns, DIGITS)))
