import json
import pickle
import random
import subprocess
import sys
from dataclasses import asdict

import pytest

from mastermind.coach.advice import grade, hint, optimal_total, review
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn, compare
from tests.coach.following import follow_proven_hints
from tests.coach.games import Outcome, draw, habits, on, played, random_game, told
from tests.coach.kernels import printed_with_plain_kernels
from tests.coach.published import OPTIMAL_TOTALS, OPTIMAL_UNDER_RULES

CLASSIC = Board(6, 4)


def hints_to_win(board, pattern, history):
    guesses = [turn.guess for turn in history]
    while pattern not in guesses:
        guess = hint(on(board, history)).guess
        board.check(guess)
        assert guess not in guesses
        guesses.append(guess)
        history = [*history, Turn(len(guesses), guess, *compare(pattern, guess))]
        yield guess


@pytest.mark.parametrize(("board", "total"), OPTIMAL_TOTALS.items(), ids=str)
def test_hints_reach_the_published_optimum(board, total):
    assert follow_proven_hints(on(board)) == Outcome(lost=0, total=total)
    assert optimal_total(Rules(board)) == total


@pytest.mark.parametrize(("rules", "figures"), OPTIMAL_UNDER_RULES.items(), ids=str)
@pytest.mark.slow
def test_hints_reach_the_optimum_under_a_limit_and_in_hard_mode(rules, figures):
    solved, total = figures
    assert follow_proven_hints(History(rules)) == Outcome(rules.board.size - solved, total)
    assert optimal_total(rules) == total
    chance = solved / rules.board.size if rules.max_guesses else None
    assert hint(History(rules)).win_chance == chance


@pytest.mark.parametrize("board", [Board(8, 5), Board(14, 4), Board(15, 100)], ids=str)
def test_no_optimal_total_is_given_without_a_proof(board):
    assert optimal_total(Rules(board)) is None
    assert not hint(on(board)).optimal


def test_a_search_that_runs_out_of_budget_claims_nothing():
    advice = hint(on(Board(7, 4), told(("ABCD", 2, 0))))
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
@pytest.mark.slow
def test_hints_win_after_bad_habits(board, most):
    rng = random.Random(6)
    pattern = draw(board, rng)
    for history in habits(board, pattern, rng).values():
        assert len(list(hints_to_win(board, pattern, history))) <= most


@pytest.mark.parametrize(
    ("board", "random_turns", "most"),
    [(Board(15, 15, False), 16, 10), (Board(2, 100), 35, 15), (Board(15, 100), 2_000, 3)],
    ids=str,
)
@pytest.mark.slow
def test_hints_win_on_boards_too_large_to_list(board, random_turns, most):
    pattern, history = random_game(board, random_turns, random.Random(7))
    assert len(list(hints_to_win(board, pattern, history))) <= most


@pytest.mark.parametrize("board", [Board(1, 1), CLASSIC, Board(15, 100)], ids=str)
def test_a_solved_history_gets_its_pattern(board):
    rng = random.Random(8)
    pattern = draw(board, rng)
    advice = hint(on(board, played(pattern, [draw(board, rng), pattern, draw(board, rng)])))
    assert (advice.guess, advice.optimal, advice.remaining.count) == (pattern, True, 1)


def test_a_contradiction_too_deep_to_prove_gets_a_fresh_guess_and_no_claims():
    board, rng = Board(15, 40), random.Random(9)
    pattern, history = random_game(board, 30, rng)
    # The rest is scored against a pattern with the same letters in another order.
    history += played(pattern[::-1], [draw(board, rng) for _ in range(200)])[30:]
    advice = hint(on(board, history))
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
        found[board, turns] = hint(on(board, history))
    # Orderly play leaves many letters and positions equally likely, so rounding could break ties.
    orderly = played("ABCDEFGHIJ" * 3, [letter * 30 for letter in "ABCDEFGH"])
    found["orderly"] = hint(on(Board(10, 30), orderly))
    found["review"] = review(on(CLASSIC, played("FEED", ["AABB", "CDEF", "FEED"]), 4)).turns[1]
    return {str(case): asdict(answer) for case, answer in found.items()}


@pytest.mark.slow
def test_answers_are_the_same_whatever_the_caches_hold_and_the_processor_offers():
    script = "import json, tests.coach.test_hints as t; print(json.dumps(t.answers(-1)))"
    assert json.loads(printed_with_plain_kernels(script)) == answers(1)


def test_answers_can_be_read_without_numpy():
    game = played("FEED", ["AABB", "FEED"])
    sent = [hint(on(CLASSIC, game[:1], 5), 3), review(on(CLASSIC, game, 3))]
    sent += [hint(on(Board(15, 20))), grade(on(Board(8, 5), limit=2), "AAAAB")]
    sent += [review(on(Board(15, 20), played("A" * 20, ["AB" * 10, "CA" * 10])))]
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(sent), check=True)
