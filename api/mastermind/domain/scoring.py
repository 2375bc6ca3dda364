"""The two numbers that a guess earns."""

from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

from mastermind.domain.board import check_on_any_board
from mastermind.domain.letters import read_letters


class Score(NamedTuple):
    correct_letters: int  # the total: it includes the letters in the correct place
    letters_in_correct_place: int

    @property
    def letters_elsewhere(self) -> int:
        """The correct letters that are in the wrong place: the board game's white pegs."""
        return self.correct_letters - self.letters_in_correct_place

    def in_words(self) -> str:
        return f"{self.letters_in_correct_place} in place, {self.letters_elsewhere} elsewhere"


class Turn(NamedTuple):
    """A guess and its score. A game's turns are numbered from 1."""

    turn: int
    guess: str
    correct_letters: int
    letters_in_correct_place: int

    @property
    def score(self) -> Score:
        return Score(self.correct_letters, self.letters_in_correct_place)

    @property
    def letters_elsewhere(self) -> int:
        """The correct letters that are in the wrong place: the board game's white pegs."""
        return self.correct_letters - self.letters_in_correct_place

    @property
    def solves(self) -> bool:
        return self.letters_in_correct_place == len(self.guess)

    @property
    def message(self) -> str:
        if self.solves:
            return "correct"
        return (
            f"correct letters: {self.correct_letters}, "
            f"letters in correct place: {self.letters_in_correct_place}"
        )


def compare(pattern: str, guess: str) -> Score:
    """Score a guess that its board has already checked."""
    unmatched = pattern
    for letter in guess:
        unmatched = unmatched.replace(letter, "", 1)
    return Score(len(pattern) - len(unmatched), sum(map(eq, pattern, guess)))


def score(pattern: str | Sequence[str], guess: str | Sequence[str]) -> Score:
    """Score `guess` against `pattern`, as `(correct_letters, letters_in_correct_place)`.

    Both are read as the API reads them. Raises ValueError for a symbol outside A to Z and 0 to 9,
    or for lengths that differ.
    """
    pattern, guess = read_letters(pattern, "pattern"), read_letters(guess)
    check_on_any_board(pattern, guess)
    return compare(pattern, guess)
