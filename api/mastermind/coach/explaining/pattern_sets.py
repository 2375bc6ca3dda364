"""Sets of patterns as ints, with a bit for each pattern of the board."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.explaining.marks import Facts, MarkedTurn, Marks, marks_of, singly
from mastermind.coach.scoring.patterns import blocks
from mastermind.domain.board import Board

# The patterns are shuffled, so a set's lowest bits are a fair sample of it. Most questions about a
# large set are settled by that sample. No answer depends on the order.
SAMPLE = (1 << 16_384) - 1


class PatternSets:
    """For each mark, the patterns of which it is true and those of which it is false."""

    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        patterns = np.hstack(list(blocks(marks.board)))
        patterns = patterns.take(np.random.default_rng(0).permutation(patterns.shape[1]), axis=1)
        self.everything: int = (1 << patterns.shape[1]) - 1
        self._having: dict[int, int] = {}
        for number, letter in enumerate(marks.letters):
            found = patterns == number
            times = found.sum(axis=0, dtype=np.uint8)
            for n in range(marks.length):
                self._having[marks.place(letter, n)] = _as_int(found[n])
                self._having[marks.copy(letter, n + 1)] = _as_int(times > n)
        self._lacking = {mark: self.everything ^ having for mark, having in self._having.items()}
        self._first_facts = self.read(self.everything, Facts())

    @property
    def first_notes(self) -> "Notes":
        # Not stored: `Notes` refers to this object, and a cycle would delay freeing its megabytes.
        return Notes(self, self._first_facts, self.everything)

    def where(self, facts: Facts, patterns: int) -> int:
        """Return those of `patterns` of which the facts hold."""
        for mark in singly(facts.true):
            patterns &= self._having[mark]
        for mark in singly(facts.false):
            patterns &= self._lacking[mark]
        return patterns

    def read(self, patterns: int, known: Facts) -> Facts:
        """Return all that holds of every one of `patterns`. `known` is some of that."""
        true, false, sample = known.true, known.false, patterns & SAMPLE
        for mark in singly((self.marks.places | self.marks.copies) & ~known.marks):
            having, lacking = self._having[mark], self._lacking[mark]
            if not (sample & having or patterns & having):
                false |= mark
            elif not (sample & lacking or patterns & lacking):
                true |= mark
        return Facts(true, false)

    def exceptions_to(self, facts: Facts) -> list[int]:
        """Return, for each fact, the patterns of which it does not hold."""
        lacking = [self._lacking[mark] for mark in singly(facts.true)]
        return lacking + [self._having[mark] for mark in singly(facts.false)]

    def fitting(self, turn: MarkedTurn) -> int:
        return self.with_exactly(turn.right, turn.copies) & self.with_exactly(
            turn.in_place, turn.places
        )

    def with_exactly(self, count: int, marks: int) -> int:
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

    def spell(self, patterns: int) -> list[str]:
        """Return a few patterns as text, in the order of the board's letters."""
        spelt = [
            "".join(self.marks.letters_by_position(self.read(pattern, Facts())))
            for pattern in singly(patterns)
        ]
        return sorted(spelt, key=lambda pattern: [*map(self.marks.letters.index, pattern)])


class Notes(NamedTuple):
    """What is known so far, with all that follows from it by the rules alone."""

    sets: PatternSets
    facts: Facts
    allowed: int  # the patterns of which they hold

    def where(self, facts: Facts) -> int:
        """Return the allowed patterns of which the facts hold."""
        return self.sets.where(facts - self.facts, self.allowed)

    def adding(self, facts: Facts) -> "Notes":
        allowed = self.where(facts)
        return Notes(self.sets, self.sets.read(allowed, self.facts | facts), allowed)

    def implies(self, facts: Facts, others: Facts) -> bool:
        """Whether `others` would follow from adding `facts`."""
        allowed = self.where(facts)
        return not any(
            allowed & exception for exception in self.sets.exceptions_to(others - self.facts)
        )


@lru_cache(maxsize=2)
def pattern_sets(board: Board) -> PatternSets:
    return PatternSets(marks_of(board))


def avoids_any(patterns: int, others: list[int]) -> bool:
    """Whether `patterns` has nothing in common with at least one of the other sets."""
    sample = patterns & SAMPLE
    return not all(sample & other or patterns & other for other in others)


def _as_int(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
