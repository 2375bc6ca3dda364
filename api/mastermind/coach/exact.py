"""Optimal play by branch and bound.

The *total* of a set of patterns is the number of guesses that finding each of them takes, summed.
The least total gives the least expected number of turns.
"""

from collections import defaultdict
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from mastermind.coach.patterns import Indices, Patterns, decode, encode, every_pattern
from mastermind.coach.scoring import replies, winning_code
from mastermind.coach.symmetry import representatives
from mastermind.domain.board import Board

Subset: TypeAlias = tuple[int, ...]  # indices into a search's patterns

LARGEST_BOARD = 5_040
MOST_PAIRS = 2_000_000
BUDGET = 60_000_000  # work is counted in pairs of a guess and a pattern
SPLIT_OVERHEAD = 20  # what splitting a subset costs beside its pairs, as so many more patterns
PARTS_COST = 15_000  # what listing one guess's parts costs, in pairs
FEW = 8  # among so few patterns, looking for symmetries costs more than it saves
NO_CEILING = 10**9


class OutOfBudget(Exception):
    """The search did all the work that it was allowed before it had a proof."""


class Solution(NamedTuple):
    guess: str
    total: int


def always_solvable(board: Board) -> bool:
    """The classic board and those within it need no budget: every search on them is short."""
    return board.number_of_letters <= 6 and board.pattern_length <= 4


def worth_searching(board: Board, count: int) -> bool:
    return board.size <= LARGEST_BOARD and board.size * count <= MOST_PAIRS


class Search:
    """The least totals of two or more `patterns` and of their subsets.

    It shares no memory with other searches, so whether it ends within its budget depends only on
    what it was asked.
    """

    def __init__(self, board: Board, patterns: Patterns, budget: float = BUDGET) -> None:
        self.board = board
        self.budget = inf if always_solvable(board) else budget
        self.work = 0
        codes = replies(patterns, every_pattern(board))
        self.ranks = (codes == winning_code(board.pattern_length)).argmax(axis=1)
        occurs = np.bincount(codes.ravel()) > 0
        self.kinds = int(occurs.sum())
        # For each pattern and guess, its slot in a table of replies (the win last) by guesses.
        self.slots = ((occurs.cumsum() - 1) * board.size)[codes]
        self.slots += np.arange(board.size)
        self.everything = tuple(range(patterns.shape[1]))
        self.floors: dict[Subset, int] = {}
        self.solved: set[Subset] = set()  # those whose floor is their least total

    def solve(self) -> Solution:
        total, guess = self._best(self.everything, NO_CEILING)
        self.floors[self.everything] = total
        self.solved.add(self.everything)
        return Solution(decode(every_pattern(self.board)[:, guess]), total)

    def total_after(self, guess: str) -> int:
        """The total of playing `guess` now and optimally from then on."""
        same = (every_pattern(self.board) == encode(self.board, [guess])).all(axis=0)
        parts = self._parts(self.everything, self.slots[:, same.argmax()].tolist())
        return len(self.everything) + sum(self._total(part, NO_CEILING) for part in parts)

    def _total(self, subset: Subset, ceiling: int) -> int:
        """The least total if that is below `ceiling`; otherwise a floor that is not."""
        floor = self._floor(subset)
        if floor < ceiling and len(subset) > 2 and subset not in self.solved:
            floor = self.floors[subset] = self._best(subset, ceiling)[0]
            if floor < ceiling:
                self.solved.add(subset)
        return floor

    def _best(self, subset: Subset, ceiling: int) -> tuple[int, int]:
        """The least total and its guess's rank, or `ceiling` and -1 if no total is below it."""
        members = np.array(subset)
        sizes, tree, bounds = self._split(subset)
        useful = (bounds < ceiling) & (sizes.max(axis=0) < len(subset))
        if len(subset) > FEW:
            useful &= representatives(self.board, self.ranks[members])
        guesses = np.flatnonzero(useful)
        unevenness = (sizes[:, guesses] ** 2).sum(axis=0)
        best, tried = -1, set()
        for guess in guesses[np.lexsort((unevenness, bounds[guesses]))].tolist():
            if bounds[guess] >= ceiling:
                break
            labels = self.slots[members, guess] - guess
            if labels.tobytes() not in tried:
                tried.add(labels.tobytes())
                parts = self._parts(subset, labels.tolist())
                total = len(subset) + self._sum(parts, tree, ceiling - len(subset))
                if total < ceiling:
                    ceiling, best = total, guess
        return ceiling, best

    def _sum(self, parts: list[Subset], tree: Indices, ceiling: int) -> int:
        """The sum of the parts' least totals, given up as soon as it must reach `ceiling`."""
        floors = [self.floors.get(part) or tree.item(len(part)) for part in parts]
        total = sum(floors)
        for settle in False, True:  # raise every floor by one step before searching any part
            for index, part in enumerate(parts):
                if total >= ceiling:
                    return total
                others = total - floors[index]
                floors[index] = self._total(part, ceiling - others) if settle else self._floor(part)
                total = others + floors[index]
        return total

    def _floor(self, subset: Subset) -> int:
        """A lower bound on the least total, from looking at least one guess ahead."""
        if len(subset) <= 2:
            return 2 * len(subset) - 1
        if subset not in self.floors:
            self.floors[subset] = int(self._split(subset)[2].min())
            if self.floors[subset] <= 2 * len(subset):  # the parts hold one or two: no slack
                self.solved.add(subset)
        return self.floors[subset]

    def _split(self, subset: Subset) -> tuple[Indices, Indices, Indices]:
        """The size of each guess's parts, a floor for each size, and so one for each guess.

        No guess splits a part into more pieces than the best splits the whole, so no part does
        better than a full tree with that branching.
        """
        self._spend((len(subset) + SPLIT_OVERHEAD) * self.board.size)
        slots = self.slots.take(subset, axis=0).ravel()
        sizes = np.bincount(slots, minlength=self.kinds * self.board.size)
        sizes = sizes.reshape(self.kinds, -1)[:-1]
        tree = _full_tree(int((sizes > 0).view(np.uint8).sum(axis=0, dtype=np.uint8).max()))
        return sizes, tree, len(subset) + tree.take(sizes).sum(axis=0)

    def _parts(self, subset: Subset, slots: list[int]) -> list[Subset]:
        """What each reply to one guess leaves, the win apart, largest first."""
        self._spend(PARTS_COST)
        win = (self.kinds - 1) * self.board.size
        parts = defaultdict(list)
        for index, slot in zip(subset, slots, strict=True):
            if slot < win:
                parts[slot].append(index)
        return sorted(map(tuple, parts.values()), key=len, reverse=True)

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self.budget:
            raise OutOfBudget


@lru_cache(maxsize=64)
def _full_tree(branching: int) -> Indices:
    """The total of n patterns, for each n, if every guess could win and split that many ways."""
    depths = [0, 1]
    while len(depths) <= LARGEST_BOARD:
        depths.append(depths[(len(depths) - 2) // branching + 1] + 1)
    return np.cumsum(depths)
