import doctest
import random
from math import log2
from pathlib import Path
from statistics import median

import pytest

from mastermind.coach.advice import grade, hint, remaining, review
from mastermind.coach.answers import Grade
from mastermind.coach.counting.sieve import distinct
from mastermind.coach.inference.estimate import Estimate
from mastermind.coach.inference.sampling import sample_fits
from mastermind.coach.inference.series import EstimateSeries, QuickEstimate
from mastermind.coach.scoring.patterns import encode
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from tests.coach.games import draw, fitting, played, random_game, split
from tests.coach.inference.brute_force import BruteForce
from tests.coach.kernels import printed_with_plain_kernels


def history_of(board, turns, max_guesses=None):
    return History(Rules(board, max_guesses), tuple(turns))


def test_the_brute_force_agrees_with_the_plain_scorer():
    board, rng = Board(5, 4), random.Random(1)
    for length in 1, 2, 3:
        turns, guess = random_game(board, length, rng)[1], draw(board, rng)
        parts = split(fitting(board, turns), guess)
        assert BruteForce(board).parts(turns, guess) == {s: len(p) for s, p in parts.items()}


def test_estimates_are_close_to_brute_force():
    board, rng = Board(12, 8), random.Random(2)
    truth = BruteForce(board)
    for length in 3, 2:
        turns, guess = random_game(board, length, rng)[1], draw(board, rng)
        left = remaining(history_of(board, turns))
        assert not left.exact
        assert left.estimated_bits == pytest.approx(truth.bits(turns), abs=0.25)
    graded = grade(history_of(board, turns), guess)
    assert graded.estimated
    assert graded.expected_bits == pytest.approx(truth.expected_bits(turns, guess), abs=0.15)
    assert graded.coach_expected_bits > graded.expected_bits


@pytest.mark.parametrize("board", [Board(2, 100), Board(4, 30), Board(15, 20)], ids=str)
def test_the_gaussian_is_within_a_few_bits_of_an_exact_count(board):
    turns = random_game(board, 1, random.Random(3))[1]
    counted, estimate = remaining(history_of(board, turns)), Estimate(board, turns)
    assert counted.exact
    assert estimate.sample is None
    assert estimate.bits == pytest.approx(counted.bits, abs=2.5)


def test_the_gaussian_knows_that_with_two_letters_the_number_in_place_moves_in_twos():
    board = Board(2, 100)
    *turns, following = random_game(board, 9, random.Random(3))[1]
    estimate = Estimate(board, turns)
    sample = sample_fits(estimate.marginals, 2_000)
    assert estimate.sample is None
    assert estimate.bits == pytest.approx(sample.bits, abs=3)
    assert estimate.expected_bits(following.guess) == pytest.approx(
        sample.reply_bits(encode(board, [following.guess])[:, 0]), abs=0.4
    )


def test_an_exact_count_is_its_own_estimate():
    board = Board(15, 20)
    for turns in [], random_game(board, 1, random.Random(4))[1]:
        left = remaining(history_of(board, turns))
        assert left.exact
        assert left.estimated_bits == left.bits
    assert remaining(history_of(board, [])).estimated_bits == pytest.approx(20 * log2(15))


def test_little_is_thought_to_remain_just_before_a_winning_hint():
    board = Board(15, 20)
    pattern, turns = random_game(board, 24, random.Random(5))
    history = history_of(board, turns)
    while (advice := hint(history)).guess != pattern:
        history = history.after(advice.guess, *compare(pattern, advice.guess))
    assert advice.remaining.estimated_bits < 3 < advice.remaining.bits


@pytest.mark.parametrize(("board", "length"), [(Board(15, 40), 58), (Board(2, 100), 6)])
def test_every_turn_of_a_review_is_graded(board, length):
    turns = review(history_of(board, random_game(board, length, random.Random(6))[1])).turns
    assert len(turns) == length
    for turn in turns:
        assert turn.estimated
        assert turn.grade in (Grade.GOOD, Grade.FAIR, Grade.COSTLY)
        assert turn.turns_lost is None
        assert 0 <= turn.remaining_after.estimated_bits <= turn.remaining_after.bits
        board.check(turn.coach_guess)
    falls = [t.remaining_before.estimated_bits - t.remaining_after.estimated_bits for t in turns]
    assert median(falls[:20]) == pytest.approx(median(t.expected_bits for t in turns[:20]), abs=1)


@pytest.mark.parametrize("earlier", [3, 40], ids=["full estimates", "quick estimates"])
def test_a_guess_that_tells_little_is_costly(earlier):
    board = Board(15, 100)
    pattern, turns = random_game(board, earlier, random.Random(7))
    last = turns[-1].guess
    one_change = last[:-1] + ("A" if last[-1] != "A" else "B")
    turns = played(pattern, [*(turn.guess for turn in turns), last, one_change])
    *_, fresh, repeated, changed = review(history_of(board, turns)).turns
    assert fresh.grade != Grade.COSTLY
    assert (repeated.grade, repeated.expected_bits) == (Grade.COSTLY, 0)
    assert changed.grade == Grade.COSTLY
    assert 0 < changed.expected_bits < 2


def test_a_long_review_keeps_its_sample_while_the_guesses_tell_little():
    board, rng = Board(15, 10), random.Random(14)
    pattern, letters, guesses = draw(board, rng), list(draw(board, rng)), []
    for _ in range(30):
        first, second = rng.sample(range(10), 2)
        letters[first], letters[second] = letters[second], letters[first]
        guesses.append("".join(letters))
    turns = played(pattern, guesses)
    series = EstimateSeries(board)
    *_, last = [series.after(distinct(turns[:n])) for n in range(len(turns) + 1)]
    assert isinstance(last, QuickEstimate)
    assert last.bits == pytest.approx(Estimate(board, distinct(turns)).bits, abs=0.7)
    assert last.expected_bits(guesses[0]) == 0 < last.expected_bits(last.guess)


def test_a_review_repeats_what_was_said_during_the_game():
    board, pattern = Board(15, 20), draw(Board(15, 20), random.Random(8))
    history, hints = history_of(board, []), []
    for _ in range(10):
        hints.append(hint(history))
        history = history.after(hints[-1].guess, *compare(pattern, hints[-1].guess))
    for advice, turn in zip(hints, review(history).turns, strict=True):
        assert (turn.coach_guess, turn.remaining_before) == (advice.guess, advice.remaining)
        assert turn.grade == Grade.GOOD


@pytest.mark.parametrize(
    ("board", "length"),
    [
        (Board(15, 15, False), 5),
        (Board(15, 40), 9),
        (Board(15, 40), 17),
    ],
    ids=str,
)
def test_the_hint_for_the_last_guess_fits(board, length):
    turns = random_game(board, length, random.Random(9))[1]
    history = history_of(board, turns, max_guesses=length + 1)
    advice = hint(history)
    board.check(advice.guess)
    assert advice.can_win
    assert all(compare(advice.guess, turn.guess) == turn.score for turn in turns)


def test_a_last_guess_that_cannot_win_is_costly_beside_one_that_can():
    board, rng = Board(15, 20), random.Random(10)
    history = history_of(board, random_game(board, 5, rng)[1], max_guesses=6)
    assert grade(history, draw(board, rng)).grade == Grade.COSTLY
    assert grade(history, hint(history).guess).grade in (Grade.BEST, Grade.GOOD)


def test_a_last_guess_is_still_legal_where_no_fit_is_found():
    board = Board(15, 100)
    turns = random_game(board, 61, random.Random(11))[1]
    advice = hint(history_of(board, turns, max_guesses=62))
    board.check(advice.guess)
    assert not advice.can_win


def estimates():
    """Answers from each method: Gaussian, sampled and quick."""
    orderly = played("ABCDEFGHIJ" * 3, ["AB" * 15, *(letter * 30 for letter in "ABCD"), "BA" * 15])
    sampled = history_of(Board(15, 20), random_game(Board(15, 20), 14, random.Random(13))[1])
    long = history_of(Board(15, 60), random_game(Board(15, 60), 28, random.Random(13))[1])
    return repr([review(history_of(Board(10, 30), orderly)), remaining(sampled), review(long)])


@pytest.mark.slow
def test_estimates_are_the_same_on_another_processors_kernels():
    script = "from tests.coach.inference.test_estimates import estimates; print(estimates())"
    assert printed_with_plain_kernels(script).strip() == estimates()


def test_the_guides_example_prints_what_it_claims():
    page = Path(__file__).parents[3] / "docs/coach.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert (failed, attempted > 0) == (0, True)
