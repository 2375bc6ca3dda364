"""A value that exists is valid."""

import pickle
from hashlib import sha512

import pytest

from mastermind.domain.board import Board
from mastermind.domain.game import GameState
from mastermind.domain.history import History
from mastermind.domain.refusals import Refusal
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn
from mastermind.domain.secret import Secret
from tests.domain.test_patterns import CLASSIC, looks_uniform

RULES = Rules(Board(6, 4))
HARD = Rules(Board(6, 4), hard_mode=True)
FIRST = Turn(1, "AABB", 1, 1)


@pytest.mark.parametrize(
    ("kind", "arguments", "code", "field"),
    [
        (Board, (20, 4), "invalid_request", "number_of_letters"),
        (Board, (6, 0), "invalid_request", "pattern_length"),
        (Board, ("6", 4), "invalid_request", "number_of_letters"),
        (Board, (6, 4, "no"), "invalid_request", "allow_repeats"),
        (Board, (3, 4, True, "rgb"), "invalid_request", "letters"),
        (Rules, (Board(6, 4), 0), "invalid_request", "max_guesses"),
        (Rules, (Board(15, 6), None, True), "invalid_request", "hard_mode"),
        (Secret, (RULES, True, "ABCZ", "salt"), "unknown_letter", "pattern"),
        (History, (RULES, [FIRST._replace(turn=5)]), "invalid_request", "guesses.0.turn"),
        (History, (RULES, [FIRST._replace(turn=0)]), "invalid_request", "guesses.0.turn"),
        (History, (RULES, [Turn(1, "ZZZZ", 0, 0)]), "unknown_letter", "guesses.0.guess"),
        (History, (RULES, [Turn(1, "AAAA", 5, 0)]), "invalid_request", "guesses.0.correct_letters"),
        (History, (HARD, [FIRST, FIRST._replace(turn=2)]), "inconsistent_guess", "guesses.1.guess"),
    ],
)
def test_an_invalid_value_cannot_be_made(kind, arguments, code, field):
    with pytest.raises(Refusal) as raised:
        kind(*arguments)
    copied = pickle.loads(pickle.dumps(raised.value))
    assert (copied.code, copied.field, copied.detail) == (code, field, raised.value.detail)


def test_a_history_grows_by_checked_turns():
    history = History(HARD).after("a a b b", "1", 1.0)
    assert (history, history.up_to(0)) == (History(HARD, (FIRST,)), History(HARD))
    with pytest.raises(Refusal, match="The correct_letters of turn 2 must be a whole number"):
        history.after("ACCD", 5, 0)
    with pytest.raises(Refusal, match="hard mode"):
        history.after("CCCC", 0, 0)


def test_printing_a_game_shows_no_secret():
    game = GameState.start(Secret.make(RULES, "FACE"), 0)
    assert "FACE" not in repr(game)
    assert game.secret.salt not in repr(game)


@pytest.mark.parametrize(
    ("board", "seed", "pattern"),
    [
        (Board(6, 4), 0, "BEDC"),
        (Board(6, 4), 7, "EAEE"),
        (Board(10, 4, False, "0123456789"), 7, "6185"),
        (Board(15, 30), 2**53 - 1, "LAKAANHLGDLJEMOICAJMKKFIIKDNOB"),
    ],
)
def test_a_seed_gives_the_same_pattern_in_every_release(board, seed, pattern):
    assert Secret.make(Rules(board), seed=seed).pattern == pattern


def test_a_seed_s_pattern_is_derived_as_documented():
    number, available, pattern = int(sha512(b"7:10:4").hexdigest(), 16), list("0123456789"), ""
    for _ in range(4):
        number, remainder = divmod(number, len(available))
        pattern += available.pop(remainder)
    assert Board(10, 4, False, "0123456789").derive(7) == pattern


def test_seeds_in_a_row_give_uniform_patterns():
    assert looks_uniform([RULES.board.derive(seed) for seed in range(60_000)], CLASSIC)
