"""Best play by branch and bound. `costs.py` says what is minimised.

A *floor* is a lower bound on a cost. A *ceiling* is a cost to beat: the search drops a guess as
soon as its floor reaches the ceiling.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring import table
from mastermind.coach.scoring.patterns import Indices, Patterns, decode, every_pattern, ranks_of
from mastermind.coach.scoring.replies import part_sizes
from mastermind.coach.search.costs import LOSS, Plan, Terms, obvious_cost
from mastermind.coach.search.symmetry import representatives

Subset: TypeAlias = tuple[int, ...]  # indices into a search's patterns

MOST_PATTERNS = 1_500
MOST_KINDS = 64  # different replies; each takes one bit of a machine word
FEW_PATTERNS = 12  # with this many or fewer, looking for symmetries costs more than it saves
MANY_PATTERNS = 40  # with more than this, a floor also uses the sizes of the parts
DEEPEST_TREE = 12  # with this many guesses left or more, the floors ignore the limit
NO_CEILING = 2**62

# Work is counted in steps, each about as long as sorting one pattern into its part.
STEPS_FOR_A_CALL = 6_000  # the overhead of a few calls to NumPy
STEPS_FOR_A_LOOP = 50  # one round of a loop in Python


class OutOfBudget(Exception):
    """The search did all the work that it was allowed before it had a proof."""


class Options(NamedTuple):
    """The guesses that can be played on a subset."""

    guesses: Indices  # columns of the table of replies
    floors: Indices  # for each guess
    branching: int  # the most parts that any of them leaves, apart from the win


class Search:
    """One search for the best guess on three or more `patterns`, with two or more guesses left.

    It shares no memory with other searches, so its answer, and whether it ends within its budget,
    depend only on what it was asked.
    """

    same_replies_same_cost = True  # so guesses that split a subset alike are tried once

    def __init__(self, terms: Terms, patterns: Patterns, budget: float) -> None:
        self.terms, self.patterns, self.budget = terms, patterns, budget
        self.work = 0
        self._floors: dict[tuple[Subset, int], int] = {}
        # The subsets whose least cost is known, each with the most guesses that its plan takes.
        self._solved: dict[tuple[Subset, int], int] = {}

        self._guesses, self._own_columns, (self._replies, self._kinds) = self._table()
        self._every_column = np.arange(self._guesses.shape[1])
        word = np.min_scalar_type(2 ** min(self._kinds, MOST_KINDS) - 1)
        self._reply_bits = np.left_shift(1, self._replies, dtype=word, casting="unsafe")

    def solve(self) -> Plan:
        """Return the best guess and its cost, or raise OutOfBudget."""
        self._spend(2 * self._replies.size)
        if self._kinds > MOST_KINDS:
            raise OutOfBudget
        everything, left = self._everything(), self.terms.guesses_left
        cost, guess = self._best(everything, left, NO_CEILING)
        return Plan(decode(self._guesses[:, guess]), self._solved[everything, left], cost)

    def _table(self) -> tuple[Patterns, Indices, table.ReplyTable]:
        """Return the legal guesses, each pattern's place among them, and the replies to them."""
        board, patterns = self.terms.guess_board, self.patterns
        if self.terms.fitting_only:
            return patterns, np.arange(patterns.shape[1]), table.against_each_other(board, patterns)
        replies = table.against_every_guess(board, patterns)
        return every_pattern(board), ranks_of(board, patterns), replies

    def _everything(self) -> Subset:
        return tuple(range(self.patterns.shape[1]))

    def _best(self, subset: Subset, left: int, ceiling: int) -> tuple[int, int]:
        """Return the least cost and its guess, or `ceiling` and -1 if no cost is below that."""
        members = np.array(subset)
        guesses, floors, branching = self._options(subset, members, left)
        least = int(floors.min())
        if least < ceiling and (left == 2 or least < 2 * len(subset)):
            self._solved[subset, left] = 2
            return least, int(guesses[floors.argmin()])

        tells_nothing = 3 * len(subset) - 1  # the floor of a guess that leaves the subset whole
        worth_trying = floors < min(ceiling, tells_nothing)
        if len(subset) > FEW_PATTERNS and self.terms.guess_board.size <= table.MANY_GUESSES:
            worth_trying &= self._representatives(subset)[guesses]
        rounds = [worth_trying]
        if len(guesses) > table.MANY_GUESSES:  # the best few usually set a ceiling for the rest
            rounds = [worth_trying & (floors == least), worth_trying & (floors > least)]

        best, tree = -1, _full_tree(branching, left - 1)
        for chosen in rounds:
            if len(some := guesses[chosen & (floors < ceiling)]):
                ceiling, better = self._try(subset, members, some, left, tree, ceiling)
                best = best if better < 0 else better
        return ceiling, best

    def _try(
        self,
        subset: Subset,
        members: Indices,
        guesses: Indices,
        left: int,
        tree: Indices,
        ceiling: int,
    ) -> tuple[int, int]:
        """Search these guesses, the most promising first. Return the same as `_best`."""
        sizes = self._part_sizes(members, guesses)
        floors = len(subset) + tree.take(sizes).sum(axis=1)
        unevenness = (sizes**2).sum(axis=1)

        best, tried = -1, set()
        for index in np.lexsort((unevenness, floors)):
            if floors[index] >= ceiling:
                break
            self._spend(STEPS_FOR_A_LOOP * 20)
            replies = self._replies[members, guesses[index]].tobytes()
            if replies not in tried or not self.same_replies_same_cost:
                tried.add(replies)
                parts = self._parts(subset, guesses[index], replies)
                cost = len(subset) + self._cost_of_parts(
                    parts, left - 1, tree, ceiling - len(subset)
                )
                if cost < ceiling:
                    ceiling, best = cost, int(guesses[index])
                    needs = (self._guesses_needed(part, left - 1) for part in parts)
                    self._solved[subset, left] = 1 + max(needs)
        return ceiling, best

    def _cost_of_parts(self, parts: list[Subset], left: int, tree: Indices, ceiling: int) -> int:
        """Return the sum of the parts' least costs, or give up once it must reach `ceiling`."""
        keys = [(part, min(left, len(part))) for part in parts]
        costs = [self._floors.get(key) or tree.item(len(key[0])) for key in keys]
        total = sum(costs)
        for searching in False, True:  # tighten all the floors cheaply before searching any part
            for index, key in enumerate(keys):
                if total >= ceiling:
                    return total
                others = total - costs[index]
                found = self._cost(*key, ceiling - others) if searching else self._floor(*key)
                costs[index] = max(costs[index], found)
                total = others + costs[index]
        return total

    def _cost(self, subset: Subset, left: int, ceiling: int) -> int:
        """Return the least cost if it is below `ceiling`, or else a floor of at least `ceiling`."""
        floor = self._floor(subset, left)
        if floor < ceiling and len(subset) > 2 and (subset, left) not in self._solved:
            floor = self._floors[subset, left] = self._best(subset, left, ceiling)[0]
        return floor

    def _floor(self, subset: Subset, left: int) -> int:
        """Return a floor that comes from looking at least one guess ahead."""
        floor = obvious_cost(len(subset), left) or self._floors.get((subset, left))
        if floor is None:
            members = np.array(subset)
            guesses, floors, branching = self._options(subset, members, left)
            if left > 2 and len(subset) > MANY_PATTERNS:
                sizes = self._part_sizes(members, guesses)
                floors = len(subset) + _full_tree(branching, left - 1).take(sizes).sum(axis=1)
            floor = self._floors[subset, left] = int(floors.min())
            if left == 2 or floor <= 2 * len(subset):  # then no part needs a search
                self._solved[subset, left] = min(left, 3)
        return floor

    def _guesses_needed(self, subset: Subset, left: int) -> int:
        left = min(left, len(subset))
        return self._solved.get((subset, left), left)

    def _options(self, subset: Subset, members: Indices, left: int) -> Options:
        """Give each legal guess a floor that depends only on how many parts it leaves.

        The next guess can find one pattern of each part. Each other pattern takes at least one
        guess more, or is lost if there is none.
        """
        bits, guesses = self._reply_bits.take(members, axis=0), self._every_column
        can_win = self._own_columns[members]
        self._spend(2 * STEPS_FOR_A_CALL + (len(members) // 8 + 2) * len(guesses))
        if (legal := self._legal_columns(subset, members)) is not None:
            bits, guesses, can_win = bits.take(legal, axis=1), legal, legal.searchsorted(can_win)
        parts = np.bitwise_count(np.bitwise_or.reduce(bits, axis=0)).astype(np.intp)
        floors = 2 * len(members) + (len(members) - parts) * (LOSS + 1 if left == 2 else 1)
        floors[can_win] -= 1
        parts[can_win] -= 1
        return Options(guesses, floors, int(parts.max()))

    def _legal_columns(self, subset: Subset, members: Indices) -> Indices | None:
        """Return the guesses that may be played on a subset, in order, or None if all may."""
        return members if self.terms.fitting_only else None

    def _part_sizes(self, members: Indices, guesses: Indices) -> Indices:
        """Return the parts' sizes: a row for each guess, a column for each reply except the win."""
        self._spend(2 * STEPS_FOR_A_CALL + (len(members) + 2 * self._kinds) * len(guesses))
        replies = self._replies.take(members, axis=0).take(guesses, axis=1)
        return part_sizes(replies.T, self._kinds)[:, :-1]

    def _parts(self, subset: Subset, guess: int, replies: bytes) -> list[Subset]:
        """Return what each reply to one guess leaves, apart from the win, largest first."""
        self._spend(STEPS_FOR_A_CALL + STEPS_FOR_A_LOOP * len(subset))
        parts = defaultdict(list)
        for index, reply in zip(subset, replies, strict=True):
            parts[reply].append(index)
        parts.pop(self._kinds - 1, None)
        return sorted(map(tuple, parts.values()), key=len, reverse=True)

    def _representatives(self, subset: Subset) -> NDArray[np.bool_]:
        """Mark the columns that are worth trying, given the symmetries of the subset."""
        self._spend(3 * STEPS_FOR_A_CALL + 100 * len(subset))
        board, members = self.terms.guess_board, np.array(subset)
        if self.terms.fitting_only:
            ranks = ranks_of(board, self.patterns)
            return representatives(board, ranks[members])[ranks]
        return representatives(board, self._own_columns[members])

    def _spend(self, steps: int) -> None:
        self.work += steps
        if self.work > self.budget:
            raise OutOfBudget


def _full_tree(branching: int, left: int) -> Indices:
    """Return, for each n, the cost of n patterns if every guess fit and left `branching` parts.

    No guess splits a part into more pieces than the best one splits the whole, so these are
    floors for the parts.
    """
    return _tree_costs(branching, left if left < DEEPEST_TREE else MOST_PATTERNS)


@lru_cache(maxsize=128)
def _tree_costs(branching: int, left: int) -> Indices:
    found_in_turn = [0, 1]
    while len(found_in_turn) <= MOST_PATTERNS:
        found_in_turn.append(found_in_turn[(len(found_in_turn) - 2) // branching + 1] + 1)
    turns = np.array(found_in_turn)
    return np.where(turns > left, LOSS + left + 1, turns).cumsum()
