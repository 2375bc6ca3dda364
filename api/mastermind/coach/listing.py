"""Listing what fits on a large board, by a breadth-first search that drops nothing possible."""

from collections.abc import Sequence

import numpy as np

from mastermind.coach.equations import Equations, Frontier
from mastermind.coach.patterns import Patterns
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

MOST_TURNS = 100
WIDEST = 30_000  # partial solutions at once
BUDGET = 1_500_000  # extensions tried


def list_fits(board: Board, turns: Sequence[Turn]) -> Patterns | None:
    """Every pattern that fits, or None if finding them is too much work.

    The order of the variables is fixed, so another turn can only narrow each step of the search:
    a history that can be listed stays so as it grows.
    """
    equations = Equations.of(board, turns)
    frontier, work = Frontier(equations), 0
    for kind in equations.kinds:
        for variable, effects in enumerate(kind.effects):
            work += len(frontier) * len(effects)
            if work > BUDGET:
                return None
            possible = np.flatnonzero(frontier.open(kind, variable))
            if len(possible) > WIDEST:
                return None
            frontier.extend(kind, variable, possible)
            if not len(frontier):
                return frontier.patterns
    return frontier.patterns
