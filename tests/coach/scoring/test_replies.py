import random
from collections import Counter

import numpy as np
import pytest

from mastermind.coach.scoring import bitsets, patterns, table
from mastermind.coach.scoring import replies as scoring
from mastermind.coach.scoring.patterns import blocks, decode, encode
from mastermind.coach.scoring.replies import replies
from mastermind.domain.board import Board
from mastermind.domain.scoring import compare
from tests.coach.games import all_patterns, draw

BOARDS = [Board(1, 1), Board(6, 4), Board(15, 15, False), Board(3, 16), Board(15, 100)]


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize(("guesses", "secrets"), [(1, 60), (25, 25), (60, 3)])
@pytest.mark.parametrize("small_job", [0, 10**9])
def test_vectorised_scores_are_the_domains(board, guesses, secrets, small_job, monkeypatch):
    monkeypatch.setattr(scoring, "SMALL_JOB", small_job)
    monkeypatch.setattr(scoring, "LARGEST_TABLE", 5_000)  # so that long rows come in pieces
    rng = random.Random(guesses)
    words = [draw(board, rng) for _ in range(60)]
    codes = replies(encode(board, words[:guesses]), encode(board, words[:secrets]))
    assert [[divmod(code, board.pattern_length + 1) for code in row] for row in codes.tolist()] == [
        [compare(secret, guess) for secret in words[:secrets]] for guess in words[:guesses]
    ]


@pytest.mark.parametrize(
    "board", [Board(1, 1), Board(8, 5), Board(9, 7, False), Board(15, bitsets.LONGEST)], ids=str
)
@pytest.mark.parametrize("count", [1, 64, 130])
def test_bitsets_and_tables_split_patterns_as_the_domain_does(board, count, monkeypatch):
    monkeypatch.setattr(bitsets, "WORDS_AT_ONCE", 10)
    rng, length = random.Random(count), board.pattern_length
    secrets = [draw(board, rng) for _ in range(count)]
    guesses = [secrets[0], *(draw(Board(board.number_of_letters, length), rng) for _ in range(15))]
    arrays = encode(board, guesses), encode(board, secrets)
    every_reply = [(total, hits) for total in range(length + 1) for hits in range(total + 1)]
    sizes, numbers = np.hstack(list(bitsets.sizes_of_parts(*arrays))), table.against(*arrays[::-1])
    assert numbers.replies[0, 0] == numbers.kinds - 1
    for guess, counted, numbered in zip(guesses, sizes.T, numbers.replies.T, strict=True):
        parts = Counter(compare(secret, guess) for secret in secrets)
        assert counted.tolist() == [parts[reply] for reply in every_reply]
        assert list(Counter(numbered.tolist()).values()) == list(parts.values())


@pytest.mark.parametrize("board", [Board(4, 4), Board(6, 4, False), Board(5, 5, False)], ids=str)
def test_blocks_hold_every_pattern_once_and_in_order(board, monkeypatch):
    monkeypatch.setattr(patterns, "LARGEST_BLOCK", 20)
    words = [decode(column) for block in blocks(board) for column in block.T]
    assert tuple(words) == all_patterns(board)
