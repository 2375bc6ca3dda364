"""The cost of the Python library: beside the domain alone, and beside release 1.0.0's review."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import product
from math import isclose
from pathlib import Path
from statistics import median

from benchmarks.released import ROOT, released_source
from mastermind import Game
from mastermind.domain import game as domain
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from mastermind.domain.secret import Secret

GUESSES = ("AABB", "CCDD", "EEFF", "ABCD", "FACE")
SEEDS = [seed for seed in range(1_000) if Board(6, 4).derive(seed) not in GUESSES[:-1]]
ROUNDS = 15
EPISODES = 200

# Each runs in a new process, so that neither starts with anything cached. It reads the episodes,
# and prints its processor time, imports included, and the turns lost by each move.
GRADE_EACH_MOVE = """
import json, sys, time
from mastermind import Game

costs = []
for episode in json.load(sys.stdin):
    game = Game(6, 4, seed=episode["seed"])
    for _, guess, _, _ in episode["turns"]:
        costs.append(game.position.grade(guess).turns_lost)
        game.guess(guess)
print(json.dumps([time.process_time(), costs]))
"""
REVIEW_IN_RELEASE = """
import json, sys, time
from mastermind.coach.advice import review
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

costs = []
for episode in json.load(sys.stdin):
    turns = [Turn(*turn) for turn in episode["turns"]]
    costs += [turn.turns_lost for turn in review(Board(6, 4), turns)]
print(json.dumps([time.process_time(), costs]))
"""


def figures() -> Iterator[tuple[str, str]]:
    yield "a seeded 6 x 4 game of five guesses", seeded_game()
    yield f"{EPISODES} episodes with every move graded", graded_episodes()


def play_in_library(seed: int) -> None:
    game = Game(6, 4, seed=seed)
    for guess in GUESSES:
        game.guess(guess)


def play_in_domain(seed: int) -> None:
    game = domain.GameState.start(Secret.make(Rules(Board(6, 4)), seed=seed), 0.0)
    for guess in GUESSES:
        game, _ = game.play(guess, 0.0)


def microseconds_a_game(play: Callable[[int], None]) -> float:
    start = time.process_time()
    for seed in SEEDS:
        play(seed)
    return (time.process_time() - start) / len(SEEDS) * 1e6


def seeded_game() -> str:
    """Alternate the two, and take the median of the rounds' ratios."""
    rounds = [
        (microseconds_a_game(play_in_library), microseconds_a_game(play_in_domain))
        for _ in range(ROUNDS)
    ]
    ratio = median(library / alone for library, alone in rounds)
    library, alone = map(median, zip(*rounds, strict=True))
    return f"{ratio:.2f} times the domain alone ({library:.0f} against {alone:.0f} microseconds)"


def episode(seed: int) -> dict[str, object]:
    """Play as a fair agent might: mostly a pattern that fits, and one time in five any pattern."""
    rng, game = random.Random(f"episode {seed}"), Game(6, 4, seed=seed)
    fitting = every = list(map("".join, product(game.letters, repeat=4)))
    while not game.is_over:
        game.guess(rng.choice(every if rng.random() < 0.2 else fitting))
        last = game.guesses[-1]
        fitting = [pattern for pattern in fitting if compare(pattern, last.guess) == last.score]
    return {"seed": seed, "turns": game.guesses}


def run(program: str, source: Path, episodes: str) -> tuple[float, list[float]]:
    variables = os.environ | {"PYTHONPATH": str(source), "OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], input=episodes, env=variables, text=True
    )
    seconds, costs = json.loads(printed)
    return seconds, costs


def graded_episodes() -> str:
    episodes = json.dumps([episode(seed) for seed in range(EPISODES)])
    seconds, costs = run(GRADE_EACH_MOVE, ROOT / "api", episodes)
    released_seconds, released_costs = run(REVIEW_IN_RELEASE, released_source(), episodes)
    pairs = zip(costs, released_costs, strict=True)
    same = sum(None not in pair and isclose(*pair, abs_tol=1e-9) for pair in pairs)
    return (
        f"{released_seconds / seconds:.1f} times as fast as release 1.0.0's review "
        f"({seconds:.1f} against {released_seconds:.1f} s); "
        f"{same:,} of {len(costs):,} moves get the same proven grade"
    )
