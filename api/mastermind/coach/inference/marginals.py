"""How likely each letter is at each position, when the patterns that fit are too many to list.

The model treats each letter's count and each position as an independent variable. Among all such
models that meet the history's equations on average, it is the one of greatest entropy. It is
found by Newton's method on the dual problem, which has one multiplier for each equation.
"""

from collections.abc import Sequence
from functools import cached_property
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from mastermind.coach.counting.deduction import Possibilities
from mastermind.coach.counting.equations import Equations
from mastermind.coach.scoring.patterns import Floats, Pattern
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

NEWTON_STEPS = 14
STEPS_THAT_UPDATE_PENALTIES = (2, 4, 6, 8, 10)
MOST_HALVINGS = 12  # of a Newton step that overshoots
RIDGE = 0.03  # keeps the fit finite where equations repeat or contradict each other
GREATEST_PENALTY = 8.0
PENALTY_BLEND = 0.6  # how far an update moves a penalty toward its new value
NEGLIGIBLE_CHANCE = 1e-14
RULED_OUT = -1e4  # as the log of a prior chance; finite, so that entropies stay finite
COUNTS, POSITIONS = 0, 1  # the two kinds of variable


class Kind(NamedTuple):
    """The variables of one kind: the letters' counts, or the positions."""

    rows: slice  # the equations in which they appear
    effects: Floats  # by variable, value and equation: what that value adds to that equation
    log_prior: Floats  # by variable and value


class Model:
    """A history's equations, in the form that the fit needs."""

    def __init__(
        self, board: Board, turns: Sequence[Turn], known: Possibilities | None = None
    ) -> None:
        self.board, self.turns = board, turns
        self.equations = Equations.of(board, turns, known)
        counts, positions = self.equations.kinds
        # The equations that tie each letter's count to the positions that hold it.
        self.links = slice(positions.rows.start, counts.rows.stop)
        mean = board.pattern_length / board.number_of_letters
        poisson = [n * log(mean) - lgamma(n + 1) for n in range(counts.effects.shape[1])]
        self.kinds = tuple(
            Kind(rows, effects.astype(np.float64), np.where(allowed, log_prior, RULED_OUT))
            for (rows, effects, allowed), log_prior in ((counts, np.array(poisson)), (positions, 0))
        )

    def is_met_by(self, pattern: Pattern) -> bool:
        """Return whether a pattern meets every equation, and so fits the turns."""
        sums = np.zeros_like(self.equations.targets)
        counts = np.bincount(pattern, minlength=self.board.number_of_letters)
        if counts.max() > 1 and not self.board.allow_repeats:
            return False
        chosen = counts, pattern.astype(np.intp)
        for (rows, effects, allowed), values in zip(self.equations.kinds, chosen, strict=True):
            if not allowed[np.arange(len(values)), values].all():
                return False
            sums[rows] += effects[np.arange(len(values)), values].sum(axis=0)
        return np.array_equal(sums, self.equations.targets)


class Marginals:
    """The chance of each variable's values, for given multipliers and penalties.

    `penalties`, `log_chances` and `chances` each hold two tables by variable and value: one for
    the counts and one for the positions.
    """

    def __init__(self, model: Model, multipliers: Floats, penalties: list[Floats]) -> None:
        self.model, self.multipliers, self.penalties = model, multipliers, penalties
        self.dual = float(multipliers @ (RIDGE / 2 * multipliers - model.equations.targets))
        self.log_chances: list[Floats] = []
        for (rows, effects, log_prior), penalty in zip(model.kinds, penalties, strict=True):
            logits = log_prior - penalty + effects @ multipliers[rows]
            peaks = logits.max(axis=1, keepdims=True)
            log_totals = peaks + np.log(np.exp(logits - peaks).sum(axis=1, keepdims=True))
            self.dual += log_totals.sum()
            self.log_chances.append(logits - log_totals)
        self.chances = [np.exp(table) for table in self.log_chances]

    @property
    def position_bits(self) -> Floats:
        """The entropy of each position."""
        terms = self.chances[POSITIONS] * self.log_chances[POSITIONS]
        return np.asarray(-terms.sum(axis=1) / log(2))

    @cached_property
    def mean_effects(self) -> list[Floats]:
        """For each kind, by variable and equation: what the variable adds on average."""
        pairs = zip(self.model.kinds, self.chances, strict=True)
        return [(chances[:, None, :] @ kind.effects)[:, 0] for kind, chances in pairs]

    @property
    def means(self) -> Floats:
        """The mean of each equation's sum."""
        means = np.zeros(len(self.multipliers))
        for kind, mean_effects in zip(self.model.kinds, self.mean_effects, strict=True):
            means[kind.rows] += mean_effects.sum(axis=0)
        return means

    @cached_property
    def covariance(self) -> Floats:
        """The covariance of the equations' sums, with the ridge added."""
        covariance = RIDGE * np.eye(len(self.multipliers))
        tables = zip(self.model.kinds, self.chances, self.mean_effects, strict=True)
        for (rows, effects, _), chances, mean_effects in tables:
            variables, values = np.nonzero(chances > NEGLIGIBLE_CHANCE)
            spread = effects[variables, values] - mean_effects[variables]
            spread *= np.sqrt(chances[variables, values])[:, None]
            covariance[rows, rows] += spread.T @ spread
        return covariance

    @cached_property
    def precision(self) -> Floats:
        return np.asarray(np.linalg.inv(self.covariance), np.float64)

    def deviations(self, kind: int) -> Floats:
        """Return each value's effects, less the mean effects of its variable."""
        return self.model.kinds[kind].effects - self.mean_effects[kind][:, None, :]


def fit_marginals(model: Model) -> Marginals:
    """Fit the marginals, starting from the priors."""
    no_penalties = [np.zeros(kind.effects.shape[:2]) for kind in model.kinds]
    marginals = Marginals(model, np.zeros(len(model.equations.targets)), no_penalties)
    for step in range(NEWTON_STEPS):
        if step in STEPS_THAT_UPDATE_PENALTIES:
            penalties = [_updated_penalties(marginals, kind) for kind in (COUNTS, POSITIONS)]
            marginals = Marginals(model, marginals.multipliers, penalties)
        marginals = _newton_step(marginals)
    return marginals


def refit_marginals(earlier: Marginals, model: Model) -> Marginals:
    """Fit a longer history quickly and less exactly, starting from the fit to its earlier turns."""
    known = len(earlier.model.turns)
    # Each new turn adds an equation after those for correct letters, and another at the end.
    places = np.repeat([1 + known, len(earlier.multipliers)], len(model.turns) - known)
    multipliers = np.insert(earlier.multipliers, places, 0)
    # The counts settle early in a game, so their penalties are not worth the time to update.
    penalties = [earlier.penalties[COUNTS], _updated_penalties(earlier, POSITIONS)]
    return _newton_step(Marginals(model, multipliers, penalties))


def _newton_step(marginals: Marginals) -> Marginals:
    model, multipliers = marginals.model, marginals.multipliers
    shortfalls = model.equations.targets - marginals.means - RIDGE * multipliers
    move = np.linalg.solve(marginals.covariance, shortfalls)
    for _ in range(MOST_HALVINGS):
        moved = Marginals(model, multipliers + move, marginals.penalties)
        if moved.dual < marginals.dual + 1e-7:
            return moved
        move /= 2
    return marginals


def _updated_penalties(marginals: Marginals, kind: int) -> Floats:
    """Penalise each value by how hard it is for the other variables to make up for it.

    Equations that hold only on average give too much probability to values that the exact ones
    rule out. The second-order correction for that is half the value's leverage.
    """
    rows, penalties = marginals.model.kinds[kind].rows, marginals.penalties[kind]
    shifts = marginals.deviations(kind).reshape(penalties.size, -1)
    leverage = np.einsum("ij,ij->i", shifts @ marginals.precision[rows, rows], shifts)
    wanted = np.minimum(leverage.reshape(penalties.shape) / 2, GREATEST_PENALTY)
    return np.asarray(penalties + PENALTY_BLEND * (wanted - penalties))
