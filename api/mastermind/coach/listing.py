"""Listing what fits on a large board, by a breadth-first search that drops nothing possible.

The order of the variables is fixed, so another turn can only narrow each step of the search: a
history that can be listed stays so as it grows.
"""

from collections.abc import Sequence

import numpy as np

from mastermind.coach.equations import Equations, Frontier
from mastermind.coach.patterns import Patterns
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

# How many turns a search heeds, and how many partial solutions it may then hold at once.
SEARCHES = ((12, 200_000), (100, 20_000))
TRIES_FOR_WIDTH = 30  # over all its steps, it tries at most this many times as many


def first_listing(board: Board, turns: Sequence[Turn]) -> tuple[int, Patterns] | None:
    """The first turn after which the patterns that fit can be listed, and those patterns."""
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
    """Every pattern that fits, or None if finding them is too much work."""
    equations = Equations.of(board, turns)
    frontier, tries = Frontier(equations), 0
    for kind in equations.kinds:
        for variable, effects in enumerate(kind.effects):
            tries += len(frontier) * len(effects)
            if tries > TRIES_FOR_WIDTH * widest:
                return None
            possible = np.flatnonzero(frontier.open(kind, variable))
            if len(possible) > widest:
                return None
            frontier.extend(kind, variable, possible)
            if not len(frontier):
                return frontier.patterns
    return frontier.patterns
