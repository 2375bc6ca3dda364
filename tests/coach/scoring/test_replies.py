import random

import pytest

from mastermind.coach.scoring import patterns
from mastermind.coach.scoring import replies as scoring
from mastermind.coach.scoring.patterns import blocks, decode, encode
from mastermind.coach.scoring.replies import replies
from mastermind.domain.board import Board
from mastermind.domain.scoring import compare
from tests.coach.games import all_patterns, draw

BOARDS = [Board(1, 1), Board(6, 4), Board(15, 15, False), Board(3, 16), Board(15, 100)]


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize(("guesses", "secrets"), [(1, 60), (25, 25), (60, 3)])
def test_vectorised_scores_are_the_domains(board, guesses, secrets, monkeypatch):
    monkeypatch.setattr(scoring, "LARGEST_TABLE", 5_000)  # so that long rows come in pieces
    rng = random.Random(guesses)
    words = [draw(board, rng) for _ in range(60)]
    codes = replies(encode(board, words[:guesses]), encode(board, words[:secrets]))
    assert [[divmod(code, board.pattern_length + 1) for code in row] for row in codes.tolist()] == [
        [compare(secret, guess) for secret in words[:secrets]] for guess in words[:guesses]
    ]


@pytest.mark.parametrize("board", [Board(4, 4), Board(6, 4, False), Board(5, 5, False)], ids=str)
def test_blocks_hold_every_pattern_once_and_in_order(board, monkeypatch):
    monkeypatch.setattr(patterns, "LARGEST_BLOCK", 20)
    words = [decode(column) for block in blocks(board) for column in block.T]
    assert tuple(words) == all_patterns(board)
