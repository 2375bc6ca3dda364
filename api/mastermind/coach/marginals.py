"""How likely each letter is at each position, when the patterns that fit are too many to list.

The estimate is the distribution of greatest entropy, with independent variables, that meets the
history's equations on average. It steers the coach's guesses and proves nothing.
"""

from math import lgamma, log
from typing import NamedTuple

import numpy as np

from mastermind.coach.equations import Equations
from mastermind.coach.patterns import Floats
from mastermind.domain.board import Board

NEWTON_STEPS = 14
HALVINGS = 12
RIDGE = 0.03  # keeps the fit finite where equations repeat or contradict each other
PENALTY_STEPS = (2, 4, 6, 8, 10)
GREATEST_PENALTY = 8.0
PENALTY_BLEND = 0.6
NEGLIGIBLE = 1e-14
GRID = 1_202_604.284  # nothing special, so that no simple fraction lies halfway between points


def coarse(values: Floats) -> Floats:
    """Values on a grid too coarse to show how a processor rounded: rank by these alone."""
    return np.rint(values * GRID)


class Marginals(NamedTuple):
    equations: Equations
    logs: list[Floats]  # for the counts and the positions: log probabilities, by variable and value
    covariance: Floats  # of the equations' sums

    @property
    def position_bits(self) -> Floats:
        """The entropy of each position."""
        return np.asarray(-(np.exp(self.logs[1]) * self.logs[1]).sum(axis=1) / log(2))


def fit_marginals(board: Board, equations: Equations) -> Marginals:
    """Newton's method on the dual, which has one multiplier for each equation."""
    kinds = [(rows, effects.astype(np.float64)) for rows, effects in equations.kinds]
    mean = board.pattern_length / board.number_of_letters
    poisson = np.array([n * log(mean) - lgamma(n + 1) for n in range(kinds[0][1].shape[1])])
    priors = [poisson, np.zeros(board.number_of_letters)]
    penalties = [np.zeros(effects.shape[:2]) for _, effects in kinds]

    def dual(multipliers: Floats) -> tuple[float, list[Floats]]:
        value, logs = multipliers @ (RIDGE / 2 * multipliers - equations.targets), []
        for (rows, effects), prior, penalty in zip(kinds, priors, penalties, strict=True):
            logits = prior - penalty + effects @ multipliers[rows]
            peaks = logits.max(axis=1, keepdims=True)
            norms = peaks + np.log(np.exp(logits - peaks).sum(axis=1, keepdims=True))
            value += norms.sum()
            logs.append(logits - norms)
        return float(value), logs

    multipliers = np.zeros(len(equations.targets))
    value, logs = dual(multipliers)
    for step in range(NEWTON_STEPS):
        means, covariance = _moments(kinds, logs)
        if step in PENALTY_STEPS:
            precision = np.asarray(np.linalg.inv(covariance), np.float64)
            for (rows, effects), log_p, penalty in zip(kinds, logs, penalties, strict=True):
                fresh = _leverage(effects, np.exp(log_p), precision[rows, rows]) / 2
                penalty += PENALTY_BLEND * (np.minimum(fresh, GREATEST_PENALTY) - penalty)
            value, logs = dual(multipliers)
            means, covariance = _moments(kinds, logs)
        move = np.linalg.solve(covariance, equations.targets - means - RIDGE * multipliers)
        for _ in range(HALVINGS):
            new_value, new_logs = dual(multipliers + move)
            if new_value < value + 1e-7:
                multipliers, value, logs = multipliers + move, new_value, new_logs
                break
            move /= 2
    return Marginals(equations, logs, _moments(kinds, logs)[1])


def centred(effects: Floats, chances: Floats) -> Floats:
    """Each value's effect, less the mean effect of its variable."""
    return effects - chances[..., None, :] @ effects


def _moments(kinds: list[tuple[slice, Floats]], logs: list[Floats]) -> tuple[Floats, Floats]:
    """The mean of the equations' sums, and their covariance with the ridge."""
    size = kinds[-1][0].stop
    means, covariance = np.zeros(size), RIDGE * np.eye(size)
    for (rows, effects), log_p in zip(kinds, logs, strict=True):
        chances = np.exp(log_p)
        each_mean = (chances[:, None, :] @ effects)[:, 0]
        variables, values = np.nonzero(chances > NEGLIGIBLE)
        spread = effects[variables, values] - each_mean[variables]
        spread *= np.sqrt(chances[variables, values])[:, None]
        means[rows] += each_mean.sum(axis=0)
        covariance[rows, rows] += spread.T @ spread
    return means, covariance


def _leverage(effects: Floats, chances: Floats, precision: Floats) -> Floats:
    """How hard the other variables would find it to make up for each value.

    Equations that hold only on average are too kind to values that the exact ones rule out, and
    half of this is the second-order correction for that.
    """
    shifts = centred(effects, chances).reshape(chances.size, -1)
    return np.asarray(np.einsum("ij,ij->i", shifts @ precision, shifts)).reshape(chances.shape)
