"""Tables of replies for the exact search, with the replies numbered from 0 and the win last."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Patterns, every_pattern, ranks_of
from mastermind.coach.scoring.replies import replies
from mastermind.domain.board import Board

LARGEST_SHARED = 1_296  # patterns; up to this size, a board's whole table is built once and cached
MANY_GUESSES = 5_040  # with more, the exact search does without symmetries and takes shortcuts
LONGEST_NUMBERED_IN_FULL = 6  # the replies to a guess this long still fit a word of 32 bits


class ReplyTable(NamedTuple):
    replies: NDArray[np.uint8]  # a row for each pattern, a column for each guess
    kinds: int  # how many numbers the replies have


def against_every_guess(board: Board, patterns: Patterns) -> ReplyTable:
    if board.size > LARGEST_SHARED:
        return against(patterns, every_pattern(board))
    whole, kinds = _whole_board(board)
    return ReplyTable(whole.take(ranks_of(board, patterns), axis=0), kinds)


def against_each_other(board: Board, patterns: Patterns) -> ReplyTable:
    if board.size > LARGEST_SHARED:
        return against(patterns, patterns)
    whole, kinds = _whole_board(board)
    ranks = ranks_of(board, patterns)
    return ReplyTable(whole.take(ranks, axis=0).take(ranks, axis=1), kinds)


@lru_cache(maxsize=4)
def _whole_board(board: Board) -> ReplyTable:
    return against(every_pattern(board), every_pattern(board))


def against(patterns: Patterns, guesses: Patterns) -> ReplyTable:
    """Build a table. The guesses must include a pattern, so that the last reply is the win."""
    codes, length = replies(patterns, guesses), len(patterns)
    if guesses.shape[1] > MANY_GUESSES and length <= LONGEST_NUMBERED_IN_FULL:
        # Giving every reply a number is quicker than finding those that occur.
        correct = codes // (length + 1)
        numbers = codes - correct * (length + 1) + correct * (correct + 1) // 2
        return ReplyTable(numbers.astype(np.uint8, copy=False), (length + 1) * (length + 2) // 2)
    occurs = np.bincount(codes.ravel("K")) > 0
    return ReplyTable((occurs.cumsum() - 1).astype(np.uint8)[codes], int(occurs.sum()))
