"""Listing what fits on a large board, by a complete breadth-first search.

The order of the variables is fixed, so another turn can only narrow each step of the search. Once
the patterns can be listed, they can therefore be listed after every later turn too.
"""

from collections.abc import Sequence

import numpy as np

from mastermind.coach.counting.equations import Equations, Frontier
from mastermind.coach.scoring.patterns import Patterns
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

# For each search: the most turns that it uses, and the most partial solutions that it may hold.
SEARCHES = ((12, 200_000), (100, 20_000))
TRIES_PER_SOLUTION = 30  # a search may try this many extensions for each solution that it may hold


def first_listing(board: Board, turns: Sequence[Turn]) -> tuple[int, Patterns] | None:
    """Return the first turn after which the patterns that fit can be listed, and that list."""
    too_few = 0
    for most_turns, widest in SEARCHES:
        enough = min(len(turns), most_turns)
        fits = _list_fits(board, turns[:enough], widest) if enough > too_few else None
        if fits is not None:
            while enough - too_few > 1:
                middle = (too_few + enough) // 2
                if (earlier := _list_fits(board, turns[:middle], widest)) is None:
                    too_few = middle
                else:
                    enough, fits = middle, earlier
            return turns[enough - 1].turn, fits
        too_few = most_turns
    return None


def _list_fits(board: Board, turns: Sequence[Turn], widest: int) -> Patterns | None:
    """Return every pattern that fits, or None if finding them is too much work."""
    equations = Equations.of(board, turns)
    frontier, tries = Frontier(equations), 0
    for kind in equations.kinds:
        for variable, effects in enumerate(kind.effects):
            tries += len(frontier) * len(effects)
            if tries > TRIES_PER_SOLUTION * widest:
                return None
            possible = np.flatnonzero(frontier.open(kind, variable))
            if len(possible) > widest:
                return None
            frontier.extend(kind, variable, possible)
            if not len(frontier):
                return frontier.patterns
    return frontier.patterns
