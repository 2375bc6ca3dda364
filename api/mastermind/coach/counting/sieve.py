"""Checking patterns against a history, however long it is."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Patterns, encode
from mastermind.coach.scoring.replies import letter_counts, replies, reply_code
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

Lifetimes: TypeAlias = NDArray[np.uint16]  # for each pattern, how many turns in a row it fits

PAIRS_AT_ONCE = 200_000
DEDUPLICATE_ABOVE_PAIRS = 5_000_000  # of a turn and a pattern, still to be checked


def distinct(turns: Sequence[Turn], ignoring: str = "") -> list[Turn]:
    """Drop each turn that repeats an earlier one. The `ignoring` letters all count as the same."""
    blanks = str.maketrans(ignoring, "-" * len(ignoring))
    firsts: dict[tuple[str, int], Turn] = {}
    for turn in turns:
        guess = turn.guess.translate(blanks) if ignoring else turn.guess
        firsts.setdefault((guess, reply_code(turn)), turn)
    return list(firsts.values())


def lifetimes(board: Board, patterns: Patterns, turns: Sequence[Turn]) -> Lifetimes:
    """Return for each pattern how many turns it fits before the first that it does not.

    A pattern that fits every turn gets the largest number that the array can hold.
    """
    turns_fitted = np.empty(patterns.shape[1], np.uint16)
    alive, absent = np.arange(patterns.shape[1]), ""
    while turns and len(alive):
        batch = turns[: max(1, PAIRS_AT_ONCE // len(alive))]
        turns = turns[len(batch) :]
        codes = replies(encode(board, [turn.guess for turn in batch]), patterns)
        clashes = codes != np.array([reply_code(turn) for turn in batch], codes.dtype)[:, None]
        kept = np.flatnonzero(~clashes.any(axis=0))
        if len(kept) < len(alive):
            turns_before = np.array([turn.turn - 1 for turn in batch], np.uint16)
            # The patterns that still fit get a wrong number here, which is overwritten later.
            turns_fitted[alive] = turns_before[clashes.argmax(axis=0) if len(batch) > 1 else 0]
            alive, patterns = alive[kept], patterns.take(kept, axis=1)
        elif len(turns) * len(alive) > DEDUPLICATE_ABOVE_PAIRS and absent != _absent(
            board, patterns
        ):
            # If thousands of guesses leave many patterns, they must be made mostly of letters that
            # no pattern has. Guesses that differ only in those letters need just one check.
            absent = _absent(board, patterns)
            turns = distinct(turns, ignoring=absent)
    turns_fitted[alive] = np.iinfo(np.uint16).max
    return turns_fitted


def survivors(board: Board, patterns: Patterns, turns: Sequence[Turn]) -> Patterns:
    """Return the patterns that fit every turn."""
    return patterns.compress(lifetimes(board, patterns, turns) >= turns[-1].turn, axis=1)


def _absent(board: Board, patterns: Patterns) -> str:
    used = letter_counts(patterns, np.arange(board.number_of_letters)).max(axis=1)
    return "".join(letter for letter, occurs in zip(board.letters, used, strict=True) if not occurs)
