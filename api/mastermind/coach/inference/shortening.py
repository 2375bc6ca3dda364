"""Choosing the turns of a long history that add information to what was deduced."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.counting.deduction import Possibilities
from mastermind.coach.scoring.patterns import encode
from mastermind.coach.scoring.replies import letter_counts
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn


def telling_turns(
    board: Board, turns: Sequence[Turn], known: Possibilities, most: int
) -> list[Turn]:
    """Return up to `most` turns whose guesses differ in what they test.

    Ignoring what is `known`, a turn is kept if it is the first to test its letters in their places,
    or the first to test its letter counts. If too many are kept, return those that are least alike.
    """
    guesses = encode(board, [turn.guess for turn in turns])
    still_open = (known.letters & ~known.settled)[np.arange(len(guesses))[:, None], guesses]
    places = np.where(still_open, guesses + 1, 0).T
    counts = letter_counts(guesses, np.arange(board.number_of_letters)).T.clip(*known.count_range)
    kept = sorted({*_first_of_each(places), *_first_of_each(counts)})
    if len(kept) > most:
        kept = [kept[row] for row in _least_alike(np.hstack([places, counts])[kept], most)]
    return [turns[index] for index in kept]


def _first_of_each(rows: NDArray[np.integer]) -> list[int]:
    firsts: dict[bytes, int] = {}
    for index, row in enumerate(rows):
        firsts.setdefault(row.tobytes(), index)
    return list(firsts.values())


def _least_alike(rows: NDArray[np.integer], count: int) -> list[int]:
    """Choose `count` rows. Each is the one that is farthest from those already chosen."""
    columns, taken = np.ascontiguousarray(rows.T, np.uint8), [0]
    distances = np.full(len(rows), len(columns), np.uint8)
    while len(taken) < count:
        apart = (columns != columns[:, taken[-1:]]).view(np.uint8).sum(axis=0, dtype=np.uint8)
        distances = np.minimum(distances, apart)
        taken.append(int(distances.argmax()))
    return sorted(taken)
