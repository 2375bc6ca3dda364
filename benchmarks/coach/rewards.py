"""Grading every move, as someone who trains an agent does: its speed, and the estimate's error."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean, median
from unittest.mock import patch

import numpy as np

from benchmarks.coach.report import name, report
from mastermind.coach.advice import grade, remaining
from mastermind.coach.search import book, memo, proofs
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from tests.coach.games import draw

Move = tuple[History, str]

MOST_MEAN_ERROR = 0.05  # turns
MOST_TIMES_SLOWER = 4
EPISODES, ROUNDS = 100, 5


def rewards() -> None:
    """Every move of an agent's games: the error of `estimated_turns_lost`, and a grade's time."""
    for board in Board(6, 4), Board(7, 4):
        estimate_error(board)
    grading_time(Board(8, 5), Board(6, 4))


def moves(board: Board, seed: int, episodes: int = EPISODES) -> Iterator[Move]:
    """Play as a fair agent might: mostly a pattern that fits, and one time in five any pattern."""
    rng = random.Random(f"episodes {seed}")
    for _ in range(episodes):
        pattern, history, guess = draw(board, rng), History(Rules(board)), ""
        while guess != pattern:
            guess = draw(board, rng)
            if history.turns and rng.random() >= 0.2:
                guess = rng.choice(remaining(history, listed=board.size).patterns)
            yield history, guess
            history = history.after(guess, *compare(pattern, guess))


@contextmanager
def without_proofs() -> Iterator[None]:
    """Leave the coach no stored strategy and no search, as on a board too large for them."""
    memo.forget()
    with (
        patch.object(book, "look_up", return_value=None),
        patch.object(proofs, "prove", return_value=proofs.Attempt(None)),
        patch.object(proofs, "cost_after", return_value=None),
    ):
        yield
    memo.forget()


def estimate_error(board: Board) -> None:
    """Moves whose loss follows from the rules alone need no estimate, and are left out."""
    played = list(moves(board, seed=0, episodes=2 * EPISODES))
    proven = [grade(*move).turns_lost for move in played]
    with without_proofs():
        unproven = [grade(*move) for move in played]
    errors = [
        abs(graded.estimated_turns_lost - truth)
        for graded, truth in zip(unproven, proven, strict=True)
        if truth is not None and graded.turns_lost is None
    ]
    report(
        f"{name(board)}, {len(errors)} of {len(played)} moves: estimated_turns_lost is off by",
        f"{fmean(errors):.3f} on average, {np.percentile(errors, 95):.2f} at the 95th percentile, "
        f"at most {max(errors):.2f}",
        fmean(errors) < MOST_MEAN_ERROR,
        f"{MOST_MEAN_ERROR} on average",
    )


def grading_time(large: Board, small: Board) -> None:
    """The boards take turns. Each round has new games, and the first only warms the coach up."""
    rounds = [
        [_seconds_a_move(list(moves(board, seed))) for board in (large, small)]
        for seed in range(ROUNDS + 1)
    ][1:]
    ratio = median(slow / quick for slow, quick in rounds)
    slow, quick = map(median, zip(*rounds, strict=True))
    report(
        f"grading a move on {name(large)}, over one on {name(small)}",
        f"{ratio:.1f} times ({slow * 1e3:.1f} against {quick * 1e3:.1f} ms)",
        ratio <= MOST_TIMES_SLOWER,
        f"{MOST_TIMES_SLOWER} times",
    )


def _seconds_a_move(played: list[Move]) -> float:
    start = time.process_time()
    for move in played:
        grade(*move)
    return (time.process_time() - start) / len(played)
