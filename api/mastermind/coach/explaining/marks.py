"""What a player can note about the pattern, as sets of bits.

A *mark* is a statement such as "A is first", which is a place, or "there is a second A", which is a
copy. A reply says two things: how many of the guess's copies are true, and how many of its places.

A *fact* says that a mark is true, or that it is false. A set of facts is an int. Its lower half has
a bit for each true mark, and its upper half has a bit for each false one.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

Facts: TypeAlias = int


class MarkedTurn(NamedTuple):
    """A turn, with the marks that its guess asks about."""

    turn: int
    guess: str
    right: int  # how many of `copies` are true
    in_place: int  # how many of `places` are true
    copies: int
    places: int


class Marks:
    """The marks of one board. Positions count from 0."""

    def __init__(self, board: Board) -> None:
        self.board, self.letters, self.length = board, board.letters, board.pattern_length
        self.count = 2 * len(self.letters) * self.length
        self.every = (1 << self.count) - 1
        row = (1 << self.length) - 1
        self._first_place = {letter: 1 << n * self.length for n, letter in enumerate(self.letters)}
        self.places_of = {letter: row * first for letter, first in self._first_place.items()}
        self.copies_of = {letter: row * self.copy(letter, 1) for letter in self.letters}
        self.places, self.copies = sum(self.places_of.values()), sum(self.copies_of.values())
        self.first_copies = sum(self.copy(letter, 1) for letter in self.letters)
        self.places_at = [sum(self._first_place.values()) << n for n in range(self.length)]
        self._obvious: dict[int, Facts] = {}  # by the number of a fact's bit
        self.first_notes = self._known_from_the_rules()

    def _known_from_the_rules(self) -> Facts:
        if len(self.letters) == 1:
            return self.every
        if self.board.allow_repeats:
            return 0
        are_all_in = len(self.letters) == self.length
        return self.denied(self.copies_after(1)) | (self.first_copies if are_all_in else 0)

    def place(self, letter: str, position: int) -> int:
        return self._first_place[letter] << position

    def copy(self, letter: str, times: int) -> int:
        """Return the mark for "the pattern has `letter` at least this many times"."""
        return self._first_place[letter] << self.count // 2 + times - 1

    def copies_after(self, times: int) -> int:
        """Return every letter's copies, except for its first `times`."""
        return self.copies & ~(self.first_copies * ((1 << min(times, self.length)) - 1))

    def of_turn(self, turn: Turn) -> MarkedTurn:
        guess = turn.guess
        copies = sum(self.copy(letter, 1) * (2 ** guess.count(letter) - 1) for letter in set(guess))
        places = sum(self.place(letter, position) for position, letter in enumerate(guess))
        return MarkedTurn(*turn, copies, places)

    def facts_of(self, pattern: str) -> Facts:
        """Return every fact about this pattern."""
        turn = self.of_turn(Turn(0, pattern, self.length, self.length))
        return (true := turn.copies | turn.places) | self.denied(self.every ^ true)

    def denied(self, marks: int) -> Facts:
        """Return the facts that these marks are false. As facts, the marks themselves are true."""
        return marks << self.count

    def false_in(self, facts: Facts) -> int:
        return facts >> self.count

    def either_way(self, marks: int) -> Facts:
        return marks | marks << self.count

    def opposite(self, facts: Facts) -> Facts:
        return facts >> self.count | (facts & self.every) << self.count

    def letters_in(self, facts: Facts) -> list[str]:
        marks = facts | self.false_in(facts)
        return [x for x in self.letters if marks & (self.places_of[x] | self.copies_of[x])]

    def positions_in(self, marks: int) -> list[int]:
        return sorted({(mark.bit_length() - 1) % self.length for mark in singly(marks)})

    def with_obvious(self, facts: Facts) -> Facts:
        """Add the facts that follow directly, such as that a letter in place is in the pattern."""
        for fact in singly(facts):
            if (number := fact.bit_length()) not in self._obvious:
                self._obvious[number] = self._obvious_from(fact)
            facts |= self._obvious[number]
        return facts

    def without_obvious(self, facts: Facts) -> Facts:
        for fact in singly(facts):
            if fact & facts:
                facts &= fact | ~self.with_obvious(fact)
        return facts

    def _obvious_from(self, fact: Facts) -> Facts:
        [letter], mark = self.letters_in(fact), self.false_in(fact) or fact
        first, places = self.copy(letter, 1), self.places_of[letter]
        if fact & self.copies:
            return fact - first
        if fact & self.places:
            [position] = self.positions_in(fact)
            rivals = self.places_at[position] | (0 if self.board.allow_repeats else places)
            return first | self.denied(rivals ^ fact)
        later_copies = self.copies_of[letter] & -mark if mark & self.copies else 0
        return self.denied(later_copies | (places if mark == first else 0))

    def letters_by_position(self, notes: Facts) -> tuple[str, ...]:
        left = ~self.false_in(notes)
        rows = [(letter, left >> n * self.length) for n, letter in enumerate(self.letters)]
        rows = [(letter, row & (1 << self.length) - 1) for letter, row in rows]
        return tuple("".join(x for x, row in rows if row >> n & 1) for n in range(self.length))

    def least_and_most(self, facts: Facts, letter: str) -> tuple[int, int]:
        """Return the least and the most times that a letter can occur, going by its copies."""
        copies, first = self.copies_of[letter], self.copy(letter, 1)
        held, lacked = (facts & copies) // first, (self.false_in(facts) & copies) // first
        return held.bit_length(), (lacked & -lacked).bit_length() - 1 if lacked else self.length


def singly(bits: int) -> Iterator[int]:
    """Yield each bit of a set, lowest first, as a set of its own."""
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest
