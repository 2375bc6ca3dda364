"""Every step and every sentence, against brute force."""

import random
import re
from itertools import islice, product

import pytest

from mastermind import Game, Position, Refusal
from mastermind.coach.explaining import search
from mastermind.coach.explaining.explanation import explain
from mastermind.domain.board import Board
from tests.coach.explaining.notes import DIGITS, RULES, Table, reply, words
from tests.coach.explaining.reader import Reader
from tests.coach.games import on, played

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


def check(position, fewest_turns=True):
    table, explanation = Table(position), position.explain()
    before = table.patterns
    for step in explanation.steps:
        notes, turns = (step.places, step.counts), set(step.turns)
        after = table.allowed(notes)
        assert table.notes(after) == notes
        assert table.fitting(turns, before) <= after < before, step
        for left_out in turns:
            assert not table.fitting(turns - {left_out}, before) <= after, step
        for size in range(1, min(len(turns), 4)) if fewest_turns else ():
            assert table.adding_group(before, size) is None, step
        Reader(table, before, step).check(step.text)
        before = after
    fits = table.fitting(table.guesses)
    assert table.notes(before) == table.notes(fits)
    assert explanation.remaining.count == len(fits)
    assert explanation.solution == (min(fits) if len(fits) == 1 else None)
    return explanation


@pytest.mark.parametrize("rule", RULES, ids=["repeats", "no repeats", "repeats in guesses"])
@pytest.mark.parametrize(("hard_mode", "max_guesses"), [*product([False, True], [None, 3])])
def test_steps_and_their_words_are_sound(rule, hard_mode, max_guesses):
    rng = random.Random(f"{rule}{hard_mode}{max_guesses}")
    for letters, length in BOARDS + LONG_BOARDS * rule["allow_repeats"]:
        if len(words(letters, length, rule["allow_repeats"])) < 1000:
            for turns in rng.sample(range(1, 7), 2 if hard_mode else 4):
                settings = rule | {"max_guesses": max_guesses}
                check(random_position(rng, letters, length, turns, hard_mode, **settings))


def test_a_search_that_is_cut_short_is_still_sound(monkeypatch):
    monkeypatch.setattr(search, "MOST_GROUPS", 10)
    monkeypatch.setattr(search, "MOST_TURNS_TIMES_PATTERNS", 2 * 2**8)
    rng = random.Random("cut short")
    games = [random_position(rng, "AB", 8, 8) for _ in range(8)]
    steps = [step for game in games for step in check(game, fewest_turns=False).steps]
    assert max(len(step.turns) for step in steps) > 1


@pytest.mark.parametrize("allow_repeats", [False, True])
def test_the_well_known_lock(allow_repeats):
    clues = [("682", 1, 1), ("614", 1, 0), ("206", 2, 0), ("738", 0, 0), ("780", 1, 0)]
    lock = position_after(clues, letters=DIGITS, pattern_length=3, allow_repeats=allow_repeats)
    assert [step.text for step in check(lock).steps] == [
        "738 has nothing right, so 3, 7 and 8 are out.",
        "780 has one right but misplaced, and 7 and 8 are out, so 0 is in but not last.",
        "206 has nothing in place, so 2 is not first, 0 is not in the middle and 6 is not last. "
        "That leaves only the first place for 0.",
        "682 has one in place and none elsewhere. "
        "We know that 0 is first and 8 is out, so 2 is last and 6 is out.",
        "614 has nothing in place, so 1 is not in the middle. That leaves no place for 1.",
        "614 has one right, and 1 and 6 are out, so 4 is in. "
        "That leaves only the middle for 4: the pattern is 042.",
    ]


def test_a_lock_whose_clues_repeat_a_digit():
    clues = [("112", 1, 1), ("345", 0, 0), ("678", 0, 0), ("901", 2, 0)]
    explanation = check(position_after(clues, letters=DIGITS, pattern_length=3, **RULES[2]))
    assert explanation.solution == "092"
    assert explanation.steps[-1].text.endswith("the pattern is 092.")


def test_no_reply_reads_as_more_hits_than_it_is():
    rng = random.Random("hits")
    for _ in range(20):
        for step in random_position(rng, "ABCDE", 4, 4).explain().steps:
            assert not re.search(r"right(,| and|, and) \w+ in place|correct", step.text)


def test_the_winning_turn_comes_last():
    game = Game(6, 4, pattern="FACE")
    for guess in "AABB", "CCDD", "FFFF", "FACE":
        game.guess(guess)
    *others, last = check(game.position).steps
    assert {step.turns for step in others} == {(2,), (3,)}
    assert (last.turns, last.text) == ((4,), "FACE has everything in place, so it is the pattern.")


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


@pytest.mark.parametrize(
    ("position", "code"),
    [
        (Position(6, 4).after("AABB", 0, 0).after("ABAB", 1, 0), "contradictory_feedback"),
        (Position(2, 20), "board_too_large"),
    ],
)
def test_refusals(position, code):
    with pytest.raises(Refusal) as refusal:
        position.explain()
    assert refusal.value.code == code
