"""A beam search for patterns that fit, steered by the marginals.

The beam gives a value to each letter's count and then to each position. At each step it drops the
partial patterns that cannot meet the equations. If too many are left, it keeps those that look
most likely to meet them.
"""

from collections.abc import Iterator

import numpy as np

from mastermind.coach.counting.equations import Frontier
from mastermind.coach.inference.marginals import COUNTS, POSITIONS, Marginals
from mastermind.coach.inference.rounding import on_grid
from mastermind.coach.scoring.patterns import Floats, Indices, Pattern, Patterns

NARROWEST, WIDEST = 700, 6_000
BUDGET = 12_000_000  # the beam's width times the positions times the equations
MOST_BEAM_TURNS, NARROWEST_IF_LONG = 170, 100  # a longer history gets the narrower beam
NOISE = 0.3  # randomness in the ranks; with more, the beam can drop the only pattern that fits


class Beam:
    """Partial patterns, and a Gaussian forecast of what the unassigned variables will add.

    An extension is a partial pattern with a value for the current variable. Extensions are
    numbered through a table that has a row for each value and a column for each partial pattern.
    """

    def __init__(self, marginals: Marginals) -> None:
        self.marginals, self.equations = marginals, marginals.model.equations
        self.frontier = Frontier(self.equations)
        self.position_order = np.argsort(on_grid(marginals.position_bits), kind="stable").tolist()
        self._mean, self._covariance = marginals.means, marginals.covariance.copy()
        self._kind, self._variable = COUNTS, 0

    def steps(self) -> Iterator[tuple[int, int, Indices]]:
        """Yield each variable's kind, its number, and the extensions that can still fit.

        The caller must call `keep` after each step. The positions of least entropy come first.
        """
        letters = range(self.marginals.model.board.number_of_letters)
        for kind, order in (COUNTS, letters), (POSITIONS, self.position_order):
            rows, effects, _ = self.marginals.model.kinds[kind]
            for variable in order:
                if not len(self.frontier):
                    return
                self._kind, self._variable = kind, variable
                chances = self.marginals.chances[kind][variable]
                mean = self.marginals.mean_effects[kind][variable]
                deviations = effects[variable] - mean
                self._mean[rows] -= mean
                self._covariance[rows, rows] -= (deviations.T * chances) @ deviations
                possible = self.frontier.open(self.equations.kinds[kind], variable)
                yield kind, variable, np.flatnonzero(possible)

    def log_chances_to_finish(self) -> Floats:
        """Return the table of how likely each extension is to meet the equations in the end."""
        rows, all_effects, _ = self.marginals.model.kinds[self._kind]
        effects = all_effects[self._variable]
        # Once the counts are chosen, the equations that concern only the counts are met.
        unmet, own = slice(rows.start, None), slice(effects.shape[1])
        precision = np.linalg.inv(self._covariance[unmet, unmet])
        gaps = self.frontier.residuals[unmet] - self._mean[unmet, None]
        pulls = precision @ gaps
        distances = (
            (gaps * pulls).sum(axis=0)
            - 2 * effects @ pulls[own]
            + ((effects @ precision[own, own]) * effects).sum(axis=1)[:, None]
        )
        return np.asarray(-distances / 2)

    def keep(self, extensions: Indices) -> None:
        self.frontier.extend(self.equations.kinds[self._kind], self._variable, extensions)


def affordable_width(marginals: Marginals, budget: int) -> int:
    return budget // (marginals.model.board.pattern_length * len(marginals.multipliers))


def likeliest_fits(marginals: Marginals) -> Patterns:
    """Find patterns that meet the equations. Finding none does not prove that there are none."""
    frontier, _ = _search(marginals, last_kind=POSITIONS)
    return frontier.patterns


def likeliest_letters(marginals: Marginals) -> Pattern | None:
    """Find letters, in a random order, that give every turn its number of correct letters."""
    frontier, log_chances = _search(marginals, last_kind=COUNTS)
    if not len(frontier):
        return None
    counts = -frontier.residuals[marginals.model.links, on_grid(log_chances).argmax()]
    return np.random.default_rng(0).permutation(np.arange(len(counts), dtype="u1").repeat(counts))


def _search(marginals: Marginals, last_kind: int) -> tuple[Frontier, Floats]:
    """Return the best partial patterns, each with the log of its chance under the marginals."""
    beam, rng = Beam(marginals), np.random.default_rng(0)
    narrowest = NARROWEST if len(marginals.model.turns) <= MOST_BEAM_TURNS else NARROWEST_IF_LONG
    width = min(max(affordable_width(marginals, BUDGET), narrowest), WIDEST)
    log_chances = np.zeros(1)
    for kind, variable, chosen in beam.steps():
        if kind > last_kind:
            break
        extended = (marginals.log_chances[kind][variable][:, None] + log_chances).ravel()
        if len(chosen) > width:
            ranks = (extended + beam.log_chances_to_finish().ravel())[chosen]
            ranks = on_grid(ranks + NOISE * rng.gumbel(size=len(chosen)))
            chosen = chosen[ranks >= np.partition(ranks, -width)[-width]][:width]
        beam.keep(chosen)
        log_chances = extended[chosen]
    return beam.frontier, log_chances
