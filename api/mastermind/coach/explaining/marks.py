"""What a player can note about the pattern, as numbered statements that are true or false.

A *mark* is one such statement: "A is first", which is a place, or "there is a second A", which is
a copy. A set of marks is an int, with a bit for each. A reply then says two things: how many of the
guess's copies are true, and how many of its places.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn


@dataclass(frozen=True, slots=True)
class Facts:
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

    def __bool__(self) -> bool:
        return bool(self.true or self.false)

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
        self.first_copies = sum(self.copy(letter, 1) for letter in self.letters)
        self.places_at = [sum(self._first_place.values()) << n for n in range(self.length)]

    def place(self, letter: str, position: int) -> int:
        return self._first_place[letter] << position

    def copy(self, letter: str, times: int) -> int:
        """Return the mark for "the pattern has `letter` at least this many times"."""
        return self._first_place[letter] << self.count // 2 + times - 1

    def of_letter(self, letter: str) -> int:
        return self.places_of[letter] | self.copies_of[letter]

    def letters_in(self, marks: int) -> list[str]:
        return [letter for letter in self.letters if marks & self.of_letter(letter)]

    def positions_in(self, marks: int) -> list[int]:
        return [position for position, places in enumerate(self.places_at) if marks & places]

    def times_in(self, marks: int, letter: str) -> list[int]:
        """Return which copies of `letter` are among `marks`: 1 for the first, and so on."""
        return [n + 1 for n in numbers((marks & self.copies_of[letter]) // self.copy(letter, 1))]

    def of_turn(self, turn: Turn) -> MarkedTurn:
        guess = turn.guess
        copies = sum(self.copy(letter, 1) * (2 ** guess.count(letter) - 1) for letter in set(guess))
        places = sum(self.place(letter, position) for position, letter in enumerate(guess))
        return MarkedTurn(*turn, copies, places)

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
