"""The coach uses every turn of a long game."""

import random

import pytest

from mastermind.coach.advice import hint
from mastermind.coach.counting.deduction import deduce
from mastermind.coach.inference.shortening import telling_turns
from mastermind.domain.board import Board
from tests.coach.games import draw, draw_guess, fitting, lock, on, one_at_a_time, played, told


def small_changes(board, count, rng):
    letters = list(draw_guess(board, rng))
    for _ in range(count):
        for position in rng.sample(range(len(letters)), rng.choice([1, 1, 2])):
            letters[position] = rng.choice(board.letters)
        yield "".join(letters)


@pytest.mark.parametrize("board", [Board(2, 8), Board(4, 4), lock(5, 4)], ids=str)
def test_deduction_and_the_turns_that_it_keeps_say_just_what_the_history_says(board):
    rng, dropped = random.Random(1), 0
    for _ in range(40):
        turns = played(draw(board, rng), small_changes(board, rng.randint(1, 12), rng))
        known = deduce(board, turns)
        kept = telling_turns(board, turns, known, most=len(turns))
        possible = tuple(
            pattern
            for pattern in fitting(board, kept)
            if all(known.letters[n, board.letters.index(each)] for n, each in enumerate(pattern))
            and all(known.copies[n, pattern.count(each)] for n, each in enumerate(board.letters))
        )
        assert possible == fitting(board, turns)
        dropped += len(turns) - len(kept)
    assert dropped > 40


def test_a_contradiction_rules_nothing_out():
    known = deduce(Board(3, 2), told(("AA", 0, 0), ("BB", 0, 0), ("CC", 0, 0)))
    assert known.letters.all()
    assert known.copies.all()


@pytest.mark.parametrize(
    ("board", "seed", "found"), [(Board(15, 30), 4, 28), (Board(15, 100), 1, 50)], ids=str
)
def test_the_last_hint_fits_after_finding_letters_one_at_a_time(board, seed, found):
    pattern = board.derive(seed)
    guesses = one_at_a_time(board, pattern, found)
    advice = hint(on(board, played(pattern, guesses), limit=len(guesses) + 1))
    assert advice.can_win
    assert played(advice.guess, guesses) == played(pattern, guesses)


def test_the_last_hint_fits_where_hundreds_of_guesses_leave_a_tie():
    board, rng = Board(15, 30), random.Random(2)
    pattern = draw(Board(15, 28), rng) + "NO"
    guesses = [draw(Board(15, 28), rng) + draw(Board(13, 2), rng) for _ in range(200)]
    advice = hint(on(board, played(pattern, guesses), limit=201))
    assert advice.guess in (pattern, pattern[:-2] + "ON")


def test_early_turns_are_not_lost_among_idle_ones():
    board, rng = Board(15, 30), random.Random(3)
    pattern = draw(Board(13, 30), rng)
    idle = ["".join(rng.choices("NO", k=30)) for _ in range(400)]
    guesses = [draw(board, rng) for _ in range(150)] + idle
    assert hint(on(board, played(pattern, guesses))).guess == pattern
