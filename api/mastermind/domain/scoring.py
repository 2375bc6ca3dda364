"""The two numbers that a guess earns."""

from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

from mastermind.domain.board import widest_board_for
from mastermind.domain.letters import read_letters


class Score(NamedTuple):
    correct_letters: int  # the total: it includes the letters in the correct place
    letters_in_correct_place: int

    def in_words(self) -> str:
        return f"{self.correct_letters} correct and {self.letters_in_correct_place} in place"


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
    return Score(
        sum(min(pattern.count(letter), guess.count(letter)) for letter in set(guess)),
        sum(map(eq, pattern, guess)),
    )


def score(pattern: str | Sequence[str], guess: str | Sequence[str]) -> Score:
    """Score `guess` against `pattern`, as `(correct_letters, letters_in_correct_place)`.

    Both are read as the API reads them. Raises ValueError for a letter outside A to O, or for
    lengths that differ.
    """
    pattern, guess = read_letters(pattern, "pattern"), read_letters(guess)
    widest_board_for(pattern).check(guess)
    return compare(pattern, guess)
