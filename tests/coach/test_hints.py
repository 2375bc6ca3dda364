import json
import os
import pickle
import random
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from mastermind.coach import book, exact
from mastermind.coach.advice import hint, review
from mastermind.coach.patterns import encode, every_pattern
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn, compare
from tests.coach.games import (
    all_patterns,
    draw,
    fitting,
    habits,
    least_total,
    played,
    random_game,
    split,
    told,
    total_after,
)
from tests.coach.published import OPTIMAL_TOTALS

CLASSIC = Board(6, 4)


def total_by_hints(board, history, patterns):
    """The guesses that following the hints takes for all the patterns; each must be proven."""
    advice = hint(board, history)
    assert advice.optimal
    return len(patterns) + sum(
        total_by_hints(board, [*history, Turn(len(history) + 1, advice.guess, *score)], part)
        for score, part in split(patterns, advice.guess).items()
        if part != (advice.guess,)
    )


def hints_to_win(board, pattern, history):
    guesses = [turn.guess for turn in history]
    while pattern not in guesses:
        guess = hint(board, history).guess
        board.check(guess)
        assert guess not in guesses
        guesses.append(guess)
        history = [*history, Turn(len(guesses), guess, *compare(pattern, guess))]
        yield guess


@pytest.mark.parametrize(("board", "total"), OPTIMAL_TOTALS.items(), ids=str)
def test_hints_reach_the_published_optimum(board, total):
    assert total_by_hints(board, [], all_patterns(board)) == total


def test_the_books_classic_opening_is_what_the_search_proves():
    everything = every_pattern(CLASSIC)
    assert book.look_up(CLASSIC, everything, "") == exact.Search(CLASSIC, everything).solve()


def test_the_book_serves_an_opening_under_any_names_for_its_letters():
    history = told(("FCAD", 2, 0))
    patterns = fitting(CLASSIC, history)
    entry = book.look_up(CLASSIC, encode(CLASSIC, patterns), "FCAD")
    assert total_by_hints(CLASSIC, history, patterns) == entry.total


@pytest.mark.parametrize("searching", [True, False])
@pytest.mark.parametrize(
    "board", [Board(2, 5), Board(3, 3), Board(6, 2), Board(4, 3, False)], ids=str
)
def test_a_hint_marked_optimal_is_so(board, searching, monkeypatch):
    monkeypatch.setattr(exact, "MOST_PAIRS", exact.MOST_PAIRS if searching else 0)
    rng, claims = random.Random(5), set()
    for turns in [1, 2] * 10:
        history = random_game(board, turns, rng)[1]
        advice, patterns = hint(board, history), fitting(board, history)
        claims.add(advice.optimal)
        if advice.optimal:
            assert total_after(board, patterns, advice.guess) == least_total(board, patterns)
    assert claims == ({True} if searching else {True, False})


def test_a_search_that_runs_out_of_budget_claims_nothing():
    advice = hint(Board(7, 4), told(("ABCD", 2, 0)))
    assert not advice.optimal
    assert advice.remaining.exact


@pytest.mark.parametrize(
    ("board", "most"),
    [
        (CLASSIC, 5),
        (Board(1, 100), 1),
        (Board(15, 1), 15),
        (Board(10, 4, False), 7),
        (Board(8, 5), 7),
        (Board(12, 8), 11),
    ],
    ids=str,
)
def test_hints_win_after_bad_habits(board, most):
    rng = random.Random(6)
    pattern = draw(board, rng)
    for history in habits(board, pattern, rng).values():
        assert len(list(hints_to_win(board, pattern, history))) <= most


@pytest.mark.parametrize(
    ("board", "random_turns", "most"),
    [(Board(15, 15, False), 0, 24), (Board(2, 100), 25, 25), (Board(15, 100), 2_000, 3)],
    ids=str,
)
def test_hints_win_on_boards_too_large_to_list(board, random_turns, most):
    pattern, history = random_game(board, random_turns, random.Random(7))
    assert len(list(hints_to_win(board, pattern, history))) <= most


@pytest.mark.parametrize("board", [Board(1, 1), CLASSIC, Board(15, 100)], ids=str)
def test_a_solved_history_gets_its_pattern(board):
    rng = random.Random(8)
    pattern = draw(board, rng)
    advice = hint(board, played(pattern, [draw(board, rng), pattern, draw(board, rng)]))
    assert (advice.guess, advice.optimal, advice.remaining.count) == (pattern, True, 1)


def test_a_contradiction_too_deep_to_prove_gets_a_fresh_guess_and_no_claims():
    board, rng = Board(15, 40), random.Random(9)
    pattern, history = random_game(board, 30, rng)
    # The rest is scored against a pattern with the same letters in another order.
    history += played(pattern[::-1], [draw(board, rng) for _ in range(200)])[30:]
    advice = hint(board, history)
    board.check(advice.guess)
    assert advice.guess not in {turn.guess for turn in history}
    assert (advice.optimal, advice.remaining.exact, advice.remaining.count) == (False, False, None)


def answers(order):
    """Hints from each method, and a review, worked out in the given order."""
    cases = [(CLASSIC, 1), (Board(7, 4), 2), (Board(14, 4), 2), (Board(12, 8), 3)]
    cases += [(Board(15, 15, False), 9), (Board(2, 100), 20), (Board(15, 20), 4)]
    cases += [(Board(15, 20), 24), (Board(15, 100), 40)]
    found = {}
    for board, turns in cases[::order]:
        history = random_game(board, turns, random.Random(10))[1]
        found[board, turns] = hint(board, history)
    # Orderly play leaves many letters and positions equally likely, so rounding could break ties.
    orderly = played("ABCDEFGHIJ" * 3, [letter * 30 for letter in "ABCDEFGH"])
    found["orderly"] = hint(Board(10, 30), orderly)
    found["review"] = review(CLASSIC, played("FEED", ["AABB", "CDEF", "FEED"]))[1]
    return {str(case): asdict(answer) for case, answer in found.items()}


def test_answers_are_the_same_whatever_the_caches_hold_and_the_processor_offers():
    from numpy._core._multiarray_umath import __cpu_dispatch__

    plain_kernels = {
        "OPENBLAS_CORETYPE": "Nehalem" if os.uname().machine == "x86_64" else "ARMV8",
        "OPENBLAS_NUM_THREADS": "1",
        "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    }
    script = "import json, tests.coach.test_hints as t; print(json.dumps(t.answers(-1)))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script],
        env=os.environ | plain_kernels,
        cwd=Path(__file__).parents[2],
    )
    assert json.loads(elsewhere) == answers(1)


def test_answers_can_be_read_without_numpy():
    game = played("FEED", ["AABB", "FEED"])
    sent = [hint(CLASSIC, game[:1]), *review(CLASSIC, game), hint(Board(15, 20), [])]
    sent += review(Board(15, 20), played("A" * 20, ["AB" * 10, "CA" * 10]))
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(sent), check=True)
