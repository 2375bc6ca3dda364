"""Patterns as arrays: a column for each pattern, a row for each position, 0 for A."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.domain.board import Board

Patterns: TypeAlias = NDArray[np.uint8]
Pattern: TypeAlias = NDArray[np.uint8]  # one column
Indices: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]

LARGEST_BLOCK = 400_000  # patterns


def encode(board: Board, words: Sequence[str]) -> Patterns:
    letters = np.frombuffer("".join(words).encode(), np.uint8) - np.uint8(ord("A"))
    return np.ascontiguousarray(letters.reshape(-1, board.pattern_length).T)


def decode(pattern: Pattern) -> str:
    return (pattern + ord("A")).tobytes().decode()


@lru_cache(maxsize=64)
def guess_board(board: Board) -> Board:
    """Return the board whose patterns are the guesses that this one allows."""
    if board.repeats_only_in_guesses:
        return replace(board, allow_repeats=True, repeats_only_in_guesses=False)
    return board


@lru_cache(maxsize=4)
def every_pattern(board: Board) -> Patterns:
    """Return all the patterns of a board of up to `LARGEST_BLOCK`, in alphabetical order."""
    letters = np.arange(board.number_of_letters, dtype=np.uint8)
    patterns = letters[None, :]
    for _ in range(board.pattern_length - 1):
        heads = patterns.repeat(len(letters), axis=1)
        last = np.tile(letters, patterns.shape[1])
        legal = (heads != last).all(axis=0) | board.allow_repeats
        patterns = np.vstack([heads, last]).compress(legal, axis=1)
    patterns.setflags(write=False)
    return patterns


def ranks_of(board: Board, patterns: Patterns) -> Indices:
    """Return each pattern's index in `every_pattern`."""
    place_values = board.number_of_letters ** np.arange(board.pattern_length - 1, -1, -1)
    numbers: Indices = place_values @ patterns
    if board.allow_repeats:
        return numbers
    return np.searchsorted(place_values @ every_pattern(board), numbers)


def blocks(board: Board) -> Iterator[Patterns]:
    """Yield the patterns of a board in alphabetical order, a block at a time to spare memory."""
    if board.size <= LARGEST_BLOCK:
        yield every_pattern(board)
        return
    letters, length, repeats = board.number_of_letters, board.pattern_length, board.allow_repeats
    rests = (Board(letters if repeats else letters - n, length - n, repeats) for n in range(length))
    tails = every_pattern(next(rest for rest in rests if rest.size <= LARGEST_BLOCK))
    for head in every_pattern(Board(letters, length - len(tails), repeats)).T:
        block = np.empty((length, tails.shape[1]), np.uint8)
        block[: len(head)], block[len(head) :] = head[:, None], tails
        # Without repeats, the tail's letters are renumbered to skip those that the head has.
        for taken in [] if repeats else sorted(head):
            block[len(head) :] += block[len(head) :] >= taken
        yield block


def random_patterns(board: Board, count: int, rng: np.random.Generator) -> Patterns:
    if board.allow_repeats:
        return rng.integers(board.number_of_letters, size=(board.pattern_length, count), dtype="u1")
    alphabets = np.arange(board.number_of_letters, dtype=np.uint8)[:, None].repeat(count, axis=1)
    return rng.permuted(alphabets, axis=0)[: board.pattern_length]
