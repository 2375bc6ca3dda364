"""What a player can note about the pattern, as numbered statements that are true or false.

A *mark* is one such statement: "A is first", which is a place, or "there is a second A", which is
a copy. A set of marks is an int, with a bit for each. A reply then says two things: how many of the
guess's copies are true, and how many of its places.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn


class Facts(NamedTuple):
    """The marks that are known to be true, and those known to be false."""

    true: int = 0
    false: int = 0

    @property
    def marks(self) -> int:
        return self.true | self.false

    def __or__(self, other: "Facts") -> "Facts":
        return Facts(self.true | other.true, self.false | other.false)

    def __sub__(self, other: "Facts") -> "Facts":
        return Facts(self.true & ~other.true, self.false & ~other.false)

    def __and__(self, other: "Facts") -> "Facts":
        return Facts(self.true & other.true, self.false & other.false)

    def __bool__(self) -> bool:
        return bool(self.true or self.false)

    @property
    def size(self) -> int:
        return (self.true | self.false).bit_count()

    def about(self, marks: int) -> "Facts":
        return Facts(self.true & marks, self.false & marks)

    def opposite(self) -> "Facts":
        return Facts(self.false, self.true)

    def each(self) -> list["Facts"]:
        return [self.about(mark) for mark in singly(self.marks)]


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
        row = (1 << self.length) - 1
        self._first_place = {letter: 1 << n * self.length for n, letter in enumerate(self.letters)}
        self.places_of = {letter: row * first for letter, first in self._first_place.items()}
        self.copies_of = {letter: row * self.copy(letter, 1) for letter in self.letters}
        self.places, self.copies = sum(self.places_of.values()), sum(self.copies_of.values())
        self.of_letter = {
            each: self.places_of[each] | self.copies_of[each] for each in self.letters
        }
        self.first_copies = sum(self.copy(letter, 1) for letter in self.letters)
        self.places_at = [sum(self._first_place.values()) << n for n in range(self.length)]

    def place(self, letter: str, position: int) -> int:
        return self._first_place[letter] << position

    def copy(self, letter: str, times: int) -> int:
        """Return the mark for "the pattern has `letter` at least this many times"."""
        return self._first_place[letter] << self.count // 2 + times - 1

    def places_of_all(self, letters: Iterable[str]) -> int:
        return sum(self.places_of[letter] for letter in set(letters))

    def letters_in(self, marks: int) -> list[str]:
        return [letter for letter, its_marks in self.of_letter.items() if marks & its_marks]

    def positions_in(self, marks: int) -> list[int]:
        return [position for position, places in enumerate(self.places_at) if marks & places]

    def times_in(self, marks: int, letter: str) -> list[int]:
        """Return which copies of `letter` are among `marks`: 1 for the first, and so on."""
        return [n + 1 for n in numbers((marks & self.copies_of[letter]) // self.copy(letter, 1))]

    def moved(self, facts: Facts, letter: str, other: str) -> Facts:
        """Return what the facts say of `letter`, said of `other`."""
        own, start, end = self.of_letter[letter], self.place(letter, 0), self.place(other, 0)
        return Facts((facts.true & own) // start * end, (facts.false & own) // start * end)

    def of_turn(self, turn: Turn) -> MarkedTurn:
        guess = turn.guess
        copies = sum(self.copy(letter, 1) * (2 ** guess.count(letter) - 1) for letter in set(guess))
        places = sum(self.place(letter, position) for position, letter in enumerate(guess))
        return MarkedTurn(*turn, copies, places)

    def obvious_from(self, facts: Facts) -> Facts:
        """Return what goes without saying after the facts, such as that a letter in place is in."""
        true = false = 0
        for letter in self.letters_in(facts.marks):
            places, copies = self.places_of[letter], self.copies_of[letter]
            first = self.copy(letter, 1)
            if held := facts.true & copies:
                true |= (1 << held.bit_length() - 1) - first
            if lacked := facts.false & copies:
                false |= copies & -2 * (lacked & -lacked)
            if lacked & first:
                false |= places
            if placed := facts.true & places:
                true |= first * (2 ** placed.bit_count() - 1)
                if not self.board.allow_repeats:
                    false |= places ^ placed
        for position in self.positions_in(facts.true):
            false |= self.places_at[position] & ~facts.true
        return Facts(true, false)

    def with_obvious(self, facts: Facts) -> Facts:
        return facts | self.obvious_from(facts)

    def without_obvious(self, facts: Facts) -> Facts:
        return facts - self.obvious_from(facts)

    def letters_by_position(self, notes: Facts) -> tuple[str, ...]:
        return tuple("".join(self.letters_in(places & ~notes.false)) for places in self.places_at)

    def least_and_most(self, notes: Facts, letter: str) -> tuple[int, int]:
        copies = self.copies_of[letter]
        return (copies & notes.true).bit_count(), (copies & ~notes.false).bit_count()


marks_of = lru_cache(maxsize=16)(Marks)


def singly(marks: int) -> Iterator[int]:
    """Yield each mark of a set, lowest first, as a set of its own."""
    while marks:
        yield (lowest := marks & -marks)
        marks ^= lowest


def numbers(marks: int) -> list[int]:
    return [mark.bit_length() - 1 for mark in singly(marks)]
