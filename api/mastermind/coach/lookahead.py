"""One step ahead: the guess whose reply tells the most about a list of patterns."""

from collections.abc import Iterator
from functools import cache
from math import log2

import numpy as np

from mastermind.coach.climbing import climb
from mastermind.coach.patterns import (
    Indices,
    Pattern,
    Patterns,
    encode,
    every_pattern,
    random_patterns,
)
from mastermind.coach.scoring import part_sizes, replies, winning_code
from mastermind.domain.board import Board

MOST_PATTERNS = 40_000
BUDGET = 60_000_000  # pairs of a guess and a pattern, times the pattern's length
CELLS_AT_ONCE = 500_000
LARGEST_POOL = 40_000  # on a board up to this size, every guess can be a candidate
MOST_TOLD_APART = 500  # no proof is sought among more patterns
BIT = 2**20  # costs are whole numbers, so that every processor ranks them alike
WIN_BONUS = 2 * BIT
# Over whole games these beat the opening whose own reply tells the most.
OPENINGS = {Board(8, 5): "AABBC"}


def best_split(board: Board, patterns: Patterns) -> Pattern:
    """The best guess found. It costs no more than one that fits, so it always tells something."""
    rng = np.random.default_rng(0)
    count, length = patterns.shape[1], board.pattern_length
    affordable = BUDGET // (length * (count + winning_code(length)))
    guesses = patterns[:, rng.permutation(count)[: max(1, affordable // 2)]]
    costs = split_costs(guesses, patterns)
    if costs.min() <= 2 * BIT - WIN_BONUS:  # a pattern that tells the rest apart, but for one pair
        return guesses[:, costs.argmin()]
    if board.size <= min(affordable, LARGEST_POOL):
        others = every_pattern(board)
    else:
        others = random_patterns(board, min(affordable // 2, LARGEST_POOL), rng)
    guesses, costs = np.hstack([guesses, others]), np.hstack([costs, split_costs(others, patterns)])
    best = guesses[:, costs.argmin()]
    return climb(board, best, lambda variants: split_costs(variants, patterns), steps=2 * length)


def best_opening(board: Board, patterns: Patterns) -> Pattern:
    """Before the first reply, guesses differ only in how often they repeat their letters."""
    if board in OPENINGS:
        return encode(board, [OPENINGS[board]])[:, 0]
    most = board.pattern_length if board.allow_repeats else 1
    guesses = encode(board, list(_shapes(board.letters, board.pattern_length, most)))
    return guesses[:, split_costs(guesses, patterns).argmin()]


def unbeatable(guess: Pattern, patterns: Patterns) -> bool:
    """Whether a guess is optimal because it reaches the least total that any could.

    That is 2n - 1 guesses for n patterns if one of them tells all apart, and otherwise 2n.
    """
    length, count = patterns.shape
    if count > min(winning_code(length), MOST_TOLD_APART):
        return False
    codes = replies(guess[:, None], patterns)[0]
    excess = count - len(set(codes.tolist())) + (winning_code(length) not in codes)
    return excess == 0 or (excess == 1 and bool(split_costs(patterns, patterns).min() >= 0))


def split_costs(guesses: Patterns, patterns: Patterns) -> Indices:
    """The sum of n log2 n over each guess's parts, less a bonus if the guess can win."""
    kinds = winning_code(len(patterns)) + 1
    step = max(1, CELLS_AT_ONCE // (patterns.shape[1] + kinds))
    costs = []
    for start in range(0, guesses.shape[1], step):
        sizes = part_sizes(replies(guesses[:, start : start + step], patterns), kinds)
        costs.append(_n_log_n().take(sizes).sum(axis=1) - WIN_BONUS * sizes[:, -1])
    return np.concatenate(costs)


@cache
def _n_log_n() -> Indices:
    return np.array([round(n * log2(n or 1) * BIT) for n in range(MOST_PATTERNS + 1)])


def _shapes(letters: str, length: int, most: int) -> Iterator[str]:
    """AAA, AAB and ABC: each way to fill a length with ever shorter runs of new letters."""
    if not length:
        yield ""
    elif letters:
        for run in range(1, min(length, most) + 1):
            yield from (letters[0] * run + rest for rest in _shapes(letters[1:], length - run, run))
