import random
from math import inf

import pytest

from mastermind.coach.advice import hint, optimal_total
from mastermind.coach.scoring import table
from mastermind.coach.scoring.patterns import encode
from mastermind.coach.search import book, exact
from mastermind.coach.search.costs import NO_LIMIT, Terms, total_guesses
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from tests.coach.following import follow_hints, follow_proven_hints
from tests.coach.games import Outcome, fitting, on, random_history, told
from tests.coach.published import LARGER_OPTIMAL_TOTALS

CLASSIC = Board(6, 4)


def test_the_stored_strategies_stay_small():
    assert 0 < sum(file.stat().st_size for file in book.FOLDER.iterdir()) < 500_000


@pytest.mark.parametrize("hard_mode", [False, True])
@pytest.mark.parametrize("guesses_left", [3, 4, NO_LIMIT])
def test_the_book_agrees_with_the_coachs_own_search(hard_mode, guesses_left, monkeypatch):
    if guesses_left != 4:  # also check the order in which large boards try their guesses
        monkeypatch.setattr(table, "MANY_GUESSES", 0)
    rng, checked = random.Random(guesses_left), 0
    while checked < 8:
        history = random_history(Rules(CLASSIC, hard_mode=hard_mode), 2, rng)
        patterns = encode(CLASSIC, fitting(CLASSIC, history.turns))
        if 12 < patterns.shape[1] < 100:
            terms = Terms(CLASSIC, hard_mode, guesses_left).for_set_of(patterns.shape[1])
            plan = book.look_up(terms, patterns)
            assert plan.cost == exact.Search(terms, patterns, inf).solve().cost
            checked += 1


def test_the_book_serves_an_opening_under_any_names_for_its_letters():
    history = on(CLASSIC, told(("FCAD", 2, 0)))
    patterns = encode(CLASSIC, fitting(CLASSIC, history.turns))
    plan = book.look_up(Terms(CLASSIC, False, NO_LIMIT), patterns)
    assert follow_proven_hints(history) == Outcome(0, plan.cost)


@pytest.mark.parametrize(("board", "total"), LARGER_OPTIMAL_TOTALS.items(), ids=str)
@pytest.mark.parametrize("limit", [None, 10])
def test_stored_strategies_reach_the_published_optimum(board, total, limit):
    assert optimal_total(Rules(board, limit)) == total


@pytest.mark.parametrize(
    ("board", "hard_mode", "reply"),
    [
        *((board, hard, (3, 1)) for board in LARGER_OPTIMAL_TOTALS for hard in (False, True)),
        (Board(8, 5), False, (4, 1)),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_stored_plan_is_kept_under_a_generous_limit(board, hard_mode, reply):
    start = History(Rules(board, 10, hard_mode))
    assert hint(start).win_chance == 1
    history = start.after(hint(start).guess, *reply)
    patterns = fitting(board, history.turns)
    plan = book.look_up(Terms(board, hard_mode, 9), encode(board, patterns))
    outcome = follow_hints(history, proven=board in LARGER_OPTIMAL_TOTALS, patterns=patterns)
    assert outcome.lost == 0
    assert outcome.total <= total_guesses(plan.cost)
