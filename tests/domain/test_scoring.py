import random
from itertools import product

import pytest

import mastermind
from mastermind.domain.scoring import compare


def with_pegs(pattern, guess):
    """As at the table: set the black pegs aside, then cross letters off for the white ones."""
    hidden = [p for p, g in zip(pattern, guess, strict=True) if p != g]
    black, white = len(pattern) - len(hidden), 0
    for p, g in zip(pattern, guess, strict=True):
        if p != g and g in hidden:
            hidden.remove(g)
            white += 1
    return black + white, black


@pytest.mark.slow
def test_every_pair_of_the_classic_board():
    patterns = ["".join(letters) for letters in product("ABCDEF", repeat=4)]
    assert len(patterns) == 1296
    wrong = [(p, g) for p in patterns for g in patterns if compare(p, g) != with_pegs(p, g)]
    assert wrong == []


@pytest.mark.parametrize(("letters", "length"), [(15, 100), (2, 100), (1, 100), (15, 1), (15, 15)])
def test_the_largest_boards(letters, length):
    rng = random.Random(letters * length)
    for _ in range(300):
        pattern = rng.choices("ABCDEFGHIJKLMNO"[:letters], k=length)
        guess = rng.choices("ABCDEFGHIJKLMNO"[:letters], k=length)
        assert mastermind.score(pattern, guess) == with_pegs(pattern, guess)
        assert mastermind.score(pattern, guess) == mastermind.score(guess, pattern)
        assert mastermind.score(pattern, rng.sample(pattern, length)).correct_letters == length


def test_correct_letters_is_the_total():
    result = mastermind.score("AABN", "d c b a")
    assert result._asdict() == {"correct_letters": 2, "letters_in_correct_place": 1}
    assert result.letters_elsewhere == 1


def test_score_takes_the_symbols_of_any_board():
    assert mastermind.score("RGBY", "ryZ0") == mastermind.score("0123", [0, 3, 9, 9]) == (2, 1)


@pytest.mark.parametrize(
    ("pattern", "guess", "cause"),
    [
        ("AABN", "AAB", "3 letters"),
        ("AABN", "AAB?", "A to Z and 0 to 9"),
        ("", "", "not 0"),
        ("AB", 12, "12"),
    ],
)
def test_score_refuses_what_is_no_guess(pattern, guess, cause):
    with pytest.raises(ValueError, match=cause):
        mastermind.score(pattern, guess)
