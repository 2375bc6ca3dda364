"""The estimates on boards too large to list: how close they are, and how long they take."""

import random
from collections.abc import Iterator
from statistics import median

import numpy as np
from tqdm import tqdm

from benchmarks.coach.report import (
    SLOWEST_HINT_SECONDS,
    SLOWEST_REVIEW_SECONDS,
    name,
    report,
    report_times,
    timed,
)
from mastermind.coach.advice import hint, review
from mastermind.coach.answers import REVIEWED_TURNS, Grade, Hint
from mastermind.coach.grades import grade_by_share
from mastermind.coach.inference.estimate import Estimate
from mastermind.coach.inference.sampling import sample_fits
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from tests.coach.games import draw, habits, one_at_a_time, played, random_game
from tests.coach.inference.brute_force import BruteForce

LARGE_BOARDS = [
    *(Board(12, 8), Board(15, 12), Board(15, 15, False), Board(15, 20)),
    *(Board(15, 40), Board(2, 100), Board(15, 100)),
]


def estimates() -> None:
    """Estimates against brute force and before a win; last guesses; grades and worst times."""
    against_brute_force(Board(12, 8), games=20)
    for board in Board(15, 20), Board(15, 40):
        against_a_wider_sample(board, games=3)
    before_a_winning_hint(Board(15, 20), games=10)
    for board in Board(15, 20), Board(15, 40), Board(15, 100):
        last_guesses(board, games=5)
    for board in LARGE_BOARDS:
        grades_and_times(board)


def follow_hints(board: Board, pattern: str) -> Iterator[tuple[History, Hint, float]]:
    """Yield each history of a game, with the hint that it gets and the seconds that took."""
    history = History(Rules(board))
    while not (history.turns and history.turns[-1].solves):
        advice, seconds = timed(hint, history)
        yield history, advice, seconds
        history = history.after(advice.guess, *compare(pattern, advice.guess))


def against_brute_force(board: Board, games: int) -> None:
    """Every position that is not counted exactly. Half the games follow hints, half are random."""
    rng, truth = random.Random("brute force"), BruteForce(board)
    bound_errors, errors, reply_errors, same_grades = [], [], [], []
    for game in tqdm(range(games), name(board), leave=False, disable=None):
        pattern = draw(board, rng)
        if game % 2:
            guesses = [draw(board, rng) for _ in range(8)]
        else:
            guesses = [advice.guess for _, advice, _ in follow_hints(board, pattern)]
        turns = played(pattern, guesses)
        for before, turn in enumerate(review(History(Rules(board), tuple(turns))).turns):
            if turn.remaining_before.exact:
                continue
            bits = truth.bits(turns[:before])
            bound_errors.append(turn.remaining_before.bits - bits)
            errors.append(abs(turn.remaining_before.estimated_bits - bits))
            reply_bits = truth.expected_bits(turns[:before], turn.guess)
            reply_errors.append(abs(turn.expected_bits - reply_bits))
            if turn.guess != turn.coach_guess:
                coach_bits = truth.expected_bits(turns[:before], turn.coach_guess)
                same_grades.append(turn.grade == grade_by_share(reply_bits, coach_bits))
    what = f"{name(board)}, {len(errors)} positions: estimated_bits is off by"
    report(what, spread(errors), np.percentile(errors, 90) < 0.2, "0.2 at the 90th percentile")
    report("  the upper bound is off by", spread(bound_errors))
    report("  expected_bits is off by", spread(reply_errors))
    report("  the grade is that of the true bits", f"{sum(same_grades)} of {len(same_grades)}")


def against_a_wider_sample(board: Board, games: int) -> None:
    """Beyond brute force, the best reference is a much wider beam, as long as it finds enough."""
    rng, errors = random.Random("wider samples"), {"sampled": [], "Gaussian": []}
    for _ in tqdm(range(games), name(board), leave=False, disable=None):
        turns = random_game(board, 18, rng)[1]
        for length in range(2, len(turns) + 1, 2):
            estimate = Estimate(board, turns[:length])
            reference = sample_fits(estimate.marginals, 20_000)
            if reference and reference.is_large_enough:
                method = "sampled" if estimate.sample else "Gaussian"
                errors[method].append(abs(estimate.bits - reference.bits))
    for method, some in errors.items():
        if some:
            what = f"{name(board)}, {len(some)} {method} estimates differ from a beam of 20,000 by"
            report(what, spread(some))


def before_a_winning_hint(board: Board, games: int) -> None:
    rng = random.Random("winning hints")
    patterns = tqdm(
        [draw(board, rng) for _ in range(games)], name(board), leave=False, disable=None
    )
    left = [list(follow_hints(board, pattern))[-1][1].remaining for pattern in patterns]
    bits = [each.estimated_bits for each in left]
    what = f"{name(board)}, {games} games: estimated_bits before the winning hint"
    report(what, spread(bits), median(bits) < 3, "3 at the median")
    report("  the upper bound there", spread([each.bits for each in left]))


def last_guesses(board: Board, games: int) -> None:
    """How often the hint for the last guess fits, after random guesses and after many slow ones."""
    rng, figures, seconds = random.Random("last guesses"), [], []
    for limit in 10, 15, 20, 30:
        histories = (
            History(Rules(board, limit), tuple(random_game(board, limit - 1, rng)[1]))
            for _ in range(games)
        )
        timings = [timed(hint, history) for history in histories]
        figures.append(f"{sum(advice.can_win for advice, _ in timings)} with a limit of {limit}")
        seconds += [each for _, each in timings]
    report(f"{name(board)}, of {games} last hints, those that fit", ", ".join(figures))
    patterns = [draw(board, rng) for _ in range(games)]
    slow = (played(each, one_at_a_time(board, each, len(each) - 2)) for each in patterns)
    timings = [timed(hint, History(Rules(board, len(turns) + 1), tuple(turns))) for turns in slow]
    report("  after finding letters one at a time", str(sum(each.can_win for each, _ in timings)))
    seconds += [each for _, each in timings]
    report_times("  a last hint", seconds, SLOWEST_HINT_SECONDS)


def grades_and_times(board: Board) -> None:
    """Review a game that follows the hints, and the first 200 turns of each bad habit."""
    rng = random.Random(f"grades on {name(board)}")
    pattern = draw(board, rng)
    _, hints, hint_seconds = map(list, zip(*follow_hints(board, pattern), strict=True))
    games = [played(pattern, [advice.guess for advice in hints])]
    games += [turns[:REVIEWED_TURNS] for turns in habits(board, pattern, rng).values()]
    games.append(played(pattern, slow_drift(board, rng)))
    reviews, review_seconds = [], []
    for turns in tqdm(games, name(board), leave=False, disable=None):
        reviewed, seconds = timed(review, History(Rules(board), tuple(turns)))
        reviews.append([turn.grade for turn in reviewed.turns])
        review_seconds.append(seconds)
        for length in {min(len(turns), most) for most in (40, 170, 200)}:
            last_chance = History(Rules(board, length + 1), tuple(turns[:length]))
            hint_seconds.append(timed(hint, last_chance)[1])
    grades = [grade for some in reviews for grade in some]
    graded = len(grades) - grades.count(None)
    report(f"{name(board)}, turns graded", f"{graded} of {len(grades)}", graded == len(grades))
    good = sum(grade in (Grade.BEST, Grade.GOOD) for grade in reviews[0])
    report("  hints that the review grades good or best", f"{good} of {len(hints)}")
    report_times("  a hint", hint_seconds, SLOWEST_HINT_SECONDS)
    report_times("  a review", review_seconds, SLOWEST_REVIEW_SECONDS)


def slow_drift(board: Board, rng: random.Random) -> list[str]:
    """Guesses that each swap two letters of the last. They tell little, so estimates go on."""
    letters, guesses = list(draw(board, rng)), []
    for _ in range(REVIEWED_TURNS):
        first, second = rng.sample(range(len(letters)), 2)
        letters[first], letters[second] = letters[second], letters[first]
        guesses.append("".join(letters))
    return guesses


def spread(bits: list[float]) -> str:
    middle, high, highest = np.percentile(bits, [50, 90, 100])
    return f"median {middle:.2f}, 90th percentile {high:.2f}, at most {highest:.2f}"
