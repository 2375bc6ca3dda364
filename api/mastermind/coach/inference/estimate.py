"""What the coach can tell about a position where the patterns that fit cannot be listed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mastermind.coach.counting.deduction import deduce
from mastermind.coach.counting.sieve import survivors
from mastermind.coach.inference import gaussian
from mastermind.coach.inference.beam import (
    MOST_BEAM_TURNS,
    affordable_width,
    likeliest_fits,
    likeliest_letters,
)
from mastermind.coach.inference.marginals import POSITIONS, Marginals, Model, fit_marginals
from mastermind.coach.inference.rounding import GRID, on_grid, rounded_bits
from mastermind.coach.inference.sampling import Sample, sample_fits
from mastermind.coach.inference.shortening import telling_turns
from mastermind.coach.inference.swapping import swap_until_it_fits
from mastermind.coach.inference.variance import least_predictable
from mastermind.coach.scoring.patterns import (
    Pattern,
    Patterns,
    decode,
    encode,
    guess_board,
    random_patterns,
)
from mastermind.coach.search.lookahead import BITS_FOR_A_WIN, best_split
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

# The most turns that each method can handle, not counting those that add no information.
MOST_FITTED_TURNS = 300  # the marginals of a longer history use those that are least alike
MOST_SWAPPED_TURNS = 60

# Limits on the entropy of the positions' marginals.
NEARLY_SURE_BITS = 3
MOST_BEAM_BITS = 60  # above this, the beam's patterns are too alike to choose a guess from

# Limits on the estimate of how many patterns fit.
FEW_BITS = 8
MOST_SAMPLED_BITS = 40  # above this, the Gaussian's error of a few bits matters little

SAMPLE_BUDGET = 1_000_000  # the beam's width times the positions times the equations
NARROWEST_SAMPLE, WIDEST_SAMPLE = 100, 5_000
BEAM_WORK = 3  # a hint's beam search and choice of guess take as long as drawing this many samples
SWEEPS = 3  # over the positions, in search of the guess that is hardest to predict


class Estimate:
    """Estimates and a guess for the position after some distinct turns, on a plain board.

    The turns may contradict each other. Nothing is worked out until it is asked for.
    """

    def __init__(self, board: Board, turns: Sequence[Turn], shorten: bool | None = None) -> None:
        """With `shorten`, the default for a long history, drop turns that add no information."""
        self.board, self.turns = board, turns
        self._shorten = len(turns) > MOST_BEAM_TURNS if shorten is None else shorten
        self._expected_bits: dict[str, float] = {}

    @cached_property
    def bits(self) -> float:
        """About log2 of the number of patterns that fit."""
        return rounded_bits(self.sample.bits) if self.sample else self._gaussian_bits

    def expected_bits(self, guess: str) -> float:
        """Estimate the entropy of the reply to `guess`."""
        if guess not in self._expected_bits:
            letters = encode(self.board, [guess])[:, 0]
            if self.sample and self.sample.is_large_enough:
                bits = self.sample.reply_bits(letters)
            else:
                bits = gaussian.reply_bits(self.marginals, letters)
                bits = min(bits, self.bits) if self.sample else bits
            self._expected_bits[guess] = rounded_bits(bits)
        return self._expected_bits[guess]

    def usefulness(self, guess: str) -> float:
        """Return a guess's expected bits, plus a bonus for its chance of winning at once."""
        chance = 2**-self.bits if self._fits(encode(self.board, [guess])[:, 0]) else 0
        return rounded_bits(self.expected_bits(guess) + BITS_FOR_A_WIN * chance)

    @cached_property
    def guess(self) -> str:
        """The most informative guess found. It never repeats a guess that failed."""
        if not self.turns:
            letters = np.arange(self.board.pattern_length) % self.board.number_of_letters
            return decode(np.sort(letters).astype(np.uint8))
        if self._likely_fits.size:
            return decode(best_split(guess_board(self.board), self._likely_fits))
        if self.sample and self.bits < FEW_BITS:
            return decode(best_split(guess_board(self.board), self.sample.patterns))
        return self._least_predictable(SWEEPS)

    @cached_property
    def last_guess(self) -> str:
        """A pattern that fits, since no other last guess can win. Falls back to `guess`."""
        if not self.turns:
            return self.guess
        fits = self._any_fits()
        if not fits.size and not self._shorten:
            shortened = Estimate(self.board, self.turns, shorten=True)
            if len(shortened._model.turns) < len(self.turns):
                fits = shortened._any_fits()
        return decode(fits[:, 0]) if fits.size else self.guess

    @cached_property
    def marginals(self) -> Marginals:
        return fit_marginals(self._model)

    @cached_property
    def sample(self) -> Sample | None:
        """A weighted sample of the patterns that fit, if one is worth its cost and can be found."""
        drawn = sample_fits(self.marginals, self._sample_width) if self._worth_sampling else None
        if drawn and self._shorten:
            drawn = drawn.after(self.board, self.turns)
        if drawn:
            return drawn
        if self._few_fit and self._likely_fits.size:  # these are probably all that fit
            return Sample(self._likely_fits, np.ones(self._likely_fits.shape[1]))
        return None

    @property
    def has_found_a_fit(self) -> bool:
        """Whether the searches for `bits` and `guess` find a pattern that fits."""
        return bool(self.sample or self._likely_fits.size)

    @property
    def work(self) -> int:
        """The cost of the searches for `bits` and `guess`, where drawing one sample costs 1."""
        return self._worth_sampling + BEAM_WORK * self._worth_a_beam

    @cached_property
    def _model(self) -> Model:
        if not self._shorten:
            return Model(self.board, self.turns)
        known = deduce(self.board, self.turns)
        turns = telling_turns(self.board, self.turns, known, MOST_FITTED_TURNS)
        return Model(self.board, turns, known)

    @property
    def _sample_width(self) -> int:
        """The width of the beam that draws a sample, or 0 if the history is too large for one."""
        width = min(affordable_width(self.marginals, SAMPLE_BUDGET), WIDEST_SAMPLE)
        return width if width >= NARROWEST_SAMPLE else 0

    @property
    def _worth_sampling(self) -> bool:
        return self._sample_width > 0 and self._gaussian_bits < MOST_SAMPLED_BITS

    @property
    def _worth_a_beam(self) -> bool:
        if not 0 < len(self._model.turns) <= MOST_BEAM_TURNS:
            return False
        return self._position_bits < MOST_BEAM_BITS or (self._few_fit and self._sample_width > 0)

    @property
    def _position_bits(self) -> float:
        return float(on_grid(self.marginals.position_bits.sum())) / GRID

    @cached_property
    def _gaussian_bits(self) -> float:
        return rounded_bits(gaussian.remaining_bits(self.marginals))

    @property
    def _few_fit(self) -> bool:
        return self._gaussian_bits < FEW_BITS

    @cached_property
    def _likely_fits(self) -> Patterns:
        """Some patterns that fit, or none if the marginals are too vague to guide a search."""
        too_long = len(self._model.turns) > MOST_BEAM_TURNS
        nearly_sure = too_long or self._position_bits < NEARLY_SURE_BITS
        if nearly_sure and (likeliest := self._likeliest_if_it_fits()).size:
            return likeliest
        return self._beam_fits if self._worth_a_beam else encode(self.board, [])

    @cached_property
    def _beam_fits(self) -> Patterns:
        return self._that_fit(likeliest_fits(self.marginals))

    def _any_fits(self) -> Patterns:
        """Try every search, the quickest first."""
        fits = self.sample.patterns if self.sample else self._likely_fits
        if not fits.size:
            fits = self._beam_fits
        if not fits.size and len(self._model.turns) <= MOST_SWAPPED_TURNS:
            start = likeliest_letters(self.marginals)
            fits = fits if start is None else self._that_fit(swap_until_it_fits(self._model, start))
        return fits

    def _likeliest_if_it_fits(self) -> Patterns:
        letters = on_grid(self.marginals.chances[POSITIONS]).argmax(axis=1).astype(np.uint8)
        return letters[:, None] if self._fits(letters) else encode(self.board, [])

    def _fits(self, pattern: Pattern) -> bool:
        return self._model.is_met_by(pattern) and bool(self._that_fit(pattern[:, None]).size)

    def _that_fit(self, found: Patterns) -> Patterns:
        """Check patterns that meet the model against the turns that it leaves out."""
        return survivors(self.board, found, self.turns) if self._shorten else found

    def _least_predictable(self, sweeps: int) -> str:
        """Return the guess that is hardest to predict, or a random one if that has been played."""
        rng, played = np.random.default_rng(len(self.turns)), {turn.guess for turn in self.turns}
        guess = least_predictable(self.marginals, random_patterns(self.board, 1, rng)[:, 0], sweeps)
        while decode(guess) in played:
            guess = random_patterns(self.board, 1, rng)[:, 0]
        return decode(guess)
