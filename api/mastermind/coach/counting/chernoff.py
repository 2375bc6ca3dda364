"""An upper bound on how many patterns fit, for when they can be neither listed nor counted.

This is a Chernoff bound. Give each turn a number, its tilt, and give each pattern the weight
exp(sum over turns of tilt * (the pattern's letters in place - the reply's)). A pattern that fits
has weight 1 whatever the tilts are, so the total weight of all patterns is at least the number that
fit. That total is quick to compute, because it is a product over the positions.
"""

from collections.abc import Iterator, Sequence
from math import ceil, log, log2

import numpy as np

from mastermind.coach.scoring.patterns import encode
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

TILTS = np.sinh(np.arange(-30, 31) / 10)  # includes 0, so no turn has to raise the bound


def chernoff_bits(board: Board, turns: Sequence[Turn]) -> Iterator[float]:
    """Yield the bound after each turn, in bits. Each turn's tilt is chosen greedily, in order."""
    positions, letters = np.arange(board.pattern_length), board.number_of_letters
    shares = np.full((board.pattern_length, letters), 1 / letters)
    bits = board.pattern_length * log2(letters)
    for turn, guess in zip(turns, encode(board, [turn.guess for turn in turns]).T, strict=True):
        growth = np.log1p(np.expm1(TILTS)[:, None] * shares[positions, guess]).sum(axis=1)
        changes = (growth - TILTS * turn.letters_in_correct_place) / log(2)
        best = changes.round(7).argmin()
        shares[positions, guess] *= np.exp(TILTS[best])
        shares /= shares.sum(axis=1, keepdims=True)
        bits += changes[best]
        # Rounding up keeps it a bound, and hides the differences between processors.
        yield ceil(bits * 100 + 1e-4) / 100
