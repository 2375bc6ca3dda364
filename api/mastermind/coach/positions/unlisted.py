"""A position where the patterns that fit are too many, or too hard to find, to list."""

from dataclasses import replace
from functools import cached_property

from mastermind.coach.answers import Remaining
from mastermind.coach.counting.census import Census
from mastermind.coach.inference.estimate import Estimate
from mastermind.coach.inference.series import EstimateSeries
from mastermind.coach.positions.position import CoachPosition
from mastermind.coach.search.lookahead import Choice
from mastermind.domain.history import History


class UnlistedPosition(CoachPosition):
    """A position that is estimated. It is never in hard mode, whose boards can always be listed.

    The positions of a review share one `series`, and must be made in the order of their turns.
    """

    estimated = True

    def __init__(
        self, history: History, census: Census, series: EstimateSeries | None = None
    ) -> None:
        super().__init__(history, census)
        self._estimate = series.after(self.turns) if series else Estimate(self.board, self.turns)

    @cached_property
    def remaining(self) -> Remaining:
        known = self.census.remaining(self.after)
        if known.exact:
            return known
        return replace(known, estimated_bits=min(known.bits, self._estimate.bits))

    @property
    def few_fit_but_none_found(self) -> bool:
        return self.remaining.probably_few and not self._estimate.has_found_a_fit

    def _choose(self) -> Choice:
        guess = self._estimate.last_guess if self.guesses_left == 1 else self._estimate.guess
        return Choice(guess, optimal=False)

    def _expected_bits(self, *guesses: str) -> list[float]:
        at_most = self.census.remaining(self.after).bits  # no reply tells more than is unknown
        return [min(self._estimate.expected_bits(guess), at_most) for guess in guesses]

    def _usefulness(self, guess: str) -> float:
        return self._estimate.usefulness(guess)
