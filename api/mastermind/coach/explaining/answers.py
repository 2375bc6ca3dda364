"""An explanation, as plain values. Importing this does not load NumPy.

The library returns these classes, and the API sends them. The text under a field is its
description in the OpenAPI document.
"""

from dataclasses import dataclass

from mastermind.coach.answers import Remaining

LARGEST_PUZZLE_BOARD = 100_000  # patterns


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction, and the notes after it: `places` and `counts`."""

    turns: tuple[int, ...]
    """The turns whose replies this step uses. It may also use the previous step's notes."""
    text: str
    """The reasoning, in short sentences. Its wording may change."""
    places: tuple[str, ...]
    """For each position, the letters that are still possible there, in the order of `letters`."""
    counts: dict[str, tuple[int, int]]
    """For each letter, the least and the most times that it can occur."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """What the replies show, and the steps by which a person can see it."""

    steps: tuple[Step, ...]
    """Only the steps that the conclusion needs. If several patterns fit, the steps stop where
    simple reasoning does, so the last one's notes may allow more than `places` and `counts`."""
    remaining: Remaining
    solution: str | None
    """The pattern, if only one fits."""
    places: tuple[str, ...]
    """For each position, the letters that are still possible there, in the order of `letters`."""
    counts: dict[str, tuple[int, int]]
    """For each letter, the least and the most times that it can occur."""
    exact: bool
    """Whether `places` and `counts` say all that is certain, as they do on every board of up to a
    million patterns. Otherwise they are true, but may allow too much."""
