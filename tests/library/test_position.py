import pickle
from itertools import product

import pytest

from mastermind import Position, Refusal, score

CLASSIC = Position(6, 4)


def test_a_position_is_a_value():
    position = CLASSIC.after("aabb", 1, 0)
    assert CLASSIC.guesses == ()
    assert {position: "found"}[Position(letters="ABCDEF", pattern_length=4).after("AABB", 1, 0)]
    assert position != CLASSIC.after("AABB", 1, 1)
    assert Position(6, 4, max_guesses=5) != CLASSIC
    assert pickle.loads(pickle.dumps(position)) == position


def test_white_pegs_serve_instead_of_the_total():
    position = CLASSIC.after("AABB", 3, 2)
    assert position.guesses[0].letters_elsewhere == 1
    assert CLASSIC.after("AABB", letters_in_correct_place=2, letters_elsewhere=1) == position
    assert CLASSIC.after("AABB", 3, 2, letters_elsewhere=1) == position


@pytest.mark.parametrize(
    ("counts", "elsewhere", "code", "cause"),
    [
        ((1, 2), None, "contradictory_feedback", "No guess can get the reply of turn 1, 1 correct"),
        ((4, 3), None, "contradictory_feedback", "No guess can get the reply of turn 1, 3 in pl"),
        ((None, 3), 1, "contradictory_feedback", "3 in place, 1 elsewhere"),
        ((None, 3), 2, "invalid_request", "no guess can get: the pattern has only 4 letters"),
        ((2, 2), 1, "invalid_request", "must be their sum, 3"),
        ((None, 2), None, "invalid_request", "give it, or letters_elsewhere"),
        ((2, None), 1, "invalid_request", "letters_in_correct_place of turn 1"),
    ],
)
def test_impossible_feedback_is_refused_at_once(counts, elsewhere, code, cause):
    with pytest.raises(Refusal, match=cause) as raised:
        CLASSIC.after("ABCD", *counts, letters_elsewhere=elsewhere)
    refusal = pickle.loads(pickle.dumps(raised.value))
    assert (refusal.code, refusal.detail) == (code, raised.value.detail)


def test_its_repr_makes_it_again():
    position = Position(
        letters="RGBYOP", pattern_length=3, allow_repeats=False, max_guesses=4, hard_mode=True
    )
    position = position.after("RGB", 1, 0).after("GYO", 2, 1)
    assert eval(repr(position)) == position


def test_the_patterns_are_those_that_fit_in_the_order_of_the_letters():
    position = Position(letters="FBDAEC", pattern_length=4).after("AABB", 1, 0)
    every = map("".join, product("FBDAEC", repeat=4))
    fitting = [pattern for pattern in every if score(pattern, "AABB") == (1, 0)]
    assert position.patterns() == fitting
    assert [position.patterns(limit) for limit in (0, 3, 5_000)] == [[], fitting[:3], fitting]
    assert position.remaining().count == len(fitting)


def test_a_huge_list_needs_a_limit():
    with pytest.raises(Refusal, match="give a limit"):
        Position(15, 100).patterns()
    with pytest.raises(Refusal, match="from 0 to 1,000,000, not -1"):
        CLASSIC.patterns(-1)


def test_a_guess_gets_the_same_grade_before_it_is_played_and_in_the_review():
    before = CLASSIC.after("AABB", 1, 1)
    graded, reviewed = before.grade("[a a a a]"), before.after("AAAA", 1, 1).review().turns[1]
    assert graded.turns_lost == reviewed.turns_lost > 0
    assert graded.coach_guess == reviewed.coach_guess == before.hint().guess
    assert before.grade(graded.coach_guess).turns_lost == 0


@pytest.mark.parametrize("ask", [Position.hint, Position.remaining, Position.patterns])
def test_a_contradiction_names_its_turn_and_suspects(ask):
    with pytest.raises(Refusal) as raised:
        ask(CLASSIC.after("AAAA", 3, 3).after("CCCC", 0, 0).after("BBBB", 2, 2))
    refusal = pickle.loads(pickle.dumps(raised.value))
    assert (refusal.code, refusal.turn) == ("contradictory_feedback", 3)
    assert refusal.suspects == (1, 3)
