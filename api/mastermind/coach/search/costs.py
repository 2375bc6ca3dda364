"""The cost that the coach minimises, and the rules that affect it.

The *total* of a set of patterns is the number of guesses that finding each of them takes, summed.
A pattern that is not found within the limit counts as one more than the guesses left. The *cost*
is the total plus `LOSS` for each such pattern, so the least cost first wins the most games and
then takes the fewest turns.
"""

from typing import NamedTuple

from mastermind.domain.board import Board

LOSS = 2**32  # more than any total
NO_LIMIT = 2**31  # as a number of guesses left


class Terms(NamedTuple):
    """Everything that best play depends on, apart from the patterns that fit."""

    board: Board
    fitting_only: bool  # whether each guess from here on must be one of the patterns that fit
    guesses_left: int

    def for_set_of(self, count: int) -> "Terms":
        """Cap the guesses left at `count`: best play on n patterns never needs more than n."""
        return Terms(self.board, self.fitting_only, min(self.guesses_left, count))

    def without_limit(self) -> "Terms":
        return Terms(self.board, self.fitting_only, NO_LIMIT)

    def after_a_guess(self) -> "Terms":
        return Terms(self.board, self.fitting_only, self.guesses_left - 1)


class Plan(NamedTuple):
    """A guess, and the cost of playing it and following its strategy from then on."""

    guess: str
    guesses_needed: int  # in the worst case, counting this guess
    cost: int


def patterns_lost(cost: int) -> int:
    return cost // LOSS


def total_guesses(cost: int) -> int:
    return cost % LOSS


def obvious_cost(count: int, guesses_left: int) -> int | None:
    """Return the least cost if any pattern that fits is an optimal guess, and otherwise None."""
    if guesses_left == 0:
        return count * (LOSS + 1)
    if guesses_left == 1:
        return count + (count - 1) * (LOSS + 1)
    return 2 * count - 1 if count <= 2 else None
