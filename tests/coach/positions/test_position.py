"""What holds on every board: the last guess, and guesses that are plainly wasted."""

import random

import pytest

from mastermind.coach.advice import grade, hint, review
from mastermind.coach.answers import Grade
from mastermind.domain.board import Board
from tests.coach.games import draw, on, played, random_game

BOARDS = [Board(6, 4), Board(8, 5), Board(9, 6), Board(12, 8), Board(15, 20)]


def test_the_last_hint_does_not_give_the_game_away():
    guesses = ["AFBC", "CBFD", "CADA", "ABAF", "AACB", "ABCA", "ACCF", "ADFB", "BABD"]
    advice = hint(on(Board(6, 4), played("FCFD", guesses), limit=10))
    assert advice.guess in ("DCFD", "ECFD", "FCFD")
    assert (advice.optimal, advice.can_win, advice.win_chance) == (True, True, 1 / 3)
    last = review(on(Board(6, 4), played("FCFD", [*guesses, "DAAE"]), limit=10)).turns[-1]
    assert (last.grade, last.chance_lost, last.contradicts_turn) == (Grade.COSTLY, 1 / 3, 1)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_last_guess_must_fit(board):
    rng = random.Random(1)
    pattern, turns = random_game(board, 2, rng)
    history = on(board, turns, limit=3)
    advice = hint(history)
    assert advice.can_win
    assert advice.optimal
    assert played(advice.guess, [turn.guess for turn in turns]) == turns
    assert advice.win_chance == (1 / advice.remaining.count if advice.remaining.exact else None)

    hopeful, hopeless = grade(history, pattern), grade(history, draw(board, rng))
    assert (hopeful.grade, hopeful.turns_lost, hopeful.chance_lost) == (Grade.BEST, 0, 0)
    assert not hopeless.consistent
    assert (hopeless.grade, hopeless.chance_lost) == (Grade.COSTLY, advice.win_chance)


def test_one_guess_on_the_largest_board_has_a_chance():
    assert hint(on(Board(15, 100), limit=1)).win_chance * 15.0**100 == pytest.approx(1)


@pytest.mark.parametrize("board", [*BOARDS, Board(15, 100)], ids=str)
@pytest.mark.parametrize("limit", [None, 20])
def test_a_repeated_guess_is_a_wasted_turn(board, limit):
    turns = random_game(board, 2, random.Random(2))[1]
    graded = grade(on(board, turns, limit), turns[0].guess)
    assert (graded.grade, graded.expected_bits, graded.contradicts_turn) == (Grade.COSTLY, 0, 1)
    assert graded.turns_lost == 1 or (limit and graded.turns_lost is None)


@pytest.mark.parametrize("board", [*BOARDS, Board(15, 100)], ids=str)
def test_anything_but_the_last_pattern_that_fits_is_a_wasted_turn(board):
    rng = random.Random(3)
    pattern = board.letters[0] * board.pattern_length
    history = on(board, played(pattern, [pattern]), limit=9)
    wasted, found = grade(history, draw(board, rng)), grade(history, pattern)
    assert (wasted.grade, wasted.turns_lost, wasted.chance_lost) == (Grade.COSTLY, 1, 0)
    assert (found.grade, found.turns_lost, found.chance_lost) == (Grade.BEST, 0, 0)


@pytest.mark.parametrize("board", [Board(6, 4), Board(8, 5)], ids=str)
def test_with_no_guesses_left_the_coach_answers_as_without_a_limit(board):
    turns = random_game(board, 3, random.Random(4))[1]
    assert hint(on(board, turns, limit=3)) == hint(on(board, turns))
    assert review(on(board, turns, limit=1)).turns[1:] == review(on(board, turns)).turns[1:]
