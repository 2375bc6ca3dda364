"""Guesses that differ only by a symmetry of the patterns that remain are equally good."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Indices, every_pattern, ranks_of
from mastermind.domain.board import Board


class Swaps(NamedTuple):
    """A row for each swap of two positions, two letters or both; a column for each pattern."""

    images: NDArray[np.uint16]  # the rank of the pattern that the swap turns it into
    lowers: NDArray[np.bool_]  # whether that rank is lower than its own


def representatives(board: Board, ranks: Indices) -> NDArray[np.bool_]:
    """Mark at least one guess of each group that is equivalent for the patterns at `ranks`.

    A guess is left out if a swap leaves the set unchanged but turns the guess into an earlier one.
    """
    member = np.zeros(board.size, np.bool_)
    member[ranks] = True
    images, lowers = swaps(board)
    symmetries = member[images[:, ranks]].all(axis=1)
    return np.logical_not(lowers[symmetries].any(axis=0))


@lru_cache(maxsize=4)
def swaps(board: Board) -> Swaps:
    patterns = every_pattern(board)
    moved = [ranks_of(board, patterns[swap]) for swap in _transpositions(board.pattern_length)]
    renamed = [ranks_of(board, swap[patterns]) for swap in _transpositions(board.number_of_letters)]
    images = np.array(moved, np.uint16)[:, np.array(renamed)].reshape(-1, board.size)
    return Swaps(images, images < np.arange(board.size, dtype=np.uint16))


def _transpositions(count: int) -> list[NDArray[np.uint8]]:
    """Return the identity, and each way to swap two of `count` things."""
    orders = [np.arange(count, dtype=np.uint8)]
    for first, second in combinations(range(count), 2):
        orders.append(orders[0].copy())
        orders[-1][[first, second]] = second, first
    return orders
