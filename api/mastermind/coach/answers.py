"""What the coach says, as plain values. Importing this does not load NumPy.

The library returns these classes, and the API sends them. The text under a field is its
description in the OpenAPI document.
"""

from dataclasses import dataclass
from enum import StrEnum
from math import log2
from typing import Self

LARGEST_SAFE_INTEGER = 2**53  # JavaScript would round a larger count
REVIEWED_TURNS = 200
FEW_PATTERNS_BITS = 4


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    FAIR = "fair"
    COSTLY = "costly"


@dataclass(frozen=True, slots=True)
class Remaining:
    """How many patterns fit every reply so far."""

    count: int | None
    """Null where it is not exact, or is above 2^53."""
    bits: float
    """The log2 of that number. Where `exact` is false, an upper bound on it."""
    exact: bool
    estimated_bits: float
    """Equal to `bits` where `exact`; else the best estimate, never above `bits`. An estimate
    below 4 means only that few patterns probably fit; the coach may have found none of them."""
    patterns: tuple[str, ...] | None = None
    """With `?list=N`: the first N that fit, in the order of `letters`. Null without it, or where
    they cannot be listed."""

    @property
    def probably_few(self) -> bool:
        """Whether the count is an estimate so small that its error could be most of it."""
        return not self.exact and self.estimated_bits < FEW_PATTERNS_BITS

    @classmethod
    def exactly(cls, count: int) -> Self:
        bits = log2(count)
        return cls(count if count <= LARGEST_SAFE_INTEGER else None, bits, True, bits)


@dataclass(frozen=True, slots=True)
class Hint:
    """The coach's next guess."""

    guess: str
    optimal: bool
    """Proven to give the best chance within the guess limit, and then the fewest turns on
    average."""
    remaining: Remaining
    can_win: bool
    """Whether this guess could be the pattern."""
    win_chance: float | None
    """The chance of solving within the guess limit by following the hints. Null without a limit,
    or where it is not known."""
    reason: str
    """One plain sentence on what the guess achieves. Its wording may change."""


@dataclass(frozen=True, slots=True)
class GuessGrade:
    """How a guess compares with the coach's, judged by what is known before its reply."""

    guess: str
    consistent: bool
    """Whether the guess could still have been the pattern."""
    contradicts_turn: int | None
    """The first earlier turn whose reply rules out this guess as the pattern, or null. Even with
    null, a guess is not `consistent` if it repeats a letter and the pattern may not."""
    coach_guess: str
    turns_lost: float | None
    """How many more turns the game takes on average after this guess than after an optimal one.
    Null unless proven."""
    estimated_turns_lost: float
    """Equal to `turns_lost` where that is proven.

    Otherwise it is an estimate from 0 to 1 of the loss against the coach's guess, and ignores the
    guess limit. It is never null, so a reward can be based on it.
    """
    chance_lost: float | None
    """How much lower the chance of solving within the guess limit is after this guess than after
    an optimal one. Null without a limit, or unless proven."""
    grade: Grade
    estimated: bool
    """Whether `expected_bits` and `grade` are estimates."""
    expected_bits: float
    """The entropy of the reply: how much information the guess gives on average."""
    coach_expected_bits: float
    """The same for the coach's guess."""
    reason: str
    """One or two plain sentences on why it is as good as the coach's guess, or worse. Their
    wording may change."""


@dataclass(frozen=True, slots=True)
class ReviewTurn(GuessGrade):
    """The grade of a turn that was played, with the patterns that fitted before and after it."""

    turn: int
    remaining_before: Remaining
    remaining_after: Remaining


@dataclass(frozen=True, slots=True)
class Review:
    """A game's turns, each compared with the coach's guess."""

    turns: tuple[ReviewTurn, ...]
    """The first 200 turns."""
    turns_lost: float | None
    """The sum over the turns, if all are proven."""
    estimated_turns_lost: float
    """The sum over `turns`. In a longer game, the turns that are not reviewed add nothing."""
    costliest_turn: int | None
    """The first turn with the worst grade and, within that grade, the greatest loss. Null if no
    turn is known to have cost anything. It was a mistake only if it is `fair` or `costly`."""
