"""With no pattern that fits in sight: the guess whose reply is hardest to predict."""

import numpy as np

from mastermind.coach.climbing import climb
from mastermind.coach.marginals import Marginals, centred, coarse
from mastermind.coach.patterns import Floats, Pattern, Patterns
from mastermind.domain.board import Board

SWEEPS = 3


def least_predictable(board: Board, marginals: Marginals, start: Pattern) -> Pattern:
    """Climb to the guess whose number in place varies most, given what the history explains."""
    rows, effects = marginals.equations.positions
    chances = np.exp(marginals.logs[1])
    precision = np.linalg.inv(marginals.covariance)[rows, rows]
    # How each letter's being in place moves with the equations, in units in which they are
    # independent: the squared length of a guess's sum is the variance that they explain.
    loadings = centred(effects.astype(np.float64), chances) * chances[..., None]
    loadings = loadings @ np.linalg.cholesky((precision + precision.T) / 2)
    positions = np.arange(board.pattern_length)[:, None]

    def predictability(guesses: Patterns) -> Floats:
        differs = (guesses != guesses[:, :1]).any(axis=1)
        shared = loadings[positions[~differs], guesses[~differs, :1]].sum(axis=0)
        explained = shared + loadings[positions[differs], guesses[differs]].sum(axis=0)
        hits = chances[positions, guesses]
        return coarse((explained**2).sum(axis=1) - (hits * (1 - hits)).sum(axis=0))

    return climb(board, start, predictability, SWEEPS * board.pattern_length)
