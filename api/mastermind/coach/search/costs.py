"""The cost that the coach minimises, and the rules that affect it.

The *total* of a set of patterns is the number of guesses that finding each of them takes, summed.
A pattern that is not found within the limit counts as one more than the guesses left. The *cost*
is the total plus `LOSS` for each such pattern, so the least cost first wins the most games and
then takes the fewest turns.
"""

from typing import NamedTuple, Self

from mastermind.coach.scoring.patterns import Pattern, decode, guess_board
from mastermind.domain.board import Board
from mastermind.domain.rules import LegalGuesses
from mastermind.domain.scoring import Turn

LOSS = 2**32  # more than any total
NO_LIMIT = 2**31  # as a number of guesses left


class Terms(NamedTuple):
    """Everything that best play depends on, apart from the patterns that fit."""

    board: Board
    fitting_only: bool  # whether each guess from here on must be one of the patterns that fit
    guesses_left: int
    # In hard mode with repeats only in guesses, a guess can fit every reply but repeat a letter.
    # The legal guesses are then those that fit these turns. Under any other rules, this is None.
    must_fit: tuple[Turn, ...] | None = None

    @classmethod
    def of(cls, legal: LegalGuesses, guesses_left: int | None) -> Self:
        board, left = legal.board, guesses_left or NO_LIMIT
        if legal.fitting_only and board.repeats_only_in_guesses:
            return cls(board, False, left, tuple(legal.must_fit))
        return cls(board, legal.fitting_only, left)

    @property
    def guess_board(self) -> Board:
        return guess_board(self.board)

    @property
    def hard_mode(self) -> bool:
        return self.fitting_only or self.must_fit is not None

    def for_set_of(self, count: int) -> "Terms":
        """Cap the guesses left at `count`: best play on n patterns never needs more than n."""
        return self._with_left(min(self.guesses_left, count))

    def without_limit(self) -> "Terms":
        return self._with_left(NO_LIMIT)

    def after(self, guess: Pattern, reply: int) -> "Terms":
        """Return the terms once `guess` has got the reply with this code."""
        later = self._with_left(self.guesses_left - 1)
        if self.must_fit is None:
            return later
        number = self.must_fit[-1].turn + 1 if self.must_fit else 1
        turn = Turn(number, decode(guess), *divmod(reply, len(guess) + 1))
        return later._replace(must_fit=(*self.must_fit, turn))

    def _with_left(self, guesses_left: int) -> "Terms":
        return Terms(self.board, self.fitting_only, guesses_left, self.must_fit)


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
