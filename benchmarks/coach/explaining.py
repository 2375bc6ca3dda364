"""How quickly the coach explains, and how quickly it makes puzzles."""

import multiprocessing
import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, median, quantiles

from benchmarks.coach.report import name, report, timed
from mastermind.coach.advice import hint, review
from mastermind.coach.explaining.explanation import explain
from mastermind.coach.puzzles.answers import Difficulty, PuzzleRequest
from mastermind.coach.puzzles.making import pose
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from tests.coach.games import all_patterns, draw, on, random_game

CLASSIC = Board(6, 4)
FINISHED_GAMES, LONG_GAMES, SEEDS = 100, 20, 100


def explaining() -> None:
    """Finished games on 6 x 4 beside their reviews; long and short histories on large boards."""
    _finished_games()
    for board, turns, games in (
        (Board(10, 6), 200, LONG_GAMES),
        (Board(10, 6), 10_000, 3),
        (Board(10, 6), 6, 10),
        (Board(2, 19), 200, 3),
        (Board(2, 19), 12, 3),
    ):
        # A new process each, so that the first game is cold and the peak of memory is its own.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds, megabytes = process.submit(_worst_of, board, turns, games).result()
        what = f"{turns:,} random turns on {name(board)}, the worst of {games}"
        figure = f"{seconds:.2f} s and {megabytes:.0f} MB"
        if games == LONG_GAMES:
            report(what, figure, seconds < 2 and megabytes < 300, "2 s and 300 MB")
        else:
            report(what, figure)


def _finished_games() -> None:
    rng, patterns = random.Random("explaining"), all_patterns(CLASSIC)

    def any_that_fits(history: History) -> str:
        turns = history.turns
        return rng.choice(
            [p for p in patterns if all(compare(p, t.guess) == t.score for t in turns)]
        )

    for player, choose in (
        ("guessing any pattern that fits", any_that_fits),
        ("following the hints", lambda history: hint(history).guess),
    ):
        games = []
        for _ in range(FINISHED_GAMES):
            history, pattern = History(Rules(CLASSIC)), draw(CLASSIC, rng)
            while not (history.turns and history.turns[-1].solves):
                guess = choose(history)
                history = history.after(guess, *compare(pattern, guess))
            games.append(history)
        explain(games[0]), review(games[0])  # each builds its tables once
        pairs = [(timed(explain, game)[1], timed(review, game)[1]) for game in games]
        explained, reviewed = map(fmean, zip(*pairs, strict=True))
        figure = (
            f"{explained / reviewed:.2f} ({explained * 1e3:.1f} against {reviewed * 1e3:.1f} ms)"
        )
        report(f"explaining over reviewing, {player}", figure, explained <= reviewed, "1")


def _worst_of(board: Board, turns: int, games: int) -> tuple[float, float]:
    rng, worst = random.Random(f"explaining {turns} on {name(board)}"), 0.0
    for _ in range(games):
        history = on(board, random_game(board, turns, rng)[1])
        start = time.process_time()
        explain(history)
        worst = max(worst, time.process_time() - start)
    unit = 1 if sys.platform == "darwin" else 1024
    return worst, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def puzzles() -> None:
    """Making a puzzle of each difficulty, from each of 100 seeds."""
    for board in CLASSIC, Board(10, 4), Board(10, 4, allow_repeats=False):
        for difficulty in Difficulty:
            requests = (PuzzleRequest(board, difficulty, seed) for seed in range(SEEDS))
            seconds = [timed(pose, request)[1] for request in requests]  # a failure would raise
            p95 = quantiles(seconds, n=20)[-1]
            figure = f"median {median(seconds) * 1e3:.0f} ms, p95 {p95 * 1e3:.0f} ms, none failed"
            report(f"{name(board)}, {difficulty}", figure, p95 < 1, "1,000 ms")
