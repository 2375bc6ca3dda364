"""How short and how quick the coach's explanations are, and how quickly it makes puzzles."""

import multiprocessing
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, median, quantiles

from benchmarks.coach.report import name, report, timed
from mastermind.cli.cores import usable_cores
from mastermind.coach.explaining.answers import Explanation
from mastermind.coach.explaining.explanation import explain
from mastermind.coach.puzzles.answers import Difficulty, PuzzleRequest
from mastermind.coach.puzzles.making import pose
from mastermind.domain.board import Board
from tests.coach.games import draw, habits, on, played, random_game

CLASSIC, DIGITS = Board(6, 4), Board(10, 4, allow_repeats=False, letters="0123456789")
MOST_WORDS = {CLASSIC: 336, DIGITS: 556}
PUZZLES, GAMES, SEEDS, WRITTEN = 25, 300, 100, 100
# Each board with the lengths of its random histories. The first ones can just be solved.
AWKWARD = {
    Board(2, 15): (8, 10),
    Board(4, 8): (6, 8),
    Board(10, 6): (6, 8, 200, 10_000),
    Board(2, 19): (10, 13, 200, 10_000),
    Board(2, 23): (14, 200),
    Board(10, 7): (3, 9),
    Board(12, 8): (6, 12),
    Board(15, 15, allow_repeats=False): (10, 30),
    Board(15, 40): (10, 100),
    Board(2, 100): (20, 60),
    Board(15, 100): (300, 10_000),
}


def explaining() -> None:
    """The length of explanations, and the worst time and memory on large boards."""
    explained = _games(CLASSIC, 3, GAMES)
    for board, most in MOST_WORDS.items():
        puzzles = [_hard_puzzle(board, seed) for seed in range(PUZZLES)]
        words = median(sum(len(step.text.split()) for step in each.steps) for each in puzzles)
        what = f"words for a hard puzzle on {name(board)}, median of {PUZZLES}"
        report(what, f"{words}", words <= most, f"{most}")
        explained += puzzles
    longest = max(len(sentence) + 1 for text in _texts(explained) for sentence in text.split(". "))
    what = f"the longest sentence in those, and in {GAMES} games of three guesses on 6 x 4"
    report(what, f"{longest} characters", longest <= 200, "200")

    for board in CLASSIC, DIGITS, Board(3, 5), Board(5, 5), Board(8, 5):
        explained += [each for turns in (4, 5, 6, 7) for each in _games(board, turns, 15)]
    unnamed = sum("tried every pattern" in text for text in _texts(explained))
    what = f"steps that try cases without naming them, in {len(explained)} explanations up to 8 x 5"
    report(what, f"{unnamed}", unnamed == 0, "none")

    for board in AWKWARD:
        # A new process each, so that the first game is cold and the peak of memory is its own.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds, megabytes = process.submit(_worst_on, board).result()
        figure, met = f"{seconds:.2f} s and {megabytes:.0f} MB", seconds < 2 and megabytes < 300
        report(f"the worst explanation on {name(board)}", figure, met, "2 s and 300 MB")


def _games(board: Board, turns: int, games: int) -> list[Explanation]:
    rng = random.Random(f"explaining {turns} on {name(board)}")
    return [explain(on(board, random_game(board, turns, rng)[1])) for _ in range(games)]


def _hard_puzzle(board: Board, seed: int) -> Explanation:
    puzzle = pose(PuzzleRequest(board, Difficulty.HARD, seed))
    return explain(on(board, played(puzzle.solution, (clue.guess for clue in puzzle.guesses))))


def _texts(explanations: list[Explanation]) -> list[str]:
    return [step.text for each in explanations for step in each.steps]


def _worst_on(board: Board) -> tuple[float, float]:
    rng = random.Random(f"explaining on {name(board)}")
    histories = [random_game(board, turns, rng)[1] for turns in AWKWARD[board]]
    histories += habits(board, draw(board, rng), rng).values()
    worst = max(timed(explain, on(board, turns))[1] for turns in histories)
    unit = 1 if sys.platform == "darwin" else 1024
    return worst, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def puzzles() -> None:
    """Making a puzzle of each difficulty from each of 100 seeds, and writing many at once."""
    for board in CLASSIC, Board(10, 4), DIGITS:
        for difficulty in Difficulty:
            requests = (PuzzleRequest(board, difficulty, seed) for seed in range(SEEDS))
            seconds = [timed(pose, request)[1] for request in requests]  # a failure would raise
            mean, p95 = fmean(seconds), quantiles(seconds, n=20)[-1]
            what = f"{name(board)}, {difficulty}"
            figure = f"mean {mean * 1e3:.0f} ms, p95 {p95 * 1e3:.0f} ms"
            if (board, difficulty) == (CLASSIC, Difficulty.HARD):
                report(what, figure, mean < 0.082, "a mean of 82 ms")
            else:
                report(what, figure, p95 < 1, "a p95 of 1,000 ms")
    _writing_many()


def _writing_many() -> None:
    flags = f"puzzle --json --difficulty hard --seed 1 --count {WRITTEN}".split()
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run([sys.executable, "-m", "mastermind", *flags], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    busy = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) / seconds
    figure = f"{seconds:.1f} s by the clock, with {busy:.1f} of {usable_cores()} cores busy"
    report(f"`puzzle --count {WRITTEN}`, hard, with steps", figure)
