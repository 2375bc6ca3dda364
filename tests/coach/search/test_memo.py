import gc
import pickle
import random

from mastermind.coach.advice import hint, review
from mastermind.coach.search import memo
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from tests.coach.games import lock, on, played, random_game, random_history


def test_what_the_memo_holds_changes_no_answer_and_it_stays_bounded(monkeypatch):
    rng = random.Random(1)
    histories = [
        random_history(Rules(board, limit, hard_mode), 4, rng)
        for board in (Board(6, 4), Board(5, 5, False))
        for limit in (None, 4)
        for hard_mode in (False, True)
    ]
    afresh = []
    for history in histories:
        memo.forget()
        afresh.append(review(history))
    assert [review(history) for history in histories[::-1]] == afresh[::-1]
    assert [review(history) for history in histories] == afresh

    monkeypatch.setattr(memo, "MOST_REMEMBERED", 7)
    memo.forget()
    assert [review(history) for history in histories[:4]] == afresh[:4]
    assert 0 < len(memo._answers) <= 7


def test_the_memo_keeps_no_history():
    memo.forget()
    hint(History(Rules(lock(6, 3), hard_mode=True), tuple(played("BCD", ["AAA"]))))
    assert memo._answers
    assert b"AAA" not in pickle.dumps([key[1:] for key in memo._answers])


def test_the_coach_leaves_nothing_for_the_garbage_collector():
    """An array in a reference cycle stays in memory until the collector happens to run."""
    boards = Board(7, 4), Board(10, 5), Board(15, 20)
    histories = [on(board, random_game(board, 2, random.Random(1))[1]) for board in boards]
    memo.forget()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for history in histories:
            review(history)
        gc.collect()
        modules = {type(garbage).__module__ for garbage in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not [module for module in modules if str(module).startswith("mastermind.coach")]
