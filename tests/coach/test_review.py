import random
from math import copysign, log2

import pytest

from mastermind.coach import exact
from mastermind.coach.advice import COACHED_TURNS, hint, remaining, review
from mastermind.domain.board import Board
from mastermind.domain.scoring import compare
from tests.coach.games import (
    draw,
    fitting,
    least_total,
    played,
    random_game,
    split,
    total_after,
)

CLASSIC = Board(6, 4)


def entropy(patterns, guess):
    shares = [len(part) / len(patterns) for part in split(patterns, guess).values()]
    return -sum(share * log2(share) for share in shares)


@pytest.mark.parametrize("searching", [True, False])
@pytest.mark.parametrize(
    "board", [Board(2, 4), Board(3, 3), Board(5, 2), Board(4, 3, False)], ids=str
)
def test_grades_are_those_of_brute_force(board, searching, monkeypatch):
    monkeypatch.setattr(exact, "MOST_PAIRS", exact.MOST_PAIRS if searching else 0)
    rng = random.Random(11)
    for _ in range(5):
        pattern, history = random_game(board, 4, rng)
        history = played(pattern, [*(turn.guess for turn in history), pattern])
        for before, graded in enumerate(review(board, history)):
            earlier, guess = history[:before], history[before].guess
            patterns = fitting(board, earlier)
            clashes = [turn.turn for turn in earlier if compare(guess, turn.guess) != turn[2:]]
            assert (graded.turn, graded.guess) == (before + 1, guess)
            assert graded.consistent == (guess in patterns)
            assert graded.contradicts_turn == min(clashes, default=None)
            assert graded.remaining_before.count == len(patterns)
            assert graded.remaining_after.count == len(fitting(board, history[: before + 1]))
            assert graded.coach_guess == hint(board, earlier).guess
            assert graded.expected_bits == pytest.approx(entropy(patterns, guess))
            assert graded.coach_expected_bits == pytest.approx(
                entropy(patterns, graded.coach_guess)
            )
            if searching or graded.turns_lost is not None:
                lost = total_after(board, patterns, guess) - least_total(board, patterns)
                assert graded.turns_lost == pytest.approx(lost / len(patterns))


def test_every_reviewed_turn_of_a_classic_game_is_graded():
    graded = review(CLASSIC, played("FEED", ["AABB"] * 250))
    assert [each.turn for each in graded] == list(range(1, 201))
    assert 0 < graded[0].turns_lost < 0.1
    assert {each.turns_lost for each in graded[1:]} == {1.0}
    assert copysign(1, graded[1].expected_bits) == 1  # JSON would show a negative zero


def test_past_the_budget_only_the_coachs_fields_are_missing():
    board = Board(8, 5)
    *_, last, past = review(board, random_game(board, COACHED_TURNS + 1, random.Random(12))[1])
    assert None not in (last.coach_guess, last.expected_bits, last.coach_expected_bits)
    assert {past.coach_guess, past.turns_lost, past.expected_bits, past.coach_expected_bits} == {
        None
    }
    assert (past.consistent, past.remaining_before.count) == (False, 1)


def test_a_large_boards_review_repeats_what_was_said_during_the_game():
    board, rng = Board(12, 8), random.Random(13)
    history = played(draw(board, rng), [draw(board, rng) for _ in range(9)])
    graded = review(board, history)
    for before, each in enumerate(graded):
        assert each.coach_guess == hint(board, history[:before]).guess
        assert each.remaining_after == remaining(board, history[: before + 1])
    assert graded[0].expected_bits is None
    assert graded[-1].expected_bits is not None


def test_a_game_without_guesses_has_nothing_to_review():
    assert review(CLASSIC, []) == review(Board(15, 100), []) == []
