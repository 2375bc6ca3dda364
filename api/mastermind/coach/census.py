"""What is known about the patterns that fit, after each turn of a history."""

from collections.abc import Iterator, Sequence
from math import log2

import numpy as np

from mastermind.coach.answers import Remaining
from mastermind.coach.chernoff import chernoff_bits
from mastermind.coach.inclusion_exclusion import count_fits
from mastermind.coach.listing import first_listing
from mastermind.coach.patterns import Patterns, blocks, encode
from mastermind.coach.sieve import Lifetimes, distinct, lifetimes
from mastermind.domain.board import Board
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.scoring import Turn

LARGEST_SIEVED = 10_000_000
MOST_KEPT = 600_000
MOST_BOUNDED_TURNS = 1_000


class Census:
    """Each answer about the first n turns depends on those turns alone.

    From the turn `listed_from` on, the patterns that fit are known one by one. Before it they are
    counted or bounded. Raises ContradictoryFeedback where it proves that none fits.
    """

    def __init__(self, board: Board, history: Sequence[Turn]) -> None:
        self.board = board
        self.turns = distinct(history)
        self.listed_from = 0
        self._candidates: Patterns | None = None  # None: the whole board
        self._kept: tuple[int, Patterns, Lifetimes] | None = None
        self._estimates = {0: Remaining.exactly(board.size)}
        if board.size > LARGEST_SIEVED:
            self.listed_from, self._candidates = _first_candidates(board, self.turns, len(history))
            self._estimate([turn for turn in self.turns if turn.turn < self.listed_from])
        self._lifetimes = [lifetimes(board, block, self.turns) for block in self._blocks()]
        if self.listed_from <= len(history):
            longest = max(int(lasts.max(initial=0)) for lasts in self._lifetimes)
            if longest < len(history):
                raise ContradictoryFeedback(max(longest + 1, self.listed_from))

    def remaining(self, after: int) -> Remaining:
        if after < self.listed_from:
            return self._estimates[max(turn for turn in self._estimates if turn <= after)]
        return Remaining.exactly(self.count(after))

    def count(self, after: int) -> int:
        """How many patterns fit after a listed turn."""
        return sum(int(np.count_nonzero(lasts >= after)) for lasts in self._lifetimes)

    def fits(self, after: int) -> Iterator[Patterns]:
        """The patterns that fit after a listed turn, a block at a time."""
        if self._kept and self._kept[0] <= after:
            yield self._kept[1].compress(self._kept[2] >= after, axis=1)
            return
        pairs = zip(self._blocks(), self._lifetimes, strict=True)
        fits = (block.compress(lasts >= after, axis=1) for block, lasts in pairs)
        if self.count(after) <= MOST_KEPT:  # spare a review's later turns the pass over the board
            their_lasts = np.hstack([lasts[lasts >= after] for lasts in self._lifetimes])
            self._kept = after, np.hstack(list(fits)), their_lasts
            yield self._kept[1]
        else:
            yield from fits

    def sample(self, after: int, most: int) -> Patterns:
        """The patterns that fit after a listed turn, or `most` of them chosen evenly at random."""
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

    def _estimate(self, turns: list[Turn]) -> None:
        """Count where a formula applies. Elsewhere keep the lowest bound yet, so it never rises."""
        board, bits = self.board, log2(self.board.size)
        bounds = chernoff_bits(board, turns[:MOST_BOUNDED_TURNS])
        known: frozenset[tuple[str, int]] = frozenset()
        mixed: list[Turn] = []
        for turn, plainly_impossible in zip(turns, _plain_clashes(turns), strict=True):
            if plainly_impossible:
                raise ContradictoryFeedback(turn.turn)
            if turn.guess.count(turn.guess[0]) == board.pattern_length:
                known |= {(turn.guess[0], turn.correct_letters)}
            else:
                mixed.append(turn)
            count = count_fits(board, known, mixed[0] if mixed else None)
            exact = count is not None and len(mixed) <= 1
            if count is None:
                count = count_fits(board, known, None)
            bound = next(bounds, bits)
            if count == 0 or bound < 0:
                raise ContradictoryFeedback(turn.turn)
            if count and exact:
                self._estimates[turn.turn] = Remaining.exactly(count)
                bits = log2(count)
            else:
                bits = min(bits, bound, log2(count or board.size))
                self._estimates[turn.turn] = Remaining(None, bits, exact=False)


def _first_candidates(board: Board, turns: list[Turn], played: int) -> tuple[int, Patterns]:
    """The first turn after which the fits can be listed, and they; or a turn not yet played."""
    solving = next((turn for turn in turns if turn.solves), None)
    if listing := first_listing(board, turns[: turns.index(solving)] if solving else turns):
        return listing
    if solving:
        return solving.turn, encode(board, [solving.guess])
    return played + 1, encode(board, [])


def _plain_clashes(turns: list[Turn]) -> Iterator[bool]:
    """For each turn, whether its reply is impossible as it stands or disagrees with its twin's."""
    in_place_by_guess: dict[str, int] = {}
    correct_by_letters: dict[str, int] = {}
    for _, guess, correct, in_place in turns:
        letters = "".join(sorted(guess))
        yield (
            in_place > correct
            or (correct, in_place) == (len(guess), len(guess) - 1)
            or (letters[0] == letters[-1] and correct != in_place)
            or in_place_by_guess.setdefault(guess, in_place) != in_place
            or correct_by_letters.setdefault(letters, correct) != correct
        )
