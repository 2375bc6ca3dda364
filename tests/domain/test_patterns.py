import random
import secrets
from collections import Counter
from itertools import permutations, product

import pytest

from mastermind import generate_pattern
from mastermind.domain import board as board_module
from mastermind.domain.board import ALPHABET, Board
from mastermind.domain.ids import new_id


def looks_uniform(draws, outcomes):
    """Pearson's test, at a level that a fair source fails less than once in a billion runs."""
    counts, expected, freedom = Counter(draws), len(draws) / len(outcomes), len(outcomes) - 1
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's normal approximation
    limit = freedom * (1 - spread + 6.5 * spread**0.5) ** 3
    return set(counts) <= set(outcomes) and chi_squared < limit


CLASSIC = ["".join(letters) for letters in product("ABCDEF", repeat=4)]


def test_patterns_are_uniform():
    assert looks_uniform([generate_pattern(6, 4) for _ in range(60_000)], CLASSIC)


@pytest.mark.parametrize(
    "biased",
    [
        lambda rng: "".join("ABCDEF"[rng.getrandbits(4) % 6] for _ in range(4)),
        lambda rng: CLASSIC[rng.getrandbits(12) % 1296],
        lambda rng: "".join(rng.sample("ABCDEF", 4)),
    ],
)
def test_a_biased_generator_fails_that_test(biased):
    rng = random.Random(1)
    assert not looks_uniform([biased(rng) for _ in range(60_000)], CLASSIC)


def test_both_ends_of_a_long_pattern_are_uniform():
    patterns = [generate_pattern(15, 100) for _ in range(6000)]
    pairs = [first + last for first in ALPHABET for last in ALPHABET]
    assert looks_uniform([pattern[0] + pattern[-1] for pattern in patterns], pairs)


def test_each_random_number_gives_another_pattern_without_repeats(monkeypatch):
    assert board_module.randbelow is secrets.randbelow
    ranks = iter(range(60))
    monkeypatch.setattr(board_module, "randbelow", lambda size: next(ranks) if size == 60 else None)
    drawn = sorted(Board(5, 3, allow_repeats=False).draw() for _ in range(60))
    assert drawn == ["".join(letters) for letters in permutations("ABCDE", 3)]


@pytest.mark.parametrize("numbers", [(0, 4), (16, 4), (6, 0), (6, 101), (True, 4), (6, 4.5)])
def test_numbers_out_of_range_are_refused(numbers):
    with pytest.raises(ValueError, match="must be a whole number from 1 to"):
        generate_pattern(*numbers)


def test_no_id_starts_like_a_flag():
    ids = {new_id() for _ in range(5000)}
    assert len(ids) == 5000
    assert len({id[0] for id in ids}) == 63
    assert not any(id.startswith("-") for id in ids)
