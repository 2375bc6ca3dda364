"""Holding patterns against a history, however long."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.patterns import Patterns, encode
from mastermind.coach.scoring import letter_counts, replies, reply_code
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

Lifetimes: TypeAlias = NDArray[np.uint16]

PAIRS_AT_ONCE = 200_000
WORTH_THINNING = 5_000_000  # pairs


def distinct(turns: Sequence[Turn], ignoring: str = "") -> list[Turn]:
    """The turns that are not an earlier one over again, where all `ignoring` letters are alike."""
    blanks = str.maketrans(ignoring, "-" * len(ignoring))
    firsts: dict[tuple[str, int], Turn] = {}
    for turn in turns:
        guess = turn.guess.translate(blanks) if ignoring else turn.guess
        firsts.setdefault((guess, reply_code(turn)), turn)
    return list(firsts.values())


def lifetimes(board: Board, patterns: Patterns, turns: Sequence[Turn]) -> Lifetimes:
    """For each pattern, the number of the last turn up to which it fits; the maximum if all."""
    lasts = np.empty(patterns.shape[1], np.uint16)
    alive, absent = np.arange(patterns.shape[1]), ""
    while turns and len(alive):
        batch = turns[: max(1, PAIRS_AT_ONCE // len(alive))]
        turns = turns[len(batch) :]
        codes = replies(encode(board, [turn.guess for turn in batch]), patterns)
        clashes = codes != np.array([reply_code(turn) for turn in batch], codes.dtype)[:, None]
        kept = np.flatnonzero(~clashes.any(axis=0))
        if len(kept) < len(alive):
            befores = np.array([turn.turn - 1 for turn in batch], np.uint16)
            # Those that are kept get a wrong number here, and the right one later.
            lasts[alive] = befores[clashes.argmax(axis=0) if len(batch) > 1 else 0]
            alive, patterns = alive[kept], patterns.take(kept, axis=1)
        elif len(turns) * len(alive) > WORTH_THINNING and absent != _absent(board, patterns):
            # Thousands of guesses can leave many patterns only by playing letters known to be out.
            absent = _absent(board, patterns)
            turns = distinct(turns, ignoring=absent)
    lasts[alive] = np.iinfo(np.uint16).max
    return lasts


def survivors(board: Board, patterns: Patterns, turns: Sequence[Turn]) -> Patterns:
    """The patterns that fit every turn."""
    return patterns.compress(lifetimes(board, patterns, turns) >= turns[-1].turn, axis=1)


def _absent(board: Board, patterns: Patterns) -> str:
    used = letter_counts(patterns, np.arange(board.number_of_letters)).max(axis=1)
    return "".join(letter for letter, occurs in zip(board.letters, used, strict=True) if not occurs)
