import random
from dataclasses import asdict
from math import copysign

import pytest

from mastermind.coach.advice import THOROUGH_TURNS, grade, hint, remaining, review
from mastermind.coach.answers import Grade, Review
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from tests.coach.games import draw, on, played, random_game, random_history

CLASSIC = Board(6, 4)


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        (Rules(CLASSIC), 6),
        (Rules(CLASSIC, max_guesses=4), 6),
        (Rules(CLASSIC, max_guesses=4, hard_mode=True), 6),
        (Rules(Board(5, 4, False), max_guesses=10), 4),
        (Rules(Board(8, 8)), 4),
    ],
    ids=str,
)
def test_a_review_repeats_what_was_said_during_the_game(rules, turns):
    history = random_history(rules, turns, random.Random(13))
    reviewed = review(history)
    for turn, graded in zip(history.turns, reviewed.turns, strict=True):
        before = history.up_to(turn.turn - 1)
        clashes = [t.turn for t in before.turns if compare(turn.guess, t.guess) != t.score]
        assert graded.turn == turn.turn
        assert graded.contradicts_turn == min(clashes, default=None)
        assert asdict(grade(before, turn.guess)).items() <= asdict(graded).items()
        assert graded.coach_guess == hint(before).guess
        assert graded.remaining_before == remaining(before)
        assert graded.remaining_after == remaining(history.up_to(turn.turn))
    estimates = [turn.estimated_turns_lost for turn in reviewed.turns]
    assert reviewed.estimated_turns_lost == pytest.approx(sum(estimates))
    if rules.board == Board(8, 8):
        assert (reviewed.turns[0].estimated, reviewed.turns[-1].estimated) == (True, False)
        assert reviewed.turns_lost is None
    else:
        assert reviewed.turns_lost == pytest.approx(sum(t.turns_lost for t in reviewed.turns))


def test_every_reviewed_turn_of_a_classic_game_is_proven():
    reviewed = review(on(CLASSIC, played("FEED", ["AABB"] * 250)))
    graded = reviewed.turns
    assert [each.turn for each in graded] == list(range(1, 201))  # as the API's description says
    assert 0 < graded[0].turns_lost < 0.1
    assert {each.turns_lost for each in graded[1:]} == {1.0}
    assert copysign(1, graded[1].expected_bits) == 1  # JSON would show a negative zero
    assert reviewed.turns_lost is None  # fifty turns were not reviewed
    assert reviewed.estimated_turns_lost == pytest.approx(graded[0].turns_lost + 199)


@pytest.mark.parametrize("limit", range(1, 8))
def test_a_classic_game_is_proven_under_any_limit_after_any_history(limit):
    rng = random.Random(limit)
    idle = played("FEED", ["AAAA", "AAAA", "BBBB", "ABBC", "DDDD", "DEDE"])
    histories = [on(CLASSIC, idle, limit)]
    histories += [random_history(Rules(CLASSIC, limit, hard), 6, rng) for hard in (False, True) * 3]
    assert None not in [review(history).turns_lost for history in histories]


def test_late_turns_with_one_pattern_left_are_graded():
    board = Board(8, 5)
    pattern, turns = random_game(board, 199, random.Random(12))
    guesses = [*(turn.guess for turn in turns), pattern]
    *wasted, last = review(on(board, played(pattern, guesses))).turns[THOROUGH_TURNS:]
    assert {(each.grade, each.turns_lost, each.coach_guess) for each in wasted} == {
        (Grade.COSTLY, 1, pattern)
    }
    assert (last.turn, last.grade, last.turns_lost) == (200, Grade.BEST, 0)


@pytest.mark.parametrize("board", [Board(8, 5), Board(9, 8)], ids=str)
def test_late_turns_with_many_patterns_left_are_graded_by_estimate(board):
    rng = random.Random(14)
    first, last_letter = "A" * board.pattern_length, board.letters[-1]
    telling = "BBCDEFGH"[: board.pattern_length]
    guesses = [first] * 40 + [telling, first]
    pattern = draw(board, rng).replace("A", last_letter)
    *_, repeat, sound, again = review(on(board, played(pattern, guesses))).turns
    assert (repeat.grade, repeat.turns_lost, repeat.expected_bits) == (Grade.COSTLY, 1, 0)
    assert (sound.grade, sound.turns_lost, sound.estimated) == (Grade.GOOD, None, True)
    assert (again.grade, again.turns_lost) == (Grade.COSTLY, 1)


def test_a_game_without_guesses_has_nothing_to_review():
    assert review(on(CLASSIC)) == review(on(Board(15, 100))) == Review((), 0, 0, None)
