import random
from dataclasses import replace
from math import comb, factorial, log2

import pytest

from mastermind.coach.advice import hint, remaining, review
from mastermind.coach.answers import Remaining
from mastermind.coach.counting import census, listing, sieve
from mastermind.coach.counting.census import Census
from mastermind.coach.scoring import patterns
from mastermind.domain.board import Board
from mastermind.domain.refusals import ContradictoryFeedback
from tests.coach.games import (
    all_patterns,
    draw,
    draw_guess,
    fitting,
    lock,
    on,
    played,
    random_game,
    told,
)
from tests.coach.published import LEFT_AFTER, REPLIES

SMALL = [Board(2, 8), Board(3, 5), Board(5, 4), Board(7, 3), Board(6, 4, False), lock(6, 5)]
LARGEST = Board(15, 100)


@pytest.fixture(params=["sieved", "listed", "listed late", "never listed"])
def method(request, monkeypatch):
    """Treat small boards as large ones are treated, so that brute force can check the outcome."""
    monkeypatch.setattr(patterns, "LARGEST_BLOCK", 200)
    if request.param != "sieved":
        searches = {"listed": ((9, 10_000),), "listed late": ((2, 40), (9, 25))}
        monkeypatch.setattr(census, "LARGEST_SIEVED", 0)
        monkeypatch.setattr(listing, "SEARCHES", searches.get(request.param, ()))
    return request.param


def counted(board, turns):
    """What the census says, without the estimates that `remaining` would take time to add."""
    return Census(board, turns).remaining(len(turns))


def varied_history(board, rng):
    """Random guesses, with one-letter and repeated ones among them."""
    guesses = [draw_guess(board, rng) for _ in range(4)]
    if board.allow_repeats_in_guesses:
        guesses += [letter * board.pattern_length for letter in rng.sample(board.letters, 2)]
    return played(draw(board, rng), rng.choices(guesses, k=6))


@pytest.mark.parametrize("guess", LEFT_AFTER)
def test_published_counts(guess):
    counts = [remaining(on(Board(6, 4), told((guess, *reply)))).count for reply in REPLIES]
    assert counts == LEFT_AFTER[guess]


@pytest.mark.parametrize("board", SMALL, ids=str)
@pytest.mark.slow
def test_counts_are_true_and_bounds_never_rise(board, method):
    rng = random.Random(1)
    for _ in range(4):
        history, bits = varied_history(board, rng), log2(board.size)
        whole = Census(board, history)
        for played_so_far in range(len(history) + 1):
            left = counted(board, history[:played_so_far])
            count = len(fitting(board, history[:played_so_far]))
            assert left == whole.remaining(played_so_far)
            assert left.exact or (method not in ("sieved", "listed") and played_so_far > 1)
            assert left.count == (count if left.exact else None)
            assert left.bits == log2(count) or not left.exact
            assert log2(count) <= left.bits <= bits
            bits = left.bits
    answer = remaining(on(board, history))
    assert replace(answer, estimated_bits=bits) == left
    assert answer.estimated_bits == bits if answer.exact else answer.estimated_bits <= bits


@pytest.mark.parametrize("board", SMALL, ids=str)
@pytest.mark.slow
def test_a_refusal_is_true_and_names_the_first_turn_that_can_be_proven(board, method):
    rng, refusals = random.Random(2), 0
    for _ in range(8):
        history, at = varied_history(board, rng), rng.randrange(6)
        correct = rng.randint(0, board.pattern_length)
        history[at] = history[at]._replace(
            correct_letters=correct, letters_in_correct_place=rng.randint(0, correct)
        )
        first = next((n for n in range(7) if not fitting(board, history[:n])), None)
        try:
            left, named = counted(board, history), None
        except ContradictoryFeedback as refusal:
            left, named = counted(board, history[: refusal.turn - 1]), refusal.turn
            refusals += 1
        if method in ("sieved", "listed"):
            assert named == first
        elif named:
            assert not fitting(board, history[:named])
        else:
            assert not (first and left.exact)
    assert refusals


def test_guesses_with_absent_letters_are_thinned_without_loss(monkeypatch):
    monkeypatch.setattr(sieve, "DEDUPLICATE_ABOVE_PAIRS", 0)
    monkeypatch.setattr(sieve, "PAIRS_AT_ONCE", 1)
    board = Board(6, 4)
    history = played("CDEF", [*all_patterns(Board(2, 4)), "ABCA", "BACB", "ACBA"])
    assert remaining(on(board, history)).count == len(fitting(board, history))
    with pytest.raises(ContradictoryFeedback, match="turn 20;"):
        remaining(on(board, [*history, history[3]._replace(turn=20, correct_letters=1)]))


@pytest.mark.parametrize(
    ("board", "history", "count"),
    [
        (Board(10, 7), told(("AAAAAAA", 0, 0), ("BBBBBBA", 0, 0)), 8**7),
        (LARGEST, [], 15**100),
        (LARGEST, told(("A" * 100, 7, 7)), comb(100, 7) * 14**93),
        (Board(3, 100), told(("A" * 100, 98, 98), ("B" * 100, 1, 1)), 100 * 99),
        (Board(2, 100), told(("A" * 50 + "B" * 50, 100, 60)), comb(50, 20) ** 2),
        (
            Board(15, 15, False),
            told((LARGEST.letters, 15, 0)),
            round(factorial(15) / 2.718281828459045),
        ),
        (LARGEST, played("AB" * 50, ["CDEF" * 25, "ABCD" * 25, "AB" * 50]), 1),
    ],
)
def test_counts_that_are_known_by_formula(board, history, count):
    assert remaining(on(board, history)) == Remaining(
        count if count <= 2**53 else None, log2(count), True, log2(count)
    )


def test_the_bound_falls_on_the_largest_board():
    history = random_game(LARGEST, 60, random.Random(3))[1]
    early, late = remaining(on(LARGEST, history[:5])), remaining(on(LARGEST, history))
    assert not late.exact
    assert late.bits < early.bits - 10


@pytest.mark.parametrize("board", [Board(6, 4), LARGEST], ids=str)
@pytest.mark.parametrize(
    "fault", ["more in place than correct", "one out of place", "two scores", "after the end"]
)
def test_plainly_impossible_feedback_is_refused_on_any_board(board, fault):
    rng, length = random.Random(4), board.pattern_length
    pattern, history = random_game(board, 2, rng)
    rows = [turn[1:] for turn in history]
    rows += {
        "more in place than correct": [(pattern, 1, 2)],
        "one out of place": [(pattern, length, length - 1)],
        "two scores": [(history[0].guess, history[0].correct_letters + 1, 0)],
        "after the end": [(pattern, length, length), (pattern[::-1], 0, 0)],
    }[fault]
    for question in remaining, hint, review:
        with pytest.raises(ContradictoryFeedback) as refusal:
            question(on(board, told(*rows, rows[0])))
        assert refusal.value.turn == len(rows)
        assert (refusal.value.suspects is None) == (board == LARGEST)


@pytest.mark.parametrize("board", SMALL, ids=str)
def test_the_first_patterns_that_fit_are_listed_in_order(board, method):
    history = varied_history(board, random.Random(5))
    for turns, most in (0, 1), (1, 300), (2, 1_000), (6, 3):
        left = remaining(on(board, history[:turns]), listed=most)
        if turns >= Census(board, history[:turns]).listed_from:
            assert left.patterns == fitting(board, history[:turns])[:most]
        else:
            assert left.patterns is None
    assert remaining(on(board, history)).patterns is None
