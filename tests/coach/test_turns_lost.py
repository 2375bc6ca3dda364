"""`estimated_turns_lost`. `make bench-coach ONLY=rewards` measures its error on more games."""

import random
from statistics import fmean

import pytest

from mastermind.coach.advice import grade, hint
from mastermind.coach.search import book, proofs
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from tests.coach.games import draw_guess, lock, on, random_game, random_history, told


@pytest.mark.parametrize(
    "board",
    [Board(1, 1), Board(15, 1), Board(6, 4), Board(8, 5), lock(15, 7), Board(15, 12)],
    ids=str,
)
@pytest.mark.parametrize("guesses_left", [None, 1, 2])
def test_every_guess_has_an_estimate(board, guesses_left):
    rng = random.Random(1)
    turns = random_game(board, 1, rng)[1] if board.size > 1 else []
    history = on(board, turns, guesses_left and len(turns) + guesses_left)
    for guess in draw_guess(board, rng), "A" * board.pattern_length:
        graded = grade(history, guess)
        assert 0 <= graded.estimated_turns_lost <= 1
        assert graded.turns_lost in (None, graded.estimated_turns_lost)
    assert grade(history, graded.coach_guess).estimated_turns_lost == 0


@pytest.mark.parametrize("board", [Board(8, 5), Board(15, 100)], ids=str)
def test_a_worse_opening_loses_more_and_a_repeat_loses_a_turn(board):
    length = board.pattern_length
    openings = "A" * length, "A" * (length - 2) + "BB", hint(on(board)).guess
    worst, poor, best = (grade(on(board), guess).estimated_turns_lost for guess in openings)
    assert 1 > worst > poor > best == 0
    turns = random_game(board, 1, random.Random(2))[1]
    assert grade(on(board, turns, limit=20), turns[0].guess).estimated_turns_lost == 1


@pytest.mark.parametrize("limit", [3, 4, 5])
def test_an_unproven_repeat_loses_a_turn_whatever_the_limit(limit):
    graded = grade(on(Board(10, 6), told(("ABCDEF", 3, 1)), limit), "ABCDEF")
    assert (graded.turns_lost, graded.estimated_turns_lost) == (None, 1)


def test_without_proofs_the_estimate_is_close_to_the_proven_value(monkeypatch):
    rng, rules = random.Random(3), Rules(Board(6, 4))
    moves = [
        (random_history(rules, rng.randint(0, 2), rng), draw_guess(rules.board, rng))
        for _ in range(60)
    ]
    proven = [grade(*move).turns_lost for move in moves]
    monkeypatch.setattr(book, "look_up", lambda *_: None)
    monkeypatch.setattr(proofs, "prove", lambda *_, **__: proofs.Attempt(None))
    monkeypatch.setattr(proofs, "cost_after", lambda *_, **__: None)
    estimates = [grade(*move).estimated_turns_lost for move in moves]
    assert estimates != proven
    assert fmean(abs(one - other) for one, other in zip(estimates, proven, strict=True)) < 0.05
