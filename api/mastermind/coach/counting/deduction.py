"""What follows from a long history by comparing guesses that are nearly the same.

A player who changes one letter at a time needs hundreds of turns, and learns one plain fact from
each. This module extracts those facts, so that the slower methods can leave such turns out.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Indices, encode
from mastermind.coach.scoring.replies import letter_counts
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

Table: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[np.int16]

MOST_ROUNDS = 20


class Possibilities(NamedTuple):
    """The counts and places that are not ruled out. Every pattern that fits uses only these."""

    copies: Table  # by letter and number: whether the pattern may have it so many times
    letters: Table  # by position and letter: whether the letter may be there

    @classmethod
    def unrestricted(cls, board: Board) -> Self:
        letters, length = board.number_of_letters, board.pattern_length
        numbers = length + 1 if board.allow_repeats else 2
        return cls(np.ones((letters, numbers), np.bool_), np.ones((length, letters), np.bool_))

    @property
    def count_range(self) -> tuple[Numbers, Numbers]:
        """The least and the most copies of each letter."""
        most = self.copies.shape[1] - 1 - self.copies[:, ::-1].argmax(axis=1)
        return self.copies.argmax(axis=1).astype(np.int16), most.astype(np.int16)

    @property
    def settled(self) -> Table:
        """By position and letter: whether the letter must be there."""
        return np.asarray(self.letters & (self.letters.sum(axis=1, keepdims=True) == 1))


def deduce(board: Board, turns: Sequence[Turn]) -> Possibilities:
    """Narrow what is possible until nothing changes. A contradiction leaves everything possible."""
    length, blank = board.pattern_length, board.number_of_letters
    guesses = encode(board, [turn.guess for turn in turns])
    # Add a blank guess that scores 0. Comparing a turn with it gives what that turn proves alone.
    copies = np.pad(letter_counts(guesses, np.arange(blank)).T, ((0, 1), (0, 0))).astype(np.int16)
    cells = np.pad(guesses.T, ((0, 1), (0, 0)), constant_values=blank).astype(np.int16)
    cells += np.arange(length, dtype=np.int16) * (blank + 1)
    correct, in_place = np.array([*(turn.score for turn in turns), (0, 0)]).T
    first, second = _pairs(turns)
    by_counts = copies[first], copies[second], correct[first] - correct[second]
    by_places = cells[first], cells[second], in_place[first] - in_place[second]

    known = Possibilities.unrestricted(board)
    for _ in range(MOST_ROUNDS):
        before = [table.sum() for table in known]
        _compare_places(known, *by_places)
        _compare_counts(known, *by_counts)
        _link_counts_and_places(known)
        if not all(table.any(axis=1).all() for table in known):
            return Possibilities.unrestricted(board)
        if before == [table.sum() for table in known]:
            break
    return known


def _pairs(turns: Sequence[Turn]) -> tuple[Indices, Indices]:
    """Pair each turn with the blank one, the next played, and the next in alphabetical order."""
    played = np.arange(len(turns))
    alphabetical = np.argsort([turn.guess for turn in turns], kind="stable")
    first = np.hstack([played, played[:-1], alphabetical[:-1]])
    return first, np.hstack([np.full_like(played, len(turns)), played[1:], alphabetical[1:]])


def _compare_places(known: Possibilities, first: Numbers, second: Numbers, gaps: Indices) -> None:
    """Rule out the letters with which two guesses' numbers in place could not differ by `gaps`.

    A guess is a row of cells, which index the table of letters with a blank column added.
    """
    may, must = (
        np.pad(table, ((0, 0), (0, 1))).ravel() for table in (known.letters, known.settled)
    )
    differ = first != second
    for ahead, behind, lead in (first, second, gaps), (second, first, -gaps):
        may_gain, must_lose = may.take(ahead) & differ, must.take(behind) & differ
        spare = may_gain.sum(axis=1) - must_lose.sum(axis=1) - lead
        # `spare` is how far the largest possible lead exceeds the actual one. If it is 0, `ahead`
        # is right wherever it may be. If it is 1, `behind` is not right in any of those positions.
        no_loss = differ & ~must_lose & (spare[:, None] <= may_gain)
        gains = ahead[may_gain & (spare[:, None] <= 0)]
        width = known.letters.shape[1] + 1
        ruled_out = np.zeros((len(known.letters), width), np.bool_)
        ruled_out[gains // width] = True
        ruled_out.flat[gains] = False
        ruled_out.flat[behind[no_loss]] = True
        known.letters[ruled_out[:, :-1]] = False


def _compare_counts(known: Possibilities, first: Numbers, second: Numbers, gaps: Indices) -> None:
    """Rule out the counts with which two guesses' correct letters could not differ by `gaps`."""
    numbers = np.arange(known.copies.shape[1])
    least, most = known.count_range
    for ahead, behind, lead in (first, second, gaps), (second, first, -gaps):
        # Find the largest possible lead. For a letter that `ahead` has more often, assume that the
        # pattern has as many as it may; for any other letter, as few.
        more, fewer = ahead > behind, ahead < behind
        best_count = np.where(more, most, least)
        best = np.minimum(best_count, ahead) - np.minimum(best_count, behind)
        needed = best - (best.sum(axis=1) - lead)[:, None]
        at_least = np.where(more & (needed > 0), behind + needed, 0).max(axis=0)
        at_most = np.where(fewer & (ahead - needed < behind), ahead - needed, numbers[-1]).min(
            axis=0
        )
        known.copies[(numbers < at_least[:, None]) | (numbers > at_most[:, None])] = False


def _link_counts_and_places(known: Possibilities) -> None:
    """Each letter's count is the number of positions that hold it, and they sum to the length."""
    numbers, length = np.arange(known.copies.shape[1]), len(known.letters)
    settled, (least, most) = known.settled, known.count_range
    placed, room = settled.sum(axis=0), known.letters.sum(axis=0)
    known.letters[~settled & (placed == most)] = False
    needed = known.letters & (room == least)
    known.letters[needed.any(axis=1, keepdims=True) & ~needed] = False
    at_least = np.maximum(placed, length - (most.sum() - most))
    at_most = np.minimum(room, length - (least.sum() - least))
    known.copies[(numbers < at_least[:, None]) | (numbers > at_most[:, None])] = False
