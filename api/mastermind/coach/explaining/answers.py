"""An explanation, as plain values. Importing this does not load NumPy.

The library returns these classes, and the API sends them. The text under a field is its
description in the OpenAPI document.
"""

from dataclasses import dataclass

from mastermind.coach.answers import Remaining
from mastermind.domain.board import Board
from mastermind.domain.refusals import BoardTooLarge

LARGEST_EXPLAINED = 1_000_000  # patterns


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction, and the notes after it: `places` and `counts`."""

    turns: tuple[int, ...]
    """The turns whose replies it needs, besides the notes before it."""
    text: str
    """The cause and what is new, in a sentence or two."""
    places: tuple[str, ...]
    """For each position, the letters that can still stand there, in the order of `letters`."""
    counts: dict[str, tuple[int, int]]
    """For each letter, the least and the most times that it can occur."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Small steps from the replies to all that is certain."""

    steps: tuple[Step, ...]
    """The notes of the last are exact. Empty if nothing is certain yet."""
    remaining: Remaining
    solution: str | None
    """The pattern, if only one fits."""


def check_size(board: Board, largest: int, what: str) -> None:
    if board.size > largest:
        raise BoardTooLarge(
            f"{what} are for boards of up to {largest:,} patterns; "
            "use fewer letters or a shorter pattern."
        )


def check_explainable(board: Board) -> None:
    check_size(board, LARGEST_EXPLAINED, "Explanations")
