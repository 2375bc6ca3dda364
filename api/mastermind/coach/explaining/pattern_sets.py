"""Sets of patterns as ints, with a bit for each pattern, to tell how hard a puzzle is."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations, cycle
from operator import and_

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.explaining.marks import Facts, MarkedTurn, Marks, singly
from mastermind.coach.scoring.patterns import every_pattern
from mastermind.domain.board import Board


class PatternSets:
    """For each fact, the patterns for which it is true.

    The board must be small enough for puzzles.
    """

    def __init__(self, board: Board) -> None:
        self.marks = marks = Marks(board)
        patterns = every_pattern(board)
        self.everything: int = (1 << patterns.shape[1]) - 1
        self._having: dict[Facts, int] = {}
        for number, letter in enumerate(marks.letters):
            found = patterns == number
            times = found.sum(axis=0, dtype=np.uint8)
            for n in range(marks.length):
                self._having[marks.place(letter, n)] = _as_int(found[n])
                self._having[marks.copy(letter, n + 1)] = _as_int(times > n)
        self._by_mark = list(self._having.items())
        for mark, having in self._by_mark:
            self._having[marks.denied(mark)] = self.everything ^ having

    def where(self, facts: Facts, patterns: int) -> int:
        """Return those of `patterns` for which the facts are true."""
        for fact in singly(facts):
            patterns &= self._having[fact]
        return patterns

    def read(self, patterns: int, known: Facts) -> Facts:
        """Return the facts that are true of all `patterns`. `known` has some of them already."""
        settled = known | self.marks.false_in(known)
        for mark, having in self._by_mark:
            if mark & settled:
                continue
            if not (some := patterns & having):
                known |= self.marks.denied(mark)
            elif some == patterns:
                known |= mark
        return known

    def fitting(self, turn: MarkedTurn) -> int:
        right = self._with_exactly(turn.right, turn.copies)
        return right & self._with_exactly(turn.in_place, turn.places)

    def worked_through(self, notes: Facts, clues: Sequence[int], at_once: int) -> Facts:
        """Apply the clues, `at_once` at a time, until they add nothing more. Return the notes.

        A clue is given as the patterns that fit it. The order of the steps makes no difference, so
        an explanation can get exactly as far.
        """
        groups = [
            reduce(and_, group, self.everything)
            for group in combinations(clues, min(at_once, len(clues)))
        ]
        allowed, idle = self.where(notes & ~self.marks.first_notes, self.everything), 0
        for fitting in cycle(groups):
            if idle == len(groups) or self.is_solved(notes):
                break
            news = self.read(allowed & fitting, notes) ^ notes
            notes, allowed, idle = notes | news, self.where(news, allowed), 1 if news else idle + 1
        return notes

    def is_solved(self, notes: Facts) -> bool:
        return notes.bit_count() == self.marks.count

    def _with_exactly(self, count: int, marks: int) -> int:
        """Return the patterns of which `count` of the marks are true."""
        digits: list[int] = []  # of every pattern's count at once, in binary, lowest first
        for added, mark in enumerate(singly(marks), 1):
            carry = self._having[mark]
            for n, digit in enumerate(digits):
                digits[n], carry = digit ^ carry, digit & carry
            if len(digits) < added.bit_length():
                digits.append(carry)
        patterns = self.everything
        for n, digit in enumerate(digits):
            patterns &= digit if count >> n & 1 else self.everything ^ digit
        return patterns


pattern_sets = lru_cache(maxsize=2)(PatternSets)


def _as_int(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
