"""When no pattern fits a history, finding the replies that could be its only mistake."""

from collections.abc import Sequence

import numpy as np

from mastermind.coach.counting.sieve import Lifetimes, distinct, lifetimes
from mastermind.coach.scoring.patterns import blocks
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn


def suspects(board: Board, history: Sequence[Turn], forwards: list[Lifetimes]) -> tuple[int, ...]:
    """Return each turn for which some pattern fits all the other turns.

    Such a pattern fails at that turn first, whether the history is read forwards or backwards.
    `forwards` are the lifetimes of the board's patterns, block by block.
    """
    backwards = distinct([Turn(n, *turn[1:]) for n, turn in enumerate(reversed(history), 1)])
    found: set[int] = set()
    for block, turns_before in zip(blocks(board), forwards, strict=True):
        turns_after = lifetimes(board, block, backwards)
        fails_once = turns_before.astype(np.int32) + turns_after == len(history) - 1
        found.update(np.unique(turns_before[fails_once] + 1).tolist())
    return tuple(sorted(found))
