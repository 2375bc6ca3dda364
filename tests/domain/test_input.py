"""Input as people type it is read as they mean it, or refused in a sentence that says why."""

from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

from mastermind import Game, Position, Refusal


def refusal_of(call, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **options)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "0123456789")
            for typed in ("0-9", "0\u20139", " [0 - 9] ", "0 to 9", "0-4, 5-9")
        ),
        *(
            (typed, "ABCDEF")
            for typed in ("a-f", "'A'-'F'", "\uff21\uff0d\uff26", "A--F", "AB-DEF")
        ),
        ("0-9A-E", "0123456789ABCDE"),
        ("A-C0-2", "ABC012"),
        *((typed, "RGB") for typed in ("R-G-B", "r - g - b", "r;g;b", '["R", "G", "B"]')),
        ("1-3-5", "135"),
        ("A-CX-Z0-2", "ABCXYZ012"),
        ("RGBY 123456", "RGBY123456"),
        (["r", " g", "B"], "RGB"),
        (numpy.arange(3), "012"),
    ],
)
def test_ranges_and_lists_of_letters(typed, meant):
    assert Position(letters=typed, pattern_length=2).letters == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("F-A", '"F-A" were read as a range, which runs backwards'),
        ("9-0", "runs backwards; for just those two, write 90"),
        ("0-F", "mixes a digit with a letter"),
        ("a-z", "has 26 symbols"),
        ("1-10", '"1-10" were read as a range, but each letter is one symbol'),
        ("10-15", '"10-15" were read as a range'),
        ("0-9A-F", "not 16"),
        ("1, 2, 34", '"34"'),
        (["red", "blu"], 'one letter or digit, not "red"'),
        ('["red", "B"]', '"RED"'),
        ("1 2 34", '"34"'),
        *(
            (words, "look like words; give one initial for each colour")
            for words in ("black white", "blue, pink", "red,blue", "blue-gray", '["red", "blu"]')
        ),
        *(
            (blank, "a hyphen that joins no two symbols")
            for blank in ("-RGB", "RGB-", "R G B \u2013", "[R, G, '-']", "R, -, G", "A-F-")
        ),
        (["A-F"], '"A-F"'),
    ],
)
def test_letters_that_would_make_another_board(typed, cause):
    refusal = refusal_of(Position, letters=typed, pattern_length=2)
    assert (refusal.code, refusal.field) == ("invalid_request", "letters")
    assert cause in refusal.detail


@pytest.mark.parametrize(
    "typed",
    ["[1234]", "12 34", "1;2;3;4", "1-2-3-4", "12-34", "1234,", "['1234']", "(1, 2, 3, 4)"],
)
def test_separators_in_a_guess(typed):
    assert Game(letters="0-9", pattern_length=4, pattern=typed).guess(typed).guess == "1234"


def test_groups_of_letters_in_a_guess():
    for typed in "AABB CCDD", "[AABB, CCDD]":
        assert Game(4, 8).guess(typed).guess == "AABBCCDD"


def test_the_last_group_of_digits_may_be_shorter():
    assert Game(letters="0-9", pattern_length=9).guess("1234 5678 9").guess == "123456789"


@pytest.mark.parametrize(
    "typed",
    [
        *("[1 2 11 12]", "1,2,11,12", "1;2;11;12", "(1, 2, '11', 1, 2)"),
        *("1 2 11 12", "1-2-11-12", "11 1 2 12", "1 2 3 4 11", "11 1212"),
    ],
)
def test_a_number_in_a_list_is_no_run_of_digits(typed):
    settings = {"letters": "0-9", "pattern_length": 6}
    game = Game(**settings)
    for refusal in (
        refusal_of(game.guess, typed),
        refusal_of(game.position.after, typed, 1, 1),
        refusal_of(Game, **settings, pattern=typed),
    ):
        assert refusal.code == "unknown_letter"
        assert 'has "11";' in refusal.detail
    assert game.guesses == ()


@pytest.mark.parametrize(
    ("typed", "item"),
    [([1, 2, 11], "11"), (["12", "3"], '"12"'), (["1", "", "2", "3"], '""'), ([1, 2, 0.5], "0.5")],
)
def test_an_item_of_an_array_is_one_symbol(typed, item):
    refusal = refusal_of(Game(letters="0-9", pattern_length=3).guess, typed)
    assert refusal.detail == f"Each item of the guess must be one letter or digit, not {item}."


@pytest.mark.parametrize(
    "value",
    [
        *map(Decimal, ("nan", "snan", "inf", "1e999999999")),
        *(float("nan"), numpy.float32("nan"), Fraction(1, 3), 1j, b"4", {4}, object()),
        pytest.param(10**5000, id="5001 digits"),
        pytest.param(-(10**5000), id="minus 5001 digits"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_value_in_any_place_raises_a_refusal(value):
    for name in "number_of_letters", "max_guesses", "seed", "hard_mode", "letters", "pattern":
        settings = {"number_of_letters": 6, "pattern_length": 4, name: value}
        assert refusal_of(Game, **settings).field == name
    position = Position(6, 4)
    assert refusal_of(position.grade, [value]).field == "guess"
    assert refusal_of(position.after, "AABB", value, 0).field == "guesses.0.correct_letters"
    assert refusal_of(position.patterns, value).field == "limit"


def test_refusals_on_a_board_of_digits_say_digits():
    game = Game(letters="0-9", pattern_length=4, allow_repeats=False)
    assert refusal_of(game.guess, "123").detail == "The guess has 3 digits; the pattern has 4."
    assert refusal_of(game.guess, "1231").detail.endswith("allows each digit only once.")
    too_long = refusal_of(Game, letters="0-2", pattern_length=4, allow_repeats=False)
    assert "different digits" in too_long.detail


def test_numpy_s_values_are_python_s():
    theirs = Game(numpy.int8(6), numpy.float32(4), hard_mode=numpy.True_, seed=numpy.array(7))
    assert theirs == Game(6, 4, hard_mode=True, seed=7)
    assert theirs.guess(list(numpy.array(["a", "a", "b", "b"]))).guess == "AABB"
    assert refusal_of(Game, numpy.True_, 4).detail.endswith("from 1 to 15, not true.")
