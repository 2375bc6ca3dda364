"""How quickly the coach answers on the classic board, and how quickly it scores."""

import random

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
from mastermind.coach.scoring.patterns import encode
from mastermind.coach.scoring.replies import replies
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn, compare
from tests.coach.games import all_patterns, draw, on, played, random_game, random_history, split

CLASSIC = Board(6, 4)
REVIEWED_GAMES = 100


def classic() -> None:
    """Hints on 6 x 4 after each kind of opening and after random guesses; then under any rules."""
    rng, openings = random.Random("classic"), ("AAAA", "AAAB", "AABB", "AABC", "ABCD")
    games = [
        [Turn(1, guess, *score)]
        for guess in openings
        for score in split(all_patterns(CLASSIC), guess)
    ]
    games += [random_game(CLASSIC, rng.randint(1, 4), rng)[1] for _ in range(1_000)]
    _time_hints("without a limit", [on(CLASSIC, game) for game in games], slowest=1)

    # Guesses of few letters leave the largest sets that the stored strategy does not hold.
    games += [
        played(draw(CLASSIC, rng), [draw(Board(3, 4), rng) for _ in range(rng.randint(2, 5))])
        for _ in range(500)
    ]
    histories = [on(CLASSIC, game, len(game) + rng.randint(1, 5)) for game in games]
    for _ in range(500):
        rules = Rules(CLASSIC, rng.choice([None, 4, 5, 6]), hard_mode=True)
        histories.append(random_history(rules, rng.randint(1, 3), rng))
    _time_hints("with a limit or in hard mode", histories, SLOWEST_HINT_SECONDS)
    seconds = [
        timed(review, history)[1]
        for history in tqdm(histories[-1_000::3], leave=False, disable=None)
    ]
    report_times("  a review", seconds, SLOWEST_REVIEW_SECONDS)


def _time_hints(kind: str, histories: list, slowest: float) -> None:
    timings = [timed(hint, history) for history in tqdm(histories, leave=False, disable=None)]
    hints, seconds = zip(*timings, strict=True)
    proven = sum(each.optimal for each in hints)
    report(kind, f"{proven:,} of {len(hints):,} proven optimal", proven == len(hints), "all")
    report_times("  a hint", list(seconds), slowest)


def reviews() -> None:
    """Reviews of six random guesses on 6 x 4."""
    rng = random.Random("reviews")
    games = [random_game(CLASSIC, 6, rng)[1] for _ in range(REVIEWED_GAMES)]
    for limit in None, 10:
        seconds = [timed(review, on(CLASSIC, game, limit))[1] for game in games]
        report_times(name(Rules(CLASSIC, limit)), seconds, SLOWEST_REVIEW_SECONDS)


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
