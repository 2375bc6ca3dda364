"""Proving which guess is best on a set of patterns, by the cheapest method that can."""

from contextlib import suppress
from math import inf
from typing import NamedTuple

import numpy as np

from mastermind.coach.scoring import table
from mastermind.coach.scoring.patterns import Pattern, Patterns, decode
from mastermind.coach.scoring.replies import replies, winning_code
from mastermind.coach.search import book, exact, lookahead
from mastermind.coach.search.costs import Plan, Terms, obvious_cost
from mastermind.coach.search.legal import legal_guesses
from mastermind.coach.search.memo import remembered
from mastermind.coach.search.narrowing import NarrowingSearch
from mastermind.domain.board import Board

LARGEST_SEARCHED = 50_000  # legal guesses
MOST_PAIRS = 2_000_000  # of a pattern and a guess, in the search's table
BUDGET = 60_000_000  # steps of the exact search
# With many guesses to try, a search that needs more steps than this seldom ends within BUDGET.
LARGE_BOARD_BUDGET = 10_000_000
GENEROUS_LIMIT = 5  # with at least this many guesses left, the limit seldom changes best play
MOST_TOLD_APART = 60  # with more patterns, one is unlikely to give each of the others its own reply


class Attempt(NamedTuple):
    plan: Plan | None  # None if no proof was found
    work: int = 0  # steps of the exact search; a remembered attempt reports the same number


def always_solvable(board: Board) -> bool:
    """Whether the board is within 6 x 4, where stored strategies leave only quick searches."""
    return board.number_of_letters <= 6 and board.pattern_length <= 4


def prove(terms: Terms, patterns: Patterns, searching: bool = True) -> Attempt:
    """Find a best guess. `patterns` must be every pattern that fits, not a sample.

    Without `searching`, only the proofs that need no search are tried.
    """
    count = patterns.shape[1]
    if cost := obvious_cost(count, terms.guesses_left):
        return Attempt(Plan(decode(patterns[:, 0]), min(count, terms.guesses_left), cost))
    if not searching:
        return Attempt(_telling_all_apart(patterns))
    if not GENEROUS_LIMIT <= terms.guesses_left < count:
        return _prove(terms.for_set_of(count), patterns)
    # Best play without a limit usually stays within a generous limit too. Try that first, so that
    # all generous limits share one remembered proof.
    unlimited = _prove(terms.without_limit().for_set_of(count), patterns)
    if unlimited.plan is None or unlimited.plan.guesses_needed <= terms.guesses_left:
        return unlimited
    limited = _prove(terms, patterns)
    return limited._replace(work=unlimited.work + limited.work)


def cost_after(
    terms: Terms, patterns: Patterns, guess: Pattern, searching: bool = True
) -> int | None:
    """Return the cost of playing `guess` now and best guesses from then on, if it is proven."""
    codes = replies(guess[:, None], patterns)[0]
    sizes = np.bincount(codes)[: winning_code(len(guess))].tolist()
    cost, work = len(codes), 0
    # The largest part is the likeliest to fail, so it goes first.
    for code in sorted(np.flatnonzero(sizes).tolist(), key=lambda code: -sizes[code]):
        part_cost = obvious_cost(sizes[code], terms.guesses_left - 1)
        if part_cost is None:
            if work > _budget(terms):
                return None
            part = patterns.compress(codes == code, axis=1)
            attempt = prove(terms.after(guess, code), part, searching)
            if attempt.plan is None:
                return None
            part_cost, work = attempt.plan.cost, work + attempt.work
        cost += part_cost
    return cost


@remembered
def _prove(terms: Terms, patterns: Patterns) -> Attempt:
    plan = book.look_up(terms, patterns) if book.is_proven(terms) else None
    if plan and plan.guesses_needed <= terms.guesses_left:
        return Attempt(plan)
    # Small boards skip this shortcut: their replies are cached, so the search is just as quick.
    if terms.guess_board.size > table.LARGEST_SHARED and (plan := _telling_all_apart(patterns)):
        return Attempt(plan)
    if not _worth_searching(terms, patterns):
        return Attempt(None)
    method = exact.Search if terms.must_fit is None else NarrowingSearch
    search, plan = method(terms, patterns, _budget(terms)), None
    with suppress(exact.OutOfBudget):
        plan = search.solve()
    return Attempt(plan, search.work)


def _telling_all_apart(patterns: Patterns) -> Plan | None:
    """Look for a pattern that gives each of the others its own reply. Nothing can beat that."""
    length, count = patterns.shape
    if count > min(winning_code(length), MOST_TOLD_APART):
        return None
    guess, cost = lookahead.best_fitting(patterns, count)
    return Plan(decode(guess), 2, 2 * count - 1) if cost < 0 else None


def _worth_searching(terms: Terms, patterns: Patterns) -> bool:
    count = patterns.shape[1]
    if count > exact.MOST_PATTERNS or (legal := legal_guesses(terms, patterns)) is None:
        return False
    guesses: int = legal.shape[1]
    return guesses <= LARGEST_SEARCHED and count * guesses <= MOST_PAIRS


def _budget(terms: Terms) -> float:
    if always_solvable(terms.board):
        return inf
    few_guesses = terms.hard_mode or terms.guess_board.size <= table.MANY_GUESSES
    return BUDGET if few_guesses else LARGE_BOARD_BUDGET
