"""The cost of the Python library, beside the domain alone."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks.coach.report import report
from mastermind import Game
from mastermind.domain.board import Board
from mastermind.domain.game import GameState
from mastermind.domain.rules import Rules
from mastermind.domain.secret import Secret

GUESSES = ("AABB", "CCDD", "EEFF", "ABCD", "FACE")
SEEDS = [seed for seed in range(1_000) if Board(6, 4).derive(seed) not in GUESSES[:-1]]
ROUNDS = 15


def library() -> None:
    """Seeded games through the library and through the domain alone, in alternate rounds."""
    rounds = [
        (microseconds_a_game(play_in_library), microseconds_a_game(play_in_domain))
        for _ in range(ROUNDS)
    ]
    ratio = median(whole / alone for whole, alone in rounds)
    whole, alone = map(median, zip(*rounds, strict=True))
    report(
        "a 6 x 4 game of five guesses",
        f"{ratio:.2f} times the domain alone ({whole:.0f} against {alone:.0f} microseconds)",
    )


def play_in_library(seed: int) -> None:
    game = Game(6, 4, seed=seed)
    for guess in GUESSES:
        game.guess(guess)


def play_in_domain(seed: int) -> None:
    game = GameState.start(Secret.make(Rules(Board(6, 4)), seed=seed), 0.0)
    for guess in GUESSES:
        game, _ = game.play(guess, 0.0)


def microseconds_a_game(play: Callable[[int], None]) -> float:
    start = time.process_time()
    for seed in SEEDS:
        play(seed)
    return (time.process_time() - start) / len(SEEDS) * 1e6
