"""Finding some of the patterns that fit, by a beam search that the marginals steer."""

import numpy as np

from mastermind.coach.equations import Frontier
from mastermind.coach.marginals import Marginals, coarse
from mastermind.coach.patterns import Patterns

NARROWEST, WIDEST = 700, 6_000
BUDGET = 12_000_000  # the beam's width times the positions times the equations
NOISE = 0.3  # enough to keep the beam varied; more loses the last pattern that fits


def beam_search(marginals: Marginals) -> Patterns:
    """Solutions of the marginals' equations. Finding none does not prove that there are none."""
    equations, rng = marginals.equations, np.random.default_rng(0)
    affordable = BUDGET // (len(equations.positions.effects) * len(equations.targets))
    width = min(max(affordable, NARROWEST), WIDEST)
    frontier, log_chances = Frontier(equations), np.zeros(1)
    surest_first = np.argsort(coarse(marginals.position_bits), kind="stable")
    orders = range(len(equations.counts.effects)), surest_first.tolist()
    # The mean and the covariance of what the variables without a value will add.
    expected, covariance = np.zeros(len(equations.targets)), marginals.covariance.copy()
    for (rows, effects), logs in zip(equations.kinds, marginals.logs, strict=True):
        expected[rows] += np.tensordot(np.exp(logs), effects)

    for kind, logs, order in zip(equations.kinds, marginals.logs, orders, strict=True):
        rows = kind.rows
        # Once the counts are chosen, the equations before the positions' own are met.
        live = slice(rows.start, None)
        for variable in order:
            chances, effects = np.exp(logs[variable]), kind.effects[variable].astype(np.float64)
            mean = chances @ effects
            expected[rows] -= mean
            covariance[rows, rows] -= ((effects - mean).T * chances) @ (effects - mean)

            chosen = np.flatnonzero(frontier.open(kind, variable))
            extended = (logs[variable][:, None] + log_chances).ravel()
            if len(chosen) > width:
                # Rank by how likely the rest is to close the gaps, were its sum Gaussian.
                precision = np.linalg.inv(covariance[live, live])
                gaps = frontier.residuals[live] - expected[live, None]
                pulls, own = precision @ gaps, slice(effects.shape[1])
                distances = (
                    (gaps * pulls).sum(axis=0)
                    - 2 * effects @ pulls[own]
                    + ((effects @ precision[own, own]) * effects).sum(axis=1)[:, None]
                )
                ranks = (extended - distances.ravel() / 2)[chosen]
                ranks = coarse(ranks + NOISE * rng.gumbel(size=len(chosen)))
                chosen = chosen[ranks >= np.partition(ranks, -width)[-width]][:width]
            frontier.extend(kind, variable, chosen)
            log_chances = extended[chosen]
            if not len(frontier):
                return frontier.patterns
    return frontier.patterns
