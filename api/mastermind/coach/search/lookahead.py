"""Looking one guess ahead: the guess whose reply splits a list of patterns best."""

from collections.abc import Iterator
from functools import cache
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring import bitsets
from mastermind.coach.scoring.patterns import (
    Indices,
    Pattern,
    Patterns,
    decode,
    encode,
    every_pattern,
    random_patterns,
)
from mastermind.coach.scoring.replies import part_sizes, replies, winning_code
from mastermind.coach.search.climbing import climb
from mastermind.coach.search.costs import Terms
from mastermind.coach.search.legal import legal_guesses
from mastermind.coach.search.memo import remembered
from mastermind.domain.board import Board

MOST_PATTERNS = 40_000
BUDGET = 60_000_000  # pairs of a guess and a pattern, times the pattern's length
CELLS_AT_ONCE = 500_000
LARGEST_POOL = 40_000  # on a board up to this size, every guess can be a candidate
MOST_PATTERNS_FOR_A_PROOF = 500  # with more patterns than this, `_unbeatable` does not try
BIT = 2**20  # one bit, in units of cost; costs are integers, so every processor ranks them alike
BITS_FOR_A_WIN = 2  # what winning at once is worth, on top of the bits that a reply tells
WIN_BONUS = BITS_FOR_A_WIN * BIT


class Choice(NamedTuple):
    guess: str
    optimal: bool  # proven to be a best guess


@remembered
def choose(terms: Terms, patterns: Patterns) -> Choice:
    """Choose a legal guess. Ignore its `optimal` if `patterns` is only a sample."""
    board, count = terms.guess_board, patterns.shape[1]
    two_guesses_left = terms.guesses_left == 2
    affordable = _affordable_guesses(patterns)
    if terms.hard_mode:
        legal = legal_guesses(terms, patterns)
        if terms.fitting_only or legal is None or legal.shape[1] > affordable:
            guess, _ = best_fitting(patterns, affordable, two_guesses_left)
            tried_all = terms.fitting_only and count <= affordable
        else:
            guess = legal[:, split_costs(legal, patterns, two_guesses_left).argmin()]
            tried_all = True
    else:
        guess = best_split(board, patterns, two_guesses_left)
        tried_all = board.size <= min(affordable, LARGEST_POOL)
    if two_guesses_left:  # then the lookahead sees to the end of the game
        return Choice(decode(guess), tried_all or _excess(guess, patterns) == 0)
    return Choice(decode(guess), _unbeatable(guess, patterns))


@remembered
def choose_opening(terms: Terms, patterns: Patterns) -> Choice:
    """Choose the first guess. By symmetry, all that matters is how often it repeats each letter."""
    board, two_guesses_left = terms.guess_board, terms.guesses_left == 2
    most = board.pattern_length if board.allow_repeats else 1
    guesses = encode(board, list(_shapes(board.letters, board.pattern_length, most)))
    best = guesses[:, split_costs(guesses, patterns, two_guesses_left).argmin()]
    return Choice(decode(best), optimal=two_guesses_left)


def best_split(board: Board, patterns: Patterns, two_guesses_left: bool = False) -> Pattern:
    """Return the best guess found, which need not fit. It always splits the patterns, or wins.

    `two_guesses_left` means that only one guess can follow this one.
    """
    rng, affordable = np.random.default_rng(0), _affordable_guesses(patterns)
    best, cost = best_fitting(patterns, affordable // 2, two_guesses_left, rng)
    if cost <= 0:  # every pattern gets its own reply, except at most one pair
        return best
    if trying_all := board.size <= min(affordable, LARGEST_POOL):
        others = every_pattern(board)
    else:
        others = random_patterns(board, min(affordable // 2, LARGEST_POOL), rng)
    costs = split_costs(others, patterns, two_guesses_left)
    if costs.min() < cost:
        best = others[:, costs.argmin()]
    steps = 0 if trying_all else 2 * board.pattern_length
    return climb(
        board, best, lambda variants: split_costs(variants, patterns, two_guesses_left), steps
    )


def best_fitting(
    patterns: Patterns,
    tries: int,
    two_guesses_left: bool = False,
    rng: np.random.Generator | None = None,
) -> tuple[Pattern, int]:
    """Try up to `tries` of the patterns as the guess. Return the best, and its split cost."""
    order = (rng or np.random.default_rng(0)).permutation(patterns.shape[1])
    guesses = patterns[:, order[: max(1, tries)]]
    costs = split_costs(guesses, patterns, two_guesses_left)
    return guesses[:, costs.argmin()], int(costs.min())


def split_costs(guesses: Patterns, patterns: Patterns, two_guesses_left: bool = False) -> Indices:
    """Sum a cost over each guess's parts, and take off a bonus if the guess can win.

    A part of n patterns costs n log2 n, so the cheapest guess is the one that tells the most. But
    if only one more guess can follow, the part costs the n - 1 patterns that will be lost.
    """
    part_costs = _losses() if two_guesses_left else _n_log_n()
    return np.concatenate(
        [
            part_costs.take(sizes).sum(axis=0) - WIN_BONUS * sizes[-1].astype(np.intp)
            for sizes in _sizes_of_parts(guesses, patterns)
        ]
    )


def _sizes_of_parts(guesses: Patterns, patterns: Patterns) -> Iterator[NDArray[np.integer]]:
    """Yield, for a run of guesses at a time, a row for each reply. The last row is the win."""
    if bitsets.is_quicker(guesses, patterns):
        yield from bitsets.sizes_of_parts(guesses, patterns)
        return
    kinds = winning_code(len(patterns)) + 1
    step = max(1, CELLS_AT_ONCE // (patterns.shape[1] + kinds))
    for start in range(0, guesses.shape[1], step):
        yield part_sizes(replies(guesses[:, start : start + step], patterns), kinds).T


def _affordable_guesses(patterns: Patterns) -> int:
    """Return how many guesses the budget allows to be tried."""
    length, count = patterns.shape
    return int(BUDGET // (length * (count + winning_code(length))))


def _unbeatable(guess: Pattern, patterns: Patterns) -> bool:
    """Whether a guess is optimal because it reaches the least total that any could.

    For n patterns that total is 2n - 1 if one of them gives each pattern a different reply, and
    otherwise 2n.
    """
    length, count = patterns.shape
    if count > min(winning_code(length), MOST_PATTERNS_FOR_A_PROOF):
        return False
    excess = _excess(guess, patterns)
    return excess == 0 or (excess == 1 and bool(split_costs(patterns, patterns).min() >= 0))


def _excess(guess: Pattern, patterns: Patterns) -> int:
    """Count the patterns that share a reply with an earlier one, plus 1 if the guess cannot win."""
    codes = set(replies(guess[:, None], patterns)[0].tolist())
    return int(patterns.shape[1]) - len(codes) + (winning_code(len(guess)) not in codes)


@cache
def _n_log_n() -> Indices:
    return np.array([round(n * log2(n or 1) * BIT) for n in range(MOST_PATTERNS + 1)])


@cache
def _losses() -> Indices:
    """Return the cost of a part of each size when only one more guess can follow.

    A lost pattern costs more than the bonus, since winning at all matters more than winning now.
    """
    return np.maximum(np.arange(MOST_PATTERNS + 1) - 1, 0) * (WIN_BONUS + BIT)


def _shapes(letters: str, length: int, most: int) -> Iterator[str]:
    """Yield one guess for each way of repeating letters, longest run first: ABC, AAB, AAA."""
    if not length:
        yield ""
    elif letters:
        for run in range(1, min(length, most) + 1):
            yield from (letters[0] * run + rest for rest in _shapes(letters[1:], length - run, run))
