"""Scoring many guesses against many patterns at once."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Indices, Patterns
from mastermind.domain.board import ALPHABET
from mastermind.domain.scoring import Turn

Replies: TypeAlias = NDArray[np.unsignedinteger]

LARGEST_TABLE = 4_000_000  # cells in the temporary tables that `replies` builds at a time
SMALL_JOB = 150_000  # comparisons; for fewer, setting up those tables costs more than it saves

# Freeing one large block makes glibc reuse smaller ones instead of mapping fresh pages for each
# temporary array. The page faults took up to three quarters of the scoring time.
np.empty(16_000_000, np.uint8)


def reply_code(turn: Turn) -> int:
    """Pack both numbers of a reply into one. The winning reply has the greatest code."""
    return turn.correct_letters * (len(turn.guess) + 1) + turn.letters_in_correct_place


def winning_code(length: int) -> int:
    return length * (length + 2)


def replies(guesses: Patterns, patterns: Patterns) -> Replies:
    """Return the code of each reply: a row for each guess, a column for each pattern.

    A guess asks two questions for each of its letters: "is this letter here?" and, for its k-th
    copy, "are there at least k of it?". Each question is answered once for all the patterns, and
    a guess's row is the sum of the answers to its questions.
    """
    if guesses.shape[1] > patterns.shape[1]:  # scoring is symmetric, and long rows are faster
        return replies(patterns, guesses).T
    patterns = np.ascontiguousarray(patterns)
    length, count = patterns.shape
    if guesses.size > 0 and (guesses.shape[1] + len(ALPHABET)) * patterns.size <= SMALL_JOB:
        return _by_definition(guesses, patterns)
    positions = np.arange(length)[:, None]
    places, place_rows = _distinct(positions * len(ALPHABET) + guesses)
    copies, copy_rows = _distinct(earlier_copies(guesses).astype(np.intp) * len(ALPHABET) + guesses)
    letters, letter_rows = _distinct(copies % len(ALPHABET))
    position, letter_there = np.divmod(places, len(ALPHABET))
    fewer = (copies // len(ALPHABET)).astype(np.uint8)[:, None]

    codes = np.zeros((guesses.shape[1], count), np.min_scalar_type(winning_code(length)))
    step = LARGEST_TABLE // max(1, len(places) + len(copies))
    for start in range(0, count if len(letters) else 0, step):
        some, sums = patterns[:, start : start + step], codes[:, start : start + step]
        held = (letter_counts(some, letters)[letter_rows] > fewer).view(np.uint8)
        placed = (some[position] == letter_there.astype(np.uint8)[:, None]).view(np.uint8)
        for rows in copy_rows:
            sums += held[rows]
        sums *= length + 1
        for rows in place_rows:
            sums += placed[rows]
    return codes


def part_sizes(codes: Replies, kinds: int) -> Indices:
    """Count, for each guess (a row), the patterns that give each reply (a column)."""
    slots = np.add(codes, np.arange(len(codes))[:, None] * kinds, dtype=np.intp)
    return np.bincount(slots.ravel("K"), minlength=len(codes) * kinds).reshape(-1, kinds)


def sizes_by_reply(guesses: Patterns, blocks: Iterable[Patterns]) -> list[list[int]]:
    """Return the size of each part that each guess leaves, for a few guesses and many patterns."""
    sizes = np.zeros((guesses.shape[1], winning_code(len(guesses)) + 1), np.intp)
    for block in blocks:
        for row, codes in zip(sizes, replies(guesses, block), strict=True):
            row += np.bincount(codes, minlength=len(row))
    return [row[row > 0].tolist() for row in sizes]


def letter_counts(patterns: Patterns, letters: Indices) -> NDArray[np.uint8]:
    """Count how often each letter (a row) occurs in each pattern (a column)."""
    found = ((patterns == letter).view(np.uint8) for letter in letters.tolist())
    return np.array([places.sum(axis=0, dtype=np.uint8) for places in found])


def earlier_copies(guesses: Patterns) -> NDArray[np.uint8]:
    """Count, for each letter of each guess, how often the guess has used it before."""
    earlier = np.zeros(guesses.shape, np.uint8)
    for position, letters in enumerate(guesses, start=1):
        earlier[position:] += guesses[position:] == letters
    return earlier


def _by_definition(guesses: Patterns, patterns: Patterns) -> Replies:
    """Score a small job with few NumPy calls, by comparing every position and every count."""
    length, letters = len(patterns), np.arange(int(guesses.max()) + 1, dtype=np.uint8)[:, None]
    asked, held = (
        np.add.reduce((words[:, None] == letters).view(np.uint8), dtype=np.uint8)
        for words in (guesses, patterns)
    )
    kind = np.min_scalar_type(winning_code(length))
    correct = np.add.reduce(np.minimum(asked[..., None], held[:, None]), dtype=kind)
    in_place = np.add.reduce((guesses[..., None] == patterns[:, None]).view(np.uint8), dtype=kind)
    codes: Replies = correct * (length + 1) + in_place
    return codes


def _distinct(numbers: Indices) -> tuple[Indices, Indices]:
    """A faster `np.unique(numbers, return_inverse=True)` for small, non-negative numbers."""
    occurs = np.bincount(numbers.ravel()) > 0
    return np.flatnonzero(occurs), (occurs.cumsum() - 1)[numbers]
