"""A puzzle and the request for one, as plain values. Importing this does not load NumPy.

The API sends these classes. The text under a field is its description in the OpenAPI document.
"""

from dataclasses import dataclass
from enum import StrEnum
from secrets import randbelow
from typing import NamedTuple, Self

from mastermind.coach.explaining.answers import LARGEST_PUZZLE_BOARD
from mastermind.domain.board import Board
from mastermind.domain.reading import BLANKS
from mastermind.domain.refusals import BoardTooLarge, InvalidRequest
from mastermind.domain.secret import SEED
from mastermind.domain.wording import quote

DRAWN_SEEDS = 1_000_000_000  # few enough digits to copy by hand


class Difficulty(StrEnum):
    """The most clues that one step of the explanation needs: one, two, or three and more."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Clue:
    """A guess with its reply."""

    turn: int
    """Counted from 1."""
    guess: str
    correct_letters: int
    """The letters that solution and guess share, those in the correct place included."""
    letters_in_correct_place: int
    letters_elsewhere: int
    """The correct letters that are in the wrong place: the board game's white pegs."""
    message: str
    """The first two numbers as a line of text."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A few guesses with their replies, which exactly one pattern fits."""

    number_of_letters: int
    pattern_length: int
    letters: str
    allow_repeats: bool
    allow_repeats_in_guesses: bool
    difficulty: Difficulty
    seed: int
    """In the same release, the same seed, settings and difficulty give this puzzle again."""
    guesses: tuple[Clue, ...]
    """The clues. None is the solution, and none can be left out."""
    solution: str


class PuzzleRequest(NamedTuple):
    board: Board
    difficulty: Difficulty
    seed: int

    @classmethod
    def read(cls, board: Board, difficulty: object = None, seed: object = None) -> Self:
        """Read the settings as people type them. None means not given."""
        level = Difficulty.MEDIUM if difficulty is None else read_difficulty(difficulty)
        number = randbelow(DRAWN_SEEDS) if seed is None else SEED.read(seed)
        if board.size > LARGEST_PUZZLE_BOARD:
            raise BoardTooLarge(
                f"Puzzles are for boards of up to {LARGEST_PUZZLE_BOARD:,} patterns; "
                "use fewer letters or a shorter pattern."
            )
        return cls(board, level, number)


def read_difficulty(typed: object) -> Difficulty:
    for difficulty in Difficulty:
        if isinstance(typed, str) and typed.strip(BLANKS).lower() == difficulty:
            return difficulty
    raise InvalidRequest(
        f"The difficulty must be easy, medium or hard, not {quote(typed)}.", "difficulty"
    )
