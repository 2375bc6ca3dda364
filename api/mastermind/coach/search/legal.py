"""Listing the legal guesses."""

from functools import lru_cache

from mastermind.coach.counting.sieve import survivors
from mastermind.coach.scoring.patterns import LARGEST_BLOCK, Patterns, every_pattern
from mastermind.coach.search.costs import Terms
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn


def legal_guesses(terms: Terms, patterns: Patterns) -> Patterns | None:
    """Return every legal guess, or None if they are too many to list."""
    if terms.fitting_only:
        return patterns
    board = terms.guess_board
    if board.size > LARGEST_BLOCK:
        return None
    return _fitting(board, terms.must_fit) if terms.must_fit else every_pattern(board)


@lru_cache(maxsize=4)
def _fitting(board: Board, turns: tuple[Turn, ...]) -> Patterns:
    return survivors(board, every_pattern(board), turns)
