import random

import numpy as np
import pytest

from mastermind.coach.scoring.patterns import decode, encode
from mastermind.coach.search.canonical import canonical_form
from mastermind.domain.board import Board
from tests.coach.games import fitting, random_game


def canonical_set(board, words):
    patterns = encode(board, words)
    form = canonical_form(board, patterns)
    renamed = [form.to_canonical(pattern) for pattern in patterns.T]
    assert np.array_equal([form.from_canonical(each) for each in renamed], patterns.T)
    return form.fingerprint, frozenset(map(decode, renamed))


@pytest.mark.parametrize("board", [Board(6, 4), Board(4, 5), Board(6, 4, False)], ids=str)
def test_sets_that_are_alike_share_a_name_and_no_others_do(board):
    rng, named = random.Random(1), {}
    for _ in range(20):
        words = fitting(board, random_game(board, 1, rng)[1])
        order = rng.sample(range(board.pattern_length), board.pattern_length)
        names = dict(zip(board.letters, rng.sample(board.letters, len(board.letters)), strict=True))
        alike = ["".join(names[word[position]] for position in order) for word in words]
        fingerprint, canonical = canonical_set(board, words)
        assert canonical_set(board, alike) == (fingerprint, canonical)
        assert named.setdefault(fingerprint, canonical) == canonical
    assert len(named) > 3
