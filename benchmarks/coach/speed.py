"""How quickly the coach answers on the classic board, and how quickly it scores."""

import json
import os
import random
import subprocess
import sys
from statistics import fmean

from tqdm import tqdm

from benchmarks.coach.report import (
    SLOWEST_HINT_SECONDS,
    SLOWEST_REVIEW_SECONDS,
    name,
    report,
    report_times,
    timed,
)
from benchmarks.released import released_source
from mastermind.coach.advice import hint, review
from mastermind.coach.scoring.patterns import encode
from mastermind.coach.scoring.replies import replies
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn, compare
from tests.coach.games import all_patterns, draw, on, played, random_game, random_history, split

CLASSIC = Board(6, 4)
REVIEWED_GAMES = 100
# It reviews one game for each line that it reads, so that the two releases can take turns.
REVIEW_IN_RELEASE = """
import json, sys, time
from mastermind.coach.advice import review
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

for line in sys.stdin:
    turns, start = [Turn(*turn) for turn in json.loads(line)], time.process_time()
    turns_lost = [turn.turns_lost for turn in review(Board(6, 4), turns)]
    print(json.dumps([turns_lost, time.process_time() - start]), flush=True)
"""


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
    seconds = [timed(review, history)[1] for history in tqdm(histories[-1_000::3], leave=False)]
    report_times("  a review", seconds, SLOWEST_REVIEW_SECONDS)


def _time_hints(kind: str, histories: list, slowest: float) -> None:
    timings = [timed(hint, history) for history in tqdm(histories, leave=False)]
    hints, seconds = zip(*timings, strict=True)
    proven = sum(each.optimal for each in hints)
    report(kind, f"{proven:,} of {len(hints):,} proven optimal", proven == len(hints), "all")
    report_times("  a hint", list(seconds), slowest)


def reviews() -> None:
    """Reviews of six random guesses on 6 x 4, in turn with release 1.0.0."""
    rng, same = random.Random("reviews"), 0
    released_seconds, seconds = [], {None: [], 10: []}
    with subprocess.Popen(
        [sys.executable, "-c", REVIEW_IN_RELEASE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(released_source())},
        text=True,
    ) as release:
        for _ in tqdm(range(REVIEWED_GAMES), leave=False):
            game = random_game(CLASSIC, 6, rng)[1]
            print(json.dumps(game), file=release.stdin, flush=True)
            released_turns_lost, taken = json.loads(release.stdout.readline())
            released_seconds.append(taken)
            for limit in seconds:
                reviewed, taken = timed(review, on(CLASSIC, game, limit))
                seconds[limit].append(taken)
                if limit is None:
                    same += [turn.turns_lost for turn in reviewed.turns] == released_turns_lost
    report(
        "the same turns lost", f"{same} of {REVIEWED_GAMES} games", same == REVIEWED_GAMES, "all"
    )
    for limit, taken in seconds.items():
        now, then = fmean(taken), fmean(released_seconds)
        figure = f"{then / now:.0f} times as fast ({now * 1e3:.1f} against {then * 1e3:.0f} ms)"
        report(name(Rules(CLASSIC, limit)), figure, then / now >= 30, "30 times")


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
