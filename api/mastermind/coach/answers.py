"""What the coach says, as plain values. Importing this does not load NumPy."""

from dataclasses import dataclass
from math import log2
from typing import Self

LARGEST_SAFE_INTEGER = 2**53  # JavaScript rounds what is larger


@dataclass(frozen=True, slots=True)
class Remaining:
    """How many patterns fit every reply. Where it is not `exact`, `bits` is an upper bound."""

    count: int | None
    bits: float
    exact: bool

    @classmethod
    def exactly(cls, count: int) -> Self:
        return cls(count if count <= LARGEST_SAFE_INTEGER else None, log2(count), exact=True)


@dataclass(frozen=True, slots=True)
class Hint:
    guess: str
    optimal: bool  # proven to minimise the expected number of turns left
    remaining: Remaining


@dataclass(frozen=True, slots=True)
class TurnReview:
    turn: int
    guess: str
    consistent: bool
    contradicts_turn: int | None
    remaining_before: Remaining
    remaining_after: Remaining
    coach_guess: str | None = None
    turns_lost: float | None = None
    expected_bits: float | None = None
    coach_expected_bits: float | None = None
