"""The compiled search on one board, with the tables that it needs."""

from collections.abc import Iterator

import numpy as np

from mastermind.coach.scoring.patterns import Indices, decode, every_pattern, guess_board, ranks_of
from mastermind.coach.scoring.replies import replies
from mastermind.coach.search.costs import LOSS, NO_LIMIT, Plan
from mastermind.coach.search.symmetry import swaps
from mastermind.domain.board import Board
from tools.strategies import compiled

MEMO_SLOTS = 2**24


class Solver:
    def __init__(self, board: Board, fitting_only: bool, width: int = 0) -> None:
        """Sets and guesses are both given by their ranks on the board of the guesses."""
        patterns, board = every_pattern(board), guess_board(board)
        self.board, self.patterns = board, every_pattern(board)
        self.everything = ranks_of(board, patterns)
        table, kinds = reply_table(board)
        self.tables = compiled.Tables(
            table,
            kinds,
            fitting_only,
            width,
            *swaps(board),
            full_trees(kinds, board.size),
            typical_costs(board.size),
            np.random.default_rng(0).integers(2**64, size=board.size + 1, dtype=np.uint64),
            memo_keys=np.zeros(MEMO_SLOTS, np.uint64),
            memo_costs=np.zeros(MEMO_SLOTS, np.int64),
            memo_guesses=np.zeros(MEMO_SLOTS, np.int64),
        )

    def best(self, members: Indices, left: int = NO_LIMIT) -> tuple[int, int]:
        """Return the least cost that the search finds, and the rank of its guess."""
        return compiled.solve(self.tables, members, left, compiled.NO_CEILING)

    def parts(self, members: Indices, guess: int) -> Iterator[Indices]:
        """Yield what each reply to the guess leaves, apart from the win."""
        codes = self.tables.replies[guess, members]
        for code in np.unique(codes[members != guess]):
            yield members[codes == code]

    def plan(self, guess: int, guesses_needed: int, cost: int) -> Plan:
        return Plan(decode(self.patterns[:, guess]), guesses_needed, cost)


def reply_table(board: Board) -> tuple[np.ndarray, int]:
    """Return the reply of every pattern to every guess, and how many different ones there are."""
    patterns, length = every_pattern(board), board.pattern_length
    correct, in_place = np.divmod(np.arange((length + 1) ** 2), length + 1)
    possible = (in_place <= correct) & ((correct < length) | (in_place != length - 1))
    numbers = (possible.cumsum() - 1).astype(np.uint8)
    table = np.empty((board.size, board.size), np.uint8)
    for start in range(0, board.size, 64):
        table[start : start + 64] = numbers.take(replies(patterns[:, start : start + 64], patterns))
    return table, int(possible.sum())


def full_trees(kinds: int, largest: int) -> np.ndarray:
    """Return the cost of each size of set, if every guess could win and split it so many ways."""
    trees = np.zeros((compiled.DEEPEST_TREE + 1, kinds, largest + 1), np.int64)
    for branching in range(1, kinds):
        found_within = np.cumsum([min(branching**level, largest) for level in range(100)])
        turns = np.searchsorted(found_within, np.arange(1, largest + 1)) + 1
        for left in range(compiled.DEEPEST_TREE):
            trees[left, branching, 1:] = np.where(turns > left, LOSS + left + 1, turns).cumsum()
        trees[compiled.DEEPEST_TREE, branching, 1:] = turns.cumsum()
    return trees


def typical_costs(largest: int) -> np.ndarray:
    """Return, in hundredths of a guess, about what a set of each size takes on 8 x 5."""
    sizes = np.arange(largest + 1)
    fitted = sizes * (1.15 + 0.28 * np.log2(np.maximum(sizes, 1)))
    hundredths = np.maximum(fitted, 2.03 * sizes - 1) * 100
    hundredths[:3] = 0, 100, 300
    return hundredths.round().astype(np.int64)
