"""Puzzles: a few guesses with their replies, which exactly one pattern fits."""

from dataclasses import dataclass, fields

from mastermind.coach.puzzles import answers
from mastermind.coach.puzzles.answers import PuzzleRequest
from mastermind.domain.board import Board
from mastermind.domain.letters import Letters
from mastermind.library.position import Position


@dataclass(frozen=True, slots=True)
class Puzzle(answers.Puzzle):
    """What `make_puzzle` returns. `dataclasses.asdict` gives the API's response."""

    @property
    def position(self) -> Position:
        """The clues without the solution. Its `explain()` is the worked answer."""
        position = Position(
            letters=self.letters,
            pattern_length=self.pattern_length,
            allow_repeats=self.allow_repeats,
            allow_repeats_in_guesses=self.allow_repeats_in_guesses,
        )
        for clue in self.guesses:
            position = position.after(
                clue.guess, clue.correct_letters, clue.letters_in_correct_place
            )
        return position


def make_puzzle(
    number_of_letters: int | None = None,
    pattern_length: int | None = None,
    *,
    letters: Letters | None = None,
    allow_repeats: bool = True,
    allow_repeats_in_guesses: bool | None = None,
    difficulty: str = "medium",
    seed: int | None = None,
) -> Puzzle:
    """Make a puzzle with one solution and no redundant clue.

    >>> puzzle = make_puzzle(letters="0123456789", pattern_length=3, difficulty="easy", seed=1)
    >>> puzzle.position.explain().solution == puzzle.solution
    True

    Args:
        number_of_letters: How many different letters there are, as for `Position`.
        pattern_length: How many letters the solution has. Required.
        letters: The symbols in play.
        allow_repeats: False forbids a letter twice, in the solution and in the clues.
        allow_repeats_in_guesses: True lets clues repeat a letter, even if the solution may not.
        difficulty: The most clues that one step of its explanation needs: "easy" for one,
            "medium" for two, "hard" for three or more.
        seed: A whole number from 0 to 2**53 - 1. Within one release, the same arguments give the
            same puzzle on every platform. By default, one is drawn.

    Raises:
        Refusal: A setting is out of range. Its `code` is "board_too_large" for a board of over
            100,000 patterns, and "no_such_puzzle" for one too small for the difficulty.
    """
    board = Board.read(
        number_of_letters=number_of_letters,
        pattern_length=pattern_length,
        letters=letters,
        allow_repeats=allow_repeats,
        allow_repeats_in_guesses=allow_repeats_in_guesses,
    )
    from mastermind.coach.puzzles.making import pose  # only now, because it loads NumPy

    posed = pose(PuzzleRequest.read(board, difficulty, seed))
    return Puzzle(*(getattr(posed, field.name) for field in fields(posed)))
