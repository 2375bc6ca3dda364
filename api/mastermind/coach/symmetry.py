"""Guesses that differ only by a symmetry of the patterns that remain are equally good."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.patterns import Indices, every_pattern
from mastermind.domain.board import Board


def representatives(board: Board, ranks: Indices) -> NDArray[np.bool_]:
    """Mark at least one guess of each orbit under the symmetries of the patterns at `ranks`."""
    member = np.zeros(board.size, np.bool_)
    member[ranks] = True
    images, lowers = _swaps(board)
    symmetries = member[images[:, ranks]].all(axis=1)
    return np.logical_not(lowers[symmetries].any(axis=0))


@lru_cache(maxsize=4)
def _swaps(board: Board) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
    """Each swap of two positions, two letters or both, as a map on the patterns' ranks.

    The second table says where the map leads to a lower rank. None does from an orbit's first.
    """
    patterns = every_pattern(board)
    weights = board.number_of_letters ** np.arange(board.pattern_length)[::-1]
    ranks = np.zeros(weights[0] * board.number_of_letters, np.int16)
    ranks[weights @ patterns] = np.arange(board.size)
    moved = [ranks[weights[swap] @ patterns] for swap in _transpositions(board.pattern_length)]
    renamed = [ranks[weights @ swap[patterns]] for swap in _transpositions(board.number_of_letters)]
    images = np.array(moved)[:, np.array(renamed)].reshape(-1, board.size)
    return images, images < np.arange(board.size, dtype=np.int16)


def _transpositions(count: int) -> list[Indices]:
    """The identity, and each way to swap two of `count` things."""
    swaps = [np.arange(count)]
    for first, second in combinations(range(count), 2):
        swaps.append(np.arange(count))
        swaps[-1][[first, second]] = second, first
    return swaps
