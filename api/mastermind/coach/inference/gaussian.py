"""Estimates from the marginals alone, which treat the sums in the equations as Gaussian.

They are rougher than those of a sample, but they are cheap and work on any board.
"""

from math import e, log, log2, pi

import numpy as np

from mastermind.coach.inference.marginals import COUNTS, RIDGE, Marginals
from mastermind.coach.scoring.patterns import Floats, Pattern

TINY_VARIANCE = 1e-4  # negligible, yet safe to divide by


def remaining_bits(marginals: Marginals) -> float:
    """Estimate log2 of the number of patterns that fit.

    The model's entropy counts the patterns that meet the equations on average. Only a share of
    them meet the equations exactly, and that share is the Gaussian density at the mean.
    """
    tables = zip(marginals.chances, marginals.log_chances, strict=True)
    entropy = -sum((chances * log_chances).sum() for chances, log_chances in tables)
    # Take the equations one at a time, each given those before it. One that follows from them has
    # no variance left, and is met for certain.
    without_ridge = marginals.covariance - (RIDGE - TINY_VARIANCE) * np.eye(
        len(marginals.covariance)
    )
    variances = np.linalg.cholesky(without_ridge).diagonal() ** 2
    variances[len(variances) - len(marginals.model.turns) :] /= _in_place_step(marginals) ** 2
    return float(entropy - np.log1p(2 * pi * variances).sum() / 2) / log(2)


def _in_place_step(marginals: Marginals) -> int:
    """With two letters and their counts known, the number in place changes in steps of 2."""
    return 2 if marginals.model.board.number_of_letters == 2 else 1


def reply_bits(marginals: Marginals, guess: Pattern) -> float:
    """Estimate the entropy of a guess's reply."""
    (correct, shared), (_, in_place) = _reply_covariance(marginals, guess).tolist()
    in_place_given_correct = in_place - shared**2 / (correct + TINY_VARIANCE)
    steps_in_place = in_place_given_correct / _in_place_step(marginals) ** 2
    return _whole_number_bits(correct) + _whole_number_bits(steps_in_place)


def _reply_covariance(marginals: Marginals, guess: Pattern) -> Floats:
    """Return the covariance of the reply's two numbers, given that the history's equations hold."""
    board = marginals.model.board
    letters = np.arange(board.number_of_letters)
    copies = np.arange(marginals.chances[COUNTS].shape[1])
    # What each value of each variable adds to the correct letters, or to the letters in place.
    scores = (
        np.minimum(copies, np.bincount(guess, minlength=len(letters))[:, None]),
        guess[:, None] == letters,
    )
    variances, with_equations = np.zeros(2), np.zeros((len(marginals.multipliers), 2))
    for kind, (rows, effects, _) in enumerate(marginals.model.kinds):
        chances = marginals.chances[kind]
        deviations = scores[kind] - (chances * scores[kind]).sum(axis=1, keepdims=True)
        variances[kind] = (chances * deviations**2).sum()
        with_equations[rows, kind] = np.tensordot(chances * deviations, effects)
    # The ridge would give some variance even to a guess that was played before. The last term
    # removes that, to first order.
    slopes = marginals.precision @ with_equations
    return np.asarray(np.diag(variances) - with_equations.T @ slopes - RIDGE * slopes.T @ slopes)


def _whole_number_bits(variance: float) -> float:
    """Approximate the entropy of a Gaussian that is rounded to whole numbers."""
    return log2(1 + 2 * pi * e * max(variance, 0)) / 2
