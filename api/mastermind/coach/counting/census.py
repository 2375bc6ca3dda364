"""What is known about the patterns that fit, after each turn of a history."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mastermind.coach.answers import Remaining
from mastermind.coach.counting.bounds import count_or_bound
from mastermind.coach.counting.listing import first_listing
from mastermind.coach.counting.sieve import Lifetimes, distinct, lifetimes
from mastermind.coach.counting.suspects import suspects
from mastermind.coach.scoring.patterns import Patterns, blocks, decode, encode
from mastermind.coach.scoring.replies import sizes_by_reply
from mastermind.domain.board import Board, first_repeated
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.rules import LARGEST_HARD_BOARD
from mastermind.domain.scoring import Turn

# On a board up to this size every pattern is checked, which hints in hard mode depend on.
LARGEST_SIEVED = LARGEST_HARD_BOARD
MOST_KEPT = 600_000  # the most patterns that a census caches


class Kept(NamedTuple):
    """The patterns that fit after one turn, cached so that later turns need not scan the board."""

    after: int
    patterns: Patterns
    lifetimes: Lifetimes


class Census:
    """Counts and lists the patterns that fit the first `after` turns of a history, for any `after`.

    The patterns can be listed once `after` reaches `listed_from`. Before that, the census gives
    only their number or an upper bound on it. No answer depends on a later turn. The constructor
    raises ContradictoryFeedback if it proves that no pattern fits the whole history.
    """

    def __init__(self, board: Board, history: Sequence[Turn]) -> None:
        self.board = board
        self.turns = distinct(history)
        self.listed_from = 0
        self._candidates: Patterns | None = None  # None stands for the whole board
        self._unlisted = {0: Remaining.exactly(board.size)}
        if board.size > LARGEST_SIEVED:
            self.listed_from, self._candidates = _first_candidates(board, self.turns, len(history))
            unlisted_turns = [turn for turn in self.turns if turn.turn < self.listed_from]
            self._unlisted.update(count_or_bound(board, unlisted_turns))
        self._lifetimes = [lifetimes(board, block, self.turns) for block in self._blocks()]
        if self.listed_from <= len(history):
            longest = max(int(block.max(initial=0)) for block in self._lifetimes)
            if longest < len(history):
                whole_board = self._candidates is None
                to_blame = suspects(board, history, self._lifetimes) if whole_board else None
                raise ContradictoryFeedback(max(longest + 1, self.listed_from), to_blame)

        self._counts: dict[int, int] = {}
        self._part_sizes: dict[tuple[int, str], list[int]] = {}  # by the count and the guess
        self._first_played = {turn.guess: turn.turn for turn in reversed(self.turns)}
        self._kept: Kept | None = None
        self._latest_sample: tuple[tuple[int, int], Patterns] | None = None

    def remaining(self, after: int) -> Remaining:
        if after < self.listed_from:
            return self._unlisted[max(turn for turn in self._unlisted if turn <= after)]
        return Remaining.exactly(self.count(after))

    def count(self, after: int) -> int:
        """Return how many patterns fit. `after` must be at least `listed_from`."""
        if after not in self._counts:
            by_block = (int(np.count_nonzero(block >= after)) for block in self._lifetimes)
            self._counts[after] = sum(by_block)
        return self._counts[after]

    def fits(self, after: int) -> Iterator[Patterns]:
        """Yield the patterns that fit, in blocks. `after` must be at least `listed_from`."""
        if self._kept and self._kept.after <= after:
            yield self._kept.patterns.compress(self._kept.lifetimes >= after, axis=1)
            return
        pairs = zip(self._blocks(), self._lifetimes, strict=True)
        fits = (patterns.compress(block >= after, axis=1) for patterns, block in pairs)
        if self.count(after) <= MOST_KEPT:
            their_lifetimes = np.hstack([block[block >= after] for block in self._lifetimes])
            self._kept = Kept(after, np.hstack(list(fits)), their_lifetimes)
            yield self._kept.patterns
        else:
            yield from fits

    def part_sizes(self, after: int, guesses: Sequence[str]) -> list[list[int]]:
        """Return how many of the patterns that fit give each reply to each guess, without zeros."""
        count = self.count(after)
        for guess in guesses:
            # If playing a guess ruled none of them out, they all give it the same reply.
            played = self._first_played.get(guess)
            if played and self.count(max(played, after)) == count:
                self._part_sizes[count, guess] = [count]
        if new := [guess for guess in guesses if (count, guess) not in self._part_sizes]:
            found = sizes_by_reply(encode(self.board, new), self.fits(after))
            self._part_sizes.update(zip(((count, guess) for guess in new), found, strict=True))
        return [self._part_sizes[count, guess] for guess in guesses]

    def sample(self, after: int, most: int) -> Patterns:
        """Return the patterns that fit, or a random `most` of them if there are more than that."""
        key = self.count(after), most  # within one history, the same count means the same set
        if self._latest_sample is None or self._latest_sample[0] != key:
            self._latest_sample = key, self._draw_sample(after, most)
        return self._latest_sample[1]

    def first_fits(self, after: int, most: int) -> list[str] | None:
        """Return the first patterns that fit, in alphabetical order, or None if unlisted."""
        if after < self.listed_from:
            return None
        first: list[str] = []
        for block in self.fits(after):
            if self._candidates is not None:  # they are one block, but not in order
                block = block[:, np.lexsort(block[::-1])]
            first += map(decode, block.T[: most - len(first)])
            if len(first) == most:
                break
        return first

    def _draw_sample(self, after: int, most: int) -> Patterns:
        count = self.count(after)
        if count <= most:
            return np.hstack(list(self.fits(after)))
        picks, taken = np.random.default_rng(0).choice(count, most, replace=False), []
        for block in self.fits(after):
            taken.append(block.take(picks[(picks >= 0) & (picks < block.shape[1])], axis=1))
            picks -= block.shape[1]
        return np.hstack(taken)

    def _blocks(self) -> Iterator[Patterns]:
        return blocks(self.board) if self._candidates is None else iter([self._candidates])


def _first_candidates(board: Board, turns: list[Turn], played: int) -> tuple[int, Patterns]:
    """Return the first turn after which the patterns that fit can be listed, and that list.

    If there is no such turn, return the number of the next turn and an empty list.
    """
    solving = next((turn for turn in turns if turn.solves), None)
    if listing := first_listing(board, turns[: turns.index(solving)] if solving else turns):
        return listing
    if solving:
        is_a_pattern = board.allow_repeats or not first_repeated(solving.guess)
        return solving.turn, encode(board, [solving.guess] if is_a_pattern else [])
    return played + 1, encode(board, [])
