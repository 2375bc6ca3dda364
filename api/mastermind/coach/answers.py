"""What the coach says, as plain values. Importing this does not load NumPy."""

from dataclasses import dataclass
from enum import StrEnum
from math import log2
from typing import Self

LARGEST_SAFE_INTEGER = 2**53  # JavaScript would round a larger count


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    FAIR = "fair"
    COSTLY = "costly"


@dataclass(frozen=True, slots=True)
class Remaining:
    """How many patterns fit every reply. Where it is not `exact`, `bits` is an upper bound."""

    count: int | None
    bits: float
    exact: bool
    estimated_bits: float  # the best estimate: never above `bits`, and equal to it where exact
    patterns: tuple[str, ...] | None = None  # the first that fit, if they were asked for and listed

    @classmethod
    def exactly(cls, count: int) -> Self:
        bits = log2(count)
        return cls(count if count <= LARGEST_SAFE_INTEGER else None, bits, True, bits)


@dataclass(frozen=True, slots=True)
class Hint:
    guess: str
    optimal: bool  # proven to be a best guess under the game's own limit and mode
    remaining: Remaining
    can_win: bool  # whether the guess could be the pattern
    win_chance: float | None  # of solving within the limit by following the hints, where known


@dataclass(frozen=True, slots=True)
class GuessGrade:
    """How a guess compares with the coach's, judged by what is known before its reply."""

    guess: str
    consistent: bool  # whether it fits every earlier reply
    contradicts_turn: int | None  # if not, the first turn that it does not fit
    coach_guess: str
    turns_lost: float | None  # on average, against best play; None unless proven
    chance_lost: float | None  # how much of `win_chance` it gives away; None unless proven
    grade: Grade
    estimated: bool  # whether the bits and the grade are estimates
    expected_bits: float
    coach_expected_bits: float


@dataclass(frozen=True, slots=True)
class TurnReview:
    """A turn that was played: the fields of its `GuessGrade`, with the counts before and after."""

    turn: int
    guess: str
    consistent: bool
    contradicts_turn: int | None
    remaining_before: Remaining
    remaining_after: Remaining
    coach_guess: str
    turns_lost: float | None
    expected_bits: float
    coach_expected_bits: float
    grade: Grade
    chance_lost: float | None
    estimated: bool


@dataclass(frozen=True, slots=True)
class Review:
    turns: tuple[TurnReview, ...]
    turns_lost: float | None  # the sum over the turns; None unless all are proven
    costliest_turn: int | None  # None if no turn is known to have cost anything
