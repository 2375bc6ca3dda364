"""`make bench-coach`, or `make bench-coach ONLY="exhaustive classic"`.

Times are this process's processor time, on one thread. The first two parts together redraw
docs/coach.svg.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when NumPy loads

import platform
import random
import resource
import sys
from itertools import islice, product
from pathlib import Path
from statistics import median

import numpy as np
from tqdm import tqdm

from benchmarks.coach.play import Record, name, play_board, timed
from mastermind.coach.advice import hint, review
from mastermind.coach.patterns import encode
from mastermind.coach.scoring import replies
from mastermind.domain.board import Board
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.scoring import Turn, compare
from tests.coach.games import all_patterns, draw, habits, played, random_game, split
from tests.coach.published import OPTIMAL_TOTALS

CLASSIC = Board(6, 4)
MEAN_TARGETS = {
    Board(12, 8): (200, 8.8),
    Board(15, 15, allow_repeats=False): (50, 19),
    Board(15, 20): (50, 22),
    Board(15, 100): (10, 155),
}
AWKWARD_BOARDS = [
    *(CLASSIC, Board(7, 4), Board(15, 3), Board(2, 12), Board(7, 7, False), Board(8, 5)),
    *(Board(14, 4), Board(10, 7), Board(14, 6), Board(2, 23), Board(10, 10, False), Board(12, 8)),
    *(Board(15, 15, False), Board(15, 20), Board(2, 100), Board(4, 60), Board(15, 100)),
]
records: dict[str, Record] = {}


def report(what: str, figure: str, met: bool | None = None, target: str = "") -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"  {verdict:6} {what}: {figure}" + f" (target: {target})" * bool(target), flush=True)


def report_times(what: str, seconds: list[float], limit: float) -> None:
    figure = f"median {median(seconds) * 1e3:,.0f} ms, worst {max(seconds) * 1e3:,.0f} ms"
    report(what, figure, max(seconds) <= limit, f"{limit * 1e3:,.0f} ms")


def hint_limit(board: Board) -> float:
    return {CLASSIC: 1, Board(8, 5): 0.25, Board(14, 4): 0.25}.get(board, 2)


def exhaustive() -> None:
    """Every pattern of each board."""
    targets = {
        **{board: (total, f"{total:,}") for board, total in OPTIMAL_TOTALS.items()},
        Board(10, 4, allow_repeats=False): (None, "none; 26,274 is optimal"),
        Board(8, 5): (179_750, "under 179,751"),
        Board(14, 4): (6.72 * 14**4, "6.72 a game"),
    }
    for board, (most, target) in targets.items():
        record = play_board(board, None)
        proven = (
            f"{len(record.seconds) - record.unproven:,} of {len(record.seconds):,} hints proven"
        )
        figure = f"{record.total:,} guesses, {record.mean:.4f} a game, at most {max(record.turns)}"
        report(name(board), f"{figure}; {proven}", most and record.total <= most, target)
        if board.size > 1_000:
            report_times("  a hint", record.seconds, hint_limit(board))
        if board in (CLASSIC, Board(8, 5), Board(14, 4)):
            records[name(board)] = record


def sampled() -> None:
    """Seeded games on the boards that are too large for that."""
    for board, (games, most) in MEAN_TARGETS.items():
        record = records[name(board)] = play_board(board, games)
        figure = f"{record.mean:.2f} ± {record.standard_error:.2f}, at most {max(record.turns)}"
        report(f"{name(board)}, {games} games", figure, record.mean <= most, str(most))
        report_times("  a hint", record.seconds, hint_limit(board))


def classic() -> None:
    """Hints on 6 x 4 after each kind of opening with each reply, and after random guesses."""
    rng, openings = random.Random("classic"), ("AAAA", "AAAB", "AABB", "AABC", "ABCD")
    histories = [
        [Turn(1, guess, *score)]
        for guess in openings
        for score in split(all_patterns(CLASSIC), guess)
    ]
    histories += [random_game(CLASSIC, rng.randint(1, 4), rng)[1] for _ in range(1_000)]
    timings = [timed(hint, CLASSIC, history) for history in tqdm(histories, leave=False)]
    hints, seconds = zip(*timings, strict=True)
    proven = sum(each.optimal for each in hints)
    report("proven optimal", f"{proven:,} of {len(hints):,}", proven == len(hints), "all")
    report_times("a hint", list(seconds), hint_limit(CLASSIC))
    report("the median", f"{median(seconds) * 1e3:.1f} ms", median(seconds) <= 0.02, "20 ms")


def awkward() -> None:
    """Hints to the end of the game after bad habits; very long and false histories; reviews."""
    for board in AWKWARD_BOARDS:
        rng, record, games = random.Random(f"habits on {name(board)}"), Record(), []
        pattern = draw(board, rng)
        starts = habits(board, pattern, rng).values()
        for history in tqdm(starts, name(board), leave=False):
            record.play(board, history, [pattern], games.append)
        more = [len(game) - len(start) for game, start in zip(games, starts, strict=True)]
        report(name(board), f"won after each habit, in {', '.join(map(str, more))} more turns")
        longest = random_game(board, 10_000, rng)[1]
        lie = longest[-1]._replace(letters_in_correct_place=longest[-1].correct_letters)
        lies = [turn._replace(guess=draw(board, rng)) for turn in longest]
        for history in longest, [*longest[:-1], lie], lies, lies[:170], *idle_guesses(board):
            record.seconds.append(timed(hint_or_refusal, board, history)[1])
        report_times("  a hint", record.seconds, hint_limit(board))
        reviews = [timed(review, board, game)[1] for game in [*games, *idle_guesses(board)]]
        report_times("  a review", reviews, 5)


def idle_guesses(board: Board) -> list[list[Turn]]:
    """Histories of many different guesses that keep to letters that the pattern lacks."""
    if not board.allow_repeats:
        return []
    pattern = board.letters[-1] * board.pattern_length
    guesses = (
        islice(map("".join, product(board.letters[:count], repeat=len(pattern))), 10_000)
        for count in (2, 5)
        if count < board.number_of_letters
    )
    return [played(pattern, some) for some in guesses]


def hint_or_refusal(board: Board, history: list[Turn]) -> object:
    try:
        return hint(board, history)
    except ContradictoryFeedback as refusal:
        return refusal


def scoring() -> None:
    """1,000 guesses against 1,000 patterns, beside the domain's scorer; the best of five runs."""
    for board in CLASSIC, Board(8, 5), Board(14, 4), Board(15, 20), Board(15, 100):
        rng = random.Random("scoring")
        words = [draw(board, rng) for _ in range(1_000)]
        arrays = encode(board, words)
        fast = min(timed(replies, arrays, arrays)[1] for _ in range(5)) / len(words) ** 2
        runs = (timed(list, map(compare, words * 20, words[::-1] * 20))[1] for _ in range(5))
        plain = min(runs) / (len(words) * 20)
        figure = (
            f"{plain / fast:,.0f} times ({fast * 1e9:.1f} ns a pair against {plain * 1e9:,.0f})"
        )
        report(name(board), figure, plain / fast >= 300, "300 times")


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> None:
    parts = {part.__name__: part for part in (exhaustive, sampled, classic, awkward, scoring)}
    chosen = sys.argv[1:] or list(parts)
    if unknown := set(chosen) - set(parts):
        sys.exit(f"There is no part {min(unknown)}; choose from {', '.join(parts)}.")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}")
    at_start = peak_megabytes()
    for part in chosen:
        print(f"{part}: {parts[part].__doc__}")
        parts[part]()
    extra = peak_megabytes() - at_start
    report("peak memory above the start's", f"{extra:.0f} MB", extra <= 200, "200 MB")
    if {"exhaustive", "sampled"} <= set(chosen):
        from benchmarks.coach.plot import plot  # only now: Matplotlib would count as memory

        plot(records, Path(__file__).parents[2] / "docs" / "coach.svg")


if __name__ == "__main__":
    main()
