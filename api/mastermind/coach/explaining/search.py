"""Finding the fewest turns from which something new follows."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, islice
from math import comb
from operator import and_

import numpy as np

from mastermind.coach.counting.sieve import distinct, lifetimes
from mastermind.coach.explaining.inferences import Group
from mastermind.coach.explaining.marks import MarkedTurn
from mastermind.coach.explaining.pattern_sets import Notes, PatternSets, avoids_any
from mastermind.coach.scoring.patterns import blocks
from mastermind.coach.spelling import plain_history
from mastermind.domain.history import History

# The search is bounded by the patterns that it handles, so it goes further on a smaller board.
MOST_TURNS_TIMES_PATTERNS = 200_000_000
MOST_GROUPS_TIMES_PATTERNS = 1_500_000_000
MOST_GROUPS = 20_000
LARGEST_TRIED = 3  # turns in a group; a larger group is found by leaving turns out
MOST_OFFERED = 6  # groups to choose the clearest step from


class TurnSearch:
    """The turns of a history that `remaining` patterns fit, and the notes that they lead to."""

    def __init__(self, sets: PatternSets, history: History, remaining: int) -> None:
        self.sets = sets
        self.turns = _turns_to_use(sets, history)
        self.fitting = cache(sets.fitting)
        fits = sets.everything
        for turn in self.turns:
            if fits.bit_count() == remaining:
                break
            fits &= self.fitting(turn)
        self.last_notes = sets.read(fits, sets.first_notes.facts)

    def fitting_all(self, turns: Sequence[MarkedTurn], patterns: int) -> int:
        return reduce(and_, map(self.fitting, turns), patterns)

    def smallest_groups(self, notes: Notes) -> list[Group]:
        """Return a few groups of turns that each add to the notes, and need all their turns."""
        allowed, exceptions = notes.allowed, self.sets.exceptions_to(self.last_notes - notes.facts)
        left: dict[int, MarkedTurn] = {}  # by the patterns that it leaves
        for turn in self.turns:
            left.setdefault(allowed & self.fitting(turn), turn)
        left.pop(allowed, None)
        turns = list(left.values())

        def adds(group: Sequence[MarkedTurn]) -> bool:
            return avoids_any(self.fitting_all(group, allowed), exceptions)

        for size in range(1, LARGEST_TRIED + 1):
            if groups := list(islice(filter(adds, self._groups(turns, size)), MOST_OFFERED)):
                return groups
        enough = next(count for count in range(len(turns) + 1) if adds(turns[:count]))
        needed = turns[:enough]
        for turn in turns[:enough]:
            if adds(others := [other for other in needed if other is not turn]):
                needed = others
        return [tuple(needed)]

    def _groups(self, turns: list[MarkedTurn], size: int) -> Iterator[Group]:
        """Yield every group of this size, from as many of the first turns as is quick."""
        most = min(MOST_GROUPS, MOST_GROUPS_TIMES_PATTERNS // self.sets.marks.board.size)
        count = len(turns)
        while size > 1 and comb(count, size) > most:
            count -= 1
        return combinations(turns[:count], size)


def _turns_to_use(sets: PatternSets, history: History) -> list[MarkedTurn]:
    """Return the different turns; of very many, the first and those that rule a pattern out.

    A turn that rules one out is independent of those before it, so they are fewer than the marks.
    """
    turns, most = distinct(history.turns), MOST_TURNS_TIMES_PATTERNS // sets.marks.board.size
    if len(turns) > most:
        plain = plain_history(history)
        board, plain_turns = plain.rules.board, distinct(plain.turns)
        survived = {
            n
            for block in blocks(board)
            for n in np.unique(lifetimes(board, block, plain_turns)).tolist()
        }
        turns[most:] = [turn for turn in turns[most:] if turn.turn - 1 in survived or turn.solves]
    return [sets.marks.of_turn(turn) for turn in turns]
