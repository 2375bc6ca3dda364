"""Every step and every sentence, against brute force."""

import random
import re
from dataclasses import replace
from itertools import islice, product

import pytest

from mastermind import Position, Refusal
from mastermind.coach.explaining import plans
from mastermind.coach.explaining.explanation import explain
from mastermind.domain.board import Board
from tests.coach.explaining.notes import DIGITS, RULES, Table, reply, words
from tests.coach.explaining.reader import check_steps
from tests.coach.games import draw, on, one_at_a_time, played, told

BOARDS = [("ABCDE", 4), ("0123456", 3), ("RGBY", 4), ("A1B2C", 5), ("ABCDE", 2), ("ABC", 1)]
LONG_BOARDS = [("AB", 8), ("ABC", 5), ("A", 100), ("A", 1)]


def position_after(turns, **settings):
    position = Position(**settings)
    for turn in turns:
        position = position.after(*turn)
    return position


def random_position(rng, letters, length, turns, hard_mode=False, **settings):
    position = Position(letters=letters, pattern_length=length, hard_mode=hard_mode, **settings)
    pattern = rng.choice(sorted(words(letters, length, position.allow_repeats)))
    guesses = sorted(words(letters, length, position.allow_repeats_in_guesses))
    for _ in range(turns):
        guess = rng.choice(guesses)
        position = position.after(guess, *reply(pattern, guess))
        if hard_mode:
            guesses = [each for each in guesses if reply(each, guess) == reply(pattern, guess)]
    return position


def check(position):
    table, explanation = Table(position), position.explain()
    check_steps(table, explanation.steps)
    fits = table.fitting(table.guesses)
    assert (explanation.places, explanation.counts) == table.notes(fits)
    assert (explanation.exact, explanation.remaining.count) == (True, len(fits))
    assert explanation.solution == (min(fits) if len(fits) == 1 else None)
    if explanation.solution and len(table.patterns) > 1:
        assert explanation.steps[-1].places == explanation.places
    return explanation


def texts(explanation):
    return [step.text for step in explanation.steps]


def after_guesses(pattern, guesses, **settings):
    turns = [(guess, *reply(pattern, guess)) for guess in guesses.split()]
    return position_after(turns, pattern_length=len(pattern), **settings)


@pytest.mark.parametrize("rule", RULES, ids=["repeats", "no repeats", "repeats in guesses"])
@pytest.mark.parametrize(("hard_mode", "max_guesses"), [*product([False, True], [None, 3])])
def test_steps_and_their_words_are_sound(rule, hard_mode, max_guesses):
    rng = random.Random(f"{rule}{hard_mode}{max_guesses}")
    for letters, length in BOARDS + LONG_BOARDS * rule["allow_repeats"]:
        if len(words(letters, length, rule["allow_repeats"])) < 1000:
            for turns in rng.sample(range(1, 7), 2 if hard_mode else 4):
                settings = rule | {"max_guesses": max_guesses}
                check(random_position(rng, letters, length, turns, hard_mode, **settings))


def test_a_search_that_is_cut_short_still_reaches_the_pattern(monkeypatch):
    monkeypatch.setattr(plans, "WORK", 0)
    rng = random.Random("cut short")
    games = [random_position(rng, "AB", 8, turns) for turns in (3, 4, 5, 6, 7, 8) * 2]
    said = " ".join(text for game in games for text in texts(check(game)))
    assert "The coach tried every pattern" in said


def test_cases_within_a_supposition_are_named():
    rng = random.Random("cases")
    games = [random_position(rng, "ABC", 5, 4) for _ in range(30)]
    said = " ".join(text for game in games for text in texts(check(game)))
    assert "Suppose also that" in said
    assert "tried every pattern" not in said


def test_a_hard_puzzle_settles_the_digits_before_their_places():
    puzzle = after_guesses("3469", "1486 3924 5103 7983", letters=DIGITS, allow_repeats=False)
    steps = texts(check(puzzle))
    assert steps[0].endswith("4 is in, and 0, 5 and 7 are out.")
    assert len(" ".join(steps).split()) < 350


def test_steps_end_where_plain_reasoning_ends():
    explanation = check(after_guesses("BAEC", "FBED BDDA DDAF", letters="ABCDEF"))
    assert texts(explanation)[-1].endswith("so B is in and F is out.")
    assert (explanation.steps[-1].counts["B"], explanation.counts["B"]) == ((1, 4), (1, 2))


@pytest.mark.parametrize(
    ("board", "turns"),
    [(Board(8, 8), 7), (Board(15, 9, False), 6), (Board(2, 30), 8), (Board(15, 40), 3)],
    ids=["8 x 8", "15 x 9", "2 x 30", "15 x 40"],
)
def test_on_a_large_board_the_notes_allow_each_pattern_that_is_found(board, turns):
    rng = random.Random(f"large {turns}")
    pattern, guess = draw(board, rng), draw(board, rng)
    guesses = [guess]
    while len(guesses) < turns:  # a little different each time, so that they can be compared
        unused = [x for x in board.letters if board.allow_repeats or x not in guess]
        at = rng.randrange(len(guess))
        guesses.append(guess := guess[:at] + rng.choice(unused) + guess[at + 1 :])
    explanation = explain(history := on(board, played(pattern, guesses)))
    found, word = {pattern}, pattern
    for _ in range(3_000):  # a random walk among the patterns that fit
        a, b, other = rng.randrange(len(word)), rng.randrange(len(word)), list(word)
        other[a], other[b] = other[b], other[a] if rng.random() < 0.5 else rng.choice(board.letters)
        is_legal = board.allow_repeats or len(set(other)) == len(other)
        if is_legal and played("".join(other), guesses) == list(history.turns):
            found.add(word := "".join(other))
    assert explanation.steps
    assert len(found) > 20
    for notes, each in product([*explanation.steps, explanation], sorted(found)[::5]):
        assert all(map(str.__contains__, notes.places, each))
        assert all(low <= each.count(x) <= high for x, (low, high) in notes.counts.items())


def test_on_a_large_board_the_steps_can_reach_the_pattern():
    board, pattern = Board(12, 12), "ABCABCLLDEFG"
    explanation = explain(on(board, played(pattern, one_at_a_time(board, pattern, 11))))
    assert "".join(explanation.steps[-1].places[:11]) == pattern[:11]


def test_a_contradiction_that_only_the_steps_find_is_refused():
    turns = told(("A" * 20 + "B" * 20, 20, 20), ("A" * 19 + "C" + "B" * 20, 22, 22))
    with pytest.raises(Refusal) as refusal:
        explain(on(Board(15, 40), turns))
    assert refusal.value.code == "contradictory_feedback"


@pytest.mark.parametrize("allow_repeats", [False, True])
def test_the_well_known_lock(allow_repeats):
    clues = [("682", 1, 1), ("614", 1, 0), ("206", 2, 0), ("738", 0, 0), ("780", 1, 0)]
    lock = position_after(clues, letters=DIGITS, pattern_length=3, allow_repeats=allow_repeats)
    steps = texts(check(lock))
    assert steps[0] == "738 has nothing right, so 3, 7 and 8 are out."
    assert steps[-1].endswith("The pattern is 042.")
    assert "Suppose" not in " ".join(steps)


def test_a_lock_whose_clues_repeat_a_digit():
    clues = [("112", 1, 1), ("345", 0, 0), ("678", 0, 0), ("901", 2, 0)]
    explanation = check(position_after(clues, letters=DIGITS, pattern_length=3, **RULES[2]))
    assert explanation.solution == "092"
    assert explanation.steps[-1].text.endswith("The pattern is 092.")


def test_no_reply_reads_as_more_hits_than_it_is():
    rng = random.Random("hits")
    for _ in range(20):
        for step in random_position(rng, "ABCDE", 4, 4).explain().steps:
            assert not re.search(r"right(,| and|, and) \w+ in place|correct", step.text)


def test_the_winning_turn_is_used_only_for_what_was_left_open():
    before = after_guesses("FACE", "AABB CCDD FFFF", letters="ABCDEF")
    *others, last = check(before.after("FACE", 4, 4)).steps
    assert others == list(before.explain().steps)
    assert (last.turns, last.text) == (
        (4,),
        "FACE has everything in place, which settles the rest: it is the pattern.",
    )

    solved = after_guesses("FACE", "AABB CCDD FFFF FAEC FCAE BBCB", letters="ABCDEF")
    assert solved.explain().solution == "FACE"
    assert check(solved.after("FACE", 4, 4)).steps == solved.explain().steps


def test_with_no_turns_there_are_no_steps():
    explanation = Position(6, 4).explain()
    assert (explanation.steps, explanation.remaining.count, explanation.solution) == (
        (),
        1296,
        None,
    )


def test_ten_thousand_turns_that_say_little_before_those_that_solve():
    idle = islice(map("".join, product("ABCDEFG", repeat=5)), 9_995)
    guesses = [*idle, "HAAAH", "AIAAA", "AAJJA"]
    explanation = explain(on(Board(10, 5), played("HIJJH", guesses)))
    assert explanation.solution == "HIJJH"
    assert len(explanation.steps) < 20


def test_replies_that_no_pattern_fits_are_refused():
    with pytest.raises(Refusal) as refusal:
        Position(6, 4).after("AABB", 0, 0).after("ABAB", 1, 0).explain()
    assert refusal.value.code == "contradictory_feedback"


def test_the_reader_notices_a_false_claim_and_a_spare_step():
    position = after_guesses("042", "738 780 615", letters=DIGITS, allow_repeats=False)
    table, (first, *others) = Table(position), position.explain().steps
    false = replace(first, text=first.text.replace("3, 7 and 8", "3, 7 and 9"))
    for steps in [false, *others], [first, first, *others]:
        with pytest.raises(AssertionError):
            check_steps(table, steps)
