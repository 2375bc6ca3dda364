"""Guesses may repeat letters and the pattern may not. `positions/` has more, by brute force."""

import random

import pytest

from mastermind.coach.advice import grade, hint, optimal_total, remaining
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.rules import Rules
from tests.coach.following import follow_proven_hints
from tests.coach.games import (
    best_outcome,
    lock,
    on,
    outcome_after,
    played,
    random_game,
    told,
)


def test_each_rule_has_its_own_optimum_in_whatever_order_they_are_asked():
    totals = {
        Rules(Board(4, 4, False)): 86,
        Rules(Board(4, 4, False), hard_mode=True): 86,
        Rules(lock(4, 4)): 79,
        Rules(lock(5, 4)): 430,
        Rules(lock(5, 4), hard_mode=True): 431,
    }
    for rules in [*totals, *reversed(totals)]:
        assert optimal_total(rules) == totals[rules]
        assert follow_proven_hints(History(rules)) == (0, totals[rules])


@pytest.mark.parametrize(("board", "limit"), [(lock(4, 3), None), (lock(4, 3), 3)], ids=str)
def test_hard_mode_is_played_as_brute_force_plays_it(board, limit):
    history = History(Rules(board, limit, hard_mode=True))
    assert follow_proven_hints(history) == best_outcome(history)
    for opening in "AAAA", "AAAB", "AABB", "ABCD":
        guess = opening[-board.pattern_length :]
        lost = outcome_after(history, guess).total - best_outcome(history).total
        assert grade(history, guess).turns_lost == max(0, lost) / board.size


def test_the_stored_strategy_for_a_lock_is_its_own():
    assert follow_proven_hints(on(lock(10, 3))) == (0, optimal_total(Rules(lock(10, 3))))
    assert not hint(History(Rules(lock(10, 4), hard_mode=True))).optimal


@pytest.mark.parametrize("board", [lock(10, 3), lock(15, 10)], ids=str)
def test_a_guess_with_a_repeat_is_never_the_pattern(board):
    guess = "A" + board.letters[: board.pattern_length - 1]
    graded = grade(on(board, limit=1), guess)
    assert (graded.consistent, graded.contradicts_turn, graded.grade) == (False, None, "costly")
    assert "it repeats A" in graded.reason
    with pytest.raises(ContradictoryFeedback):
        remaining(on(board, told((guess, len(guess), len(guess)))))


@pytest.mark.parametrize("board", [lock(10, 5), lock(9, 7)], ids=str)
def test_hints_in_hard_mode_are_legal_where_the_search_cannot_go(board):
    history = History(Rules(board, hard_mode=True), tuple(told(("A" * board.pattern_length, 1, 1))))
    pattern = board.letters[: board.pattern_length][::-1]
    while (guess := hint(history).guess) != pattern:
        history = history.after(guess, *played(pattern, [guess])[0].score)  # refuses an illegal one
    assert len(history.turns) < 12


def test_the_last_hint_on_a_large_board_has_no_repeats():
    board = lock(15, 12)
    turns = random_game(board, 4, random.Random(1))[1]
    advice = hint(on(board, turns, limit=5))
    assert advice.can_win
    assert len(set(advice.guess)) == 12
    assert played(advice.guess, [turn.guess for turn in turns]) == turns
