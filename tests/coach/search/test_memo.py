import random

from mastermind.coach.advice import review
from mastermind.coach.search import memo
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from tests.coach.games import random_history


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
