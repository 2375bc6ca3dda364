"""Hints and grades under every limit and mode, against brute force."""

import random

import pytest

from mastermind.coach.advice import grade, hint
from mastermind.coach.answers import Grade
from mastermind.coach.search import lookahead, memo
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.refusals import InconsistentGuess, UnknownLetter
from mastermind.domain.rules import Rules
from tests.coach.following import follow_hints
from tests.coach.games import (
    best_outcome,
    entropy,
    fitting,
    legal_guesses,
    lock,
    on,
    outcome_after,
    random_history,
    split,
    told,
)

SMALL = [Board(2, 4), Board(3, 3), Board(4, 2), Board(7, 1), Board(4, 3, False)]
SMALL += [lock(3, 3), lock(4, 2)]


def histories(board, hard_mode):
    rng = random.Random(f"{board} {hard_mode}")
    for turns in 0, 1, 1, 2:
        for guesses_left in None, 0, 1, 2, 3, rng.randint(4, 6):
            limit = None if guesses_left is None else max(1, turns + guesses_left)
            yield random_history(Rules(board, limit, hard_mode), turns, rng)


@pytest.mark.parametrize("hard_mode", [False, True])
@pytest.mark.parametrize("board", SMALL, ids=str)
def test_a_hint_marked_optimal_is_so(board, hard_mode, searching):
    claims = set()
    for history in histories(board, hard_mode):
        advice = hint(history)
        claims.add(advice.optimal)
        if advice.optimal:
            assert outcome_after(history, advice.guess) == best_outcome(history)
        if not history.guesses_left:
            assert advice.win_chance is None
        elif searching or history.guesses_left <= 2:
            assert advice.win_chance is not None
        follow_hints(history, proven=searching)  # which checks `win_chance` and `can_win`
    assert claims == ({True} if searching else {True, False})


@pytest.mark.parametrize("hard_mode", [False, True])
@pytest.mark.parametrize("board", SMALL, ids=str)
def test_grades_are_those_of_brute_force(board, hard_mode, searching):
    rng = random.Random(1)
    for history in histories(board, hard_mode):
        patterns, best = fitting(board, history.turns), best_outcome(history)
        for guess in rng.choices(legal_guesses(history), k=4):
            graded, outcome = grade(history, guess), outcome_after(history, guess)
            assert graded.consistent == (guess in patterns)
            assert graded.expected_bits == pytest.approx(entropy(patterns, guess))
            assert not graded.estimated
            if searching or graded.turns_lost is not None:
                chance_lost = (outcome.lost - best.lost) / len(patterns)
                assert graded.turns_lost == max(0, outcome.total - best.total) / len(patterns)
                assert graded.chance_lost == (chance_lost if history.guesses_left else None)
                assert (graded.grade == Grade.BEST) == (outcome == best)
            else:
                assert graded.chance_lost is None
                assert graded.grade != Grade.BEST


@pytest.mark.parametrize("hard_mode", [False, True])
def test_a_sample_of_the_patterns_proves_nothing(hard_mode, monkeypatch):
    hint(on(Board(9, 5)))  # fills the lookahead's tables at their full size
    hint(on(Board(9, 5), limit=2))
    monkeypatch.setattr(lookahead, "MOST_PATTERNS", 5)
    for limit in None, 2, 4:
        history = History(Rules(Board(3, 3), limit, hard_mode))
        assert not hint(history).optimal
        assert grade(history, "AAB").turns_lost is None
        follow_hints(history)
    memo.forget()


@pytest.mark.parametrize("board", [Board(8, 5), Board(14, 4), Board(3, 11)], ids=str)
@pytest.mark.parametrize(("hard_mode", "guesses_left"), [(True, 9), (True, 2), (False, 2)])
@pytest.mark.slow
def test_hints_on_larger_boards_are_legal_and_keep_their_word(board, hard_mode, guesses_left):
    history, rng = History(Rules(board, hard_mode=hard_mode)), random.Random(2)
    while (advice := hint(history, listed=1_000)).remaining.count > 150:
        score = max(split(advice.remaining.patterns, advice.guess).items(), key=lambda x: len(x[1]))
        history = history.after(advice.guess, *score[0])
    limited = History(Rules(board, len(history.turns) + guesses_left, hard_mode), history.turns)
    outcome = follow_hints(limited, patterns=advice.remaining.patterns)
    if guesses_left == 2:
        rivals = rng.choices(advice.remaining.patterns, k=50)
        wins = advice.remaining.count - outcome.lost
        assert wins >= max(len(split(advice.remaining.patterns, guess)) for guess in rivals)
    else:
        assert outcome.lost == 0


def test_an_illegal_guess_is_not_graded():
    history = History(Rules(Board(6, 4), hard_mode=True), tuple(told(("AABB", 0, 0))))
    with pytest.raises(InconsistentGuess):
        grade(history, "ACDE")
    with pytest.raises(UnknownLetter):
        grade(history, "CDEG")
