"""Estimates for one turn after another, within the work that a review can afford."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mastermind.coach.inference.estimate import Estimate
from mastermind.coach.inference.marginals import refit_marginals
from mastermind.coach.scoring.patterns import Patterns, decode, encode
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

THOROUGH_TURNS = 25  # a review grades later turns by quicker methods, except within 6 x 4
FULL_WORK = 44  # switch to quick estimates earlier once `Estimate.work` adds up to this
QUICK_WORK = 8  # once the quick estimates have done this much work, they draw no new samples
FITS_TRIED = 8


class EstimateSeries:
    """Estimates for longer and longer prefixes of one history.

    The first are full estimates, the same as a hint's. The later ones are quick.
    """

    def __init__(self, board: Board) -> None:
        self._latest, self._full_work, self._quick_work = Estimate(board, []), 0, 0

    def after(self, turns: Sequence[Turn]) -> Estimate:
        """Return the estimate after these distinct turns, which must extend the previous call's."""
        earlier = self._latest
        if len(turns) == len(earlier.turns):
            return earlier
        if isinstance(earlier, QuickEstimate):
            self._quick_work += earlier.work
        else:
            self._full_work += earlier.work
        if len(turns) < THOROUGH_TURNS and self._full_work < FULL_WORK:
            self._latest = Estimate(earlier.board, turns)
        else:
            self._latest = QuickEstimate(earlier, turns, may_sample=self._quick_work < QUICK_WORK)
        return self._latest


class QuickEstimate(Estimate):
    """An estimate that builds on an earlier one, and does without the searches of a hint."""

    def __init__(self, earlier: Estimate, turns: Sequence[Turn], may_sample: bool) -> None:
        super().__init__(earlier.board, turns, shorten=False)  # a refit needs every turn
        self._earlier_bits, self._may_sample = earlier.bits, may_sample
        inherited = earlier.sample and earlier.sample.after(self.board, turns[len(earlier.turns) :])
        if inherited and inherited.is_large_enough:
            # The inherited sample is enough, so skip the refit and keep the marginals for later.
            self.sample, self.marginals, self._may_sample = inherited, earlier.marginals, False
        else:
            self.marginals = refit_marginals(earlier.marginals, self._model)

    @cached_property
    def guess(self) -> str:
        """The most useful among a few patterns that fit and a guess that is hard to predict."""
        guesses: list[str] = []
        if self.sample:
            shuffled = np.random.default_rng(0).permutation(self.sample.patterns.T)
            guesses += map(decode, shuffled[:FITS_TRIED])
        if not (self.sample and self.sample.is_large_enough):
            guesses.append(self._least_predictable(sweeps=1))
        return max(guesses, key=self.usefulness) if len(guesses) > 1 else guesses[0]

    @property
    def _worth_sampling(self) -> bool:
        return self._may_sample and super()._worth_sampling

    @property
    def _worth_a_beam(self) -> bool:
        return False

    @cached_property
    def _gaussian_bits(self) -> float:
        """Cap the estimate at the earlier one, since a turn cannot add patterns."""
        return min(self._earlier_bits, super()._gaussian_bits) if self._earlier_bits else 0.0

    @cached_property
    def _likely_fits(self) -> Patterns:
        return self._likeliest_if_it_fits() if self._few_fit else encode(self.board, [])
