"""A weighted sample of the patterns that fit, from a beam that keeps its members at random.

A partial pattern that is kept with chance p has its weight divided by p. The weights therefore
add up, on average, to the number of patterns that fit, however poorly the beam is steered.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mastermind.coach.counting.sieve import lifetimes
from mastermind.coach.inference.beam import Beam
from mastermind.coach.inference.marginals import COUNTS, POSITIONS, RIDGE, Marginals
from mastermind.coach.scoring.patterns import Floats, Indices, Pattern, Patterns
from mastermind.coach.scoring.replies import replies
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

# The ranks are rough, so they are scaled down. The beam then keeps more of its unlikely members.
RANK_SCALE = 0.8
# A sample is large enough if its effective size reaches this many patterns, or this share of all
# that fit. Neither is a round number, so that rounding cannot decide a tie.
ENOUGH_PATTERNS, ENOUGH_SHARE = 99.5, 0.301


class Sample(NamedTuple):
    patterns: Patterns
    weights: Floats  # how many of the patterns that fit each one stands for

    @property
    def bits(self) -> float:
        return float(np.log2(self.weights.sum()))

    @property
    def is_large_enough(self) -> bool:
        """Whether the sample is large enough to show how the replies to a guess are spread."""
        total = self.weights.sum()
        effective_size = total**2 / (self.weights**2).sum()
        return bool(effective_size >= min(ENOUGH_PATTERNS, ENOUGH_SHARE * total))

    def after(self, board: Board, turns: Sequence[Turn]) -> "Sample | None":
        """Return the part of the sample that also fits these later turns, if any does."""
        fitting = lifetimes(board, self.patterns, turns) >= turns[-1].turn
        return Sample(self.patterns[:, fitting], self.weights[fitting]) if fitting.any() else None

    def reply_bits(self, guess: Pattern) -> float:
        """Return the entropy of a guess's reply."""
        totals = np.bincount(replies(guess[:, None], self.patterns)[0], self.weights)
        chances = totals[totals > 0] / totals.sum()
        return float(-chances @ np.log2(chances))


def sample_fits(marginals: Marginals, width: int) -> Sample | None:
    """Draw up to `width` patterns that meet the equations, or return None if none is found."""
    beam, rng = Beam(marginals), np.random.default_rng(0)
    copies_to_place = _CopiesToPlace(beam)
    log_chances, log_weights = np.zeros(1), np.zeros(1)
    for kind, variable, chosen in beam.steps():
        # Remove the prior that stabilised the fit, since every pattern must count equally here.
        own = (
            marginals.log_chances[kind][variable] - marginals.model.kinds[kind].log_prior[variable]
        )
        extended = own[:, None] + log_chances
        log_weights = log_weights[chosen % len(log_weights)]
        if len(chosen) > width:
            correction = copies_to_place.correction(kind, variable)
            ranks = extended + beam.log_chances_to_finish() + correction
            kept, chances = _draw(RANK_SCALE * ranks.ravel()[chosen] + log_weights, width, rng)
            chosen, log_weights = chosen[kept], log_weights[kept] - np.log(chances)
        beam.keep(chosen)
        log_chances = extended.ravel()[chosen]
    return Sample(beam.frontier.patterns, np.exp(log_weights)) if len(beam.frontier) else None


class _CopiesToPlace:
    """Corrects the beam's Gaussian forecast of how often each letter will still be placed.

    Those numbers are small, so a Gaussian fits them badly. Their true distribution under the
    marginals is the Poisson binomial over the positions that are left.
    """

    def __init__(self, beam: Beam) -> None:
        self._beam = beam
        chances = beam.marginals.chances[POSITIONS][beam.position_order]
        length, letters = chances.shape
        # By the number of positions filled, the letter, and its copies that are still to be placed.
        distributions = np.zeros((length + 1, letters, length + 1))
        distributions[length, :, 0] = 1
        for filled in reversed(range(length)):
            placed = chances[filled][:, None]
            distributions[filled] = distributions[filled + 1] * (1 - placed)
            distributions[filled, :, 1:] += distributions[filled + 1, :, :-1] * placed
        copies = np.arange(length + 1)
        squared_gaps = (copies - (distributions @ copies)[..., None]) ** 2
        variances = (distributions * squared_gaps).sum(axis=2, keepdims=True)
        self._tables = np.log(distributions + 1e-300) + squared_gaps / (2 * (variances + RIDGE))

    def correction(self, kind: int, variable: int) -> Floats:
        """Return what to add to the rank of each extension, by value and partial pattern."""
        to_place = -self._beam.frontier.residuals[self._beam.marginals.model.links].astype(np.intp)
        if kind == COUNTS:
            table, values = self._tables[0], self._beam.equations.counts.effects.shape[1]
            counted = np.take_along_axis(table[:variable], to_place[:variable], axis=1)
            return np.asarray(table[variable, :values, None] + counted.sum(axis=0))
        table = self._tables[self._beam.position_order.index(variable) + 1]
        if_not_placed = np.take_along_axis(table, to_place, axis=1)
        if_placed = np.take_along_axis(table, np.maximum(to_place - 1, 0), axis=1)
        return np.asarray(if_not_placed.sum(axis=0) - if_not_placed + if_placed)


def _draw(scores: Floats, count: int, rng: np.random.Generator) -> tuple[Indices, Floats]:
    """Draw `count` different indices by systematic sampling. Return them and their chances.

    The chances are proportional to exp(score), except that none is above 1.
    """
    sizes = np.exp(np.maximum(scores - scores.max(), -200))
    split = np.partition(sizes, -count)
    largest = np.sort(split[-count:])
    # The largest get a chance of 1, and the rest are scaled to make the chances add up to `count`.
    # Work out the scale for each possible cut-off, and take the last that keeps them at most 1.
    scales = np.arange(1, count + 1) / (split[:-count].sum() + largest.cumsum())
    scale = scales[max(0, np.count_nonzero(scales * largest <= 1) - 1)]
    chances = np.minimum(scale * sizes, 1)
    marks = np.floor(chances.cumsum() + rng.random())
    drawn = np.flatnonzero(np.diff(marks, prepend=0))
    return drawn, chances[drawn]
