"""Choosing the guess whose number of letters in place is hardest to predict.

This is the coach's guess when it knows no pattern that fits.
"""

import numpy as np

from mastermind.coach.inference.marginals import POSITIONS, Marginals
from mastermind.coach.inference.rounding import on_grid
from mastermind.coach.scoring.patterns import Floats, Pattern


def least_predictable(marginals: Marginals, start: Pattern, sweeps: int) -> Pattern:
    """Give each position in turn the letter that makes the number in place vary most.

    That variance is the sum of each position's variance, less the part that the history explains.
    """
    board, chances = marginals.model.board, marginals.chances[POSITIONS]
    variances, loadings = chances * (1 - chances), _loadings(marginals)
    guess, positions = start.copy(), np.arange(board.pattern_length)
    variance, loading = variances[positions, guess].sum(), loadings[positions, guess].sum(axis=0)

    def changes(table: Floats, position: int) -> Floats:
        """Return how the guess's sum over `table` changes with each letter at `position`."""
        by_letter = table[position] - table[position, guess[position]]
        if not board.allow_repeats_in_guesses:
            # If the new letter is already in the guess, the two letters swap places.
            by_letter[guess] += table[positions, guess[position]] - table[positions, guess]
        return np.asarray(by_letter)

    for position in positions.tolist() * sweeps:
        new_variances = variance + changes(variances, position)
        new_loadings = loading + changes(loadings, position)
        unexplained = on_grid(new_variances - np.einsum("ij,ij->i", new_loadings, new_loadings))
        letter = unexplained.argmax()
        if unexplained[letter] > unexplained[guess[position]]:
            if not board.allow_repeats_in_guesses:
                guess[guess == letter] = guess[position]
            guess[position] = letter
            variance, loading = new_variances[letter], new_loadings[letter]
    return guess


def _loadings(marginals: Marginals) -> Floats:
    """Return, by position and letter, the covariance of "this letter is here" with each equation.

    The equations are rescaled to be independent with variance 1. Add up the loadings of a guess's
    letters, and the squared length of the sum is the variance that the history explains.
    """
    rows = marginals.model.kinds[POSITIONS].rows
    precision = marginals.precision[rows, rows]
    covariances = marginals.deviations(POSITIONS) * marginals.chances[POSITIONS][..., None]
    rescaling = np.linalg.cholesky((precision + precision.T) / 2)
    return (covariances.reshape(-1, len(precision)) @ rescaling).reshape(covariances.shape)
