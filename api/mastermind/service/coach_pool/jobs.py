"""The functions that run in a coach process.

Each imports the coach only when it is called, so that the web workers never load NumPy. Nothing
here imports the storage, so that a coach process never loads SQLAlchemy.
"""

from collections.abc import Callable
from typing import Any

from mastermind.coach.answers import Hint, Remaining, Review
from mastermind.coach.explaining.answers import Explanation
from mastermind.coach.puzzles.answers import Puzzle, PuzzleRequest
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn
from mastermind.service.coach_pool.processes import Answer


def advise_on_rows(
    advise: Callable[[History], Answer], rules: Rules, rows: list[tuple[Any, ...]]
) -> Answer:
    return advise(History(rules, tuple(Turn(*row) for row in rows)))


def count_patterns(history: History, listed: int) -> Remaining:
    from mastermind.coach import advice

    return advice.remaining(history, listed)


def find_hint(history: History, listed: int) -> Hint:
    from mastermind.coach import advice

    return advice.hint(history, listed)


def write_review(history: History) -> Review:
    from mastermind.coach import advice

    return advice.review(history)


def write_explanation(history: History) -> Explanation:
    from mastermind.coach.explaining.explanation import explain

    return explain(history)


def pose_puzzle(request: PuzzleRequest) -> Puzzle:
    from mastermind.coach.puzzles.making import pose

    return pose(request)
