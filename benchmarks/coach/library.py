"""The speed of the Python library, beside the same game in TextArena.

TextArena is no dependency of ours. To compare, install `textarena==0.7.4` in another environment of
the same Python release, and name that environment's `python` in the variable TEXTARENA_PYTHON.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from statistics import median

from benchmarks.coach.report import report
from mastermind import Game

GUESSES = ("AABB", "CCDD", "EEFF", "ABCD", "FACE")
IN_BRACKETS = ("[1 1 2 2]", "[3 3 4 4]", "[5 5 6 6]", "[1 2 3 4]", "[6 1 3 5]")
SEEDS = range(1_000)
ROUNDS = 15


def library() -> None:
    """Seeded games through the library and through TextArena, in alternate rounds."""
    if python := os.environ.get("TEXTARENA_PYTHON"):
        where = "import sysconfig; print(sysconfig.get_path('purelib'))"
        sys.path.append(subprocess.check_output([python, "-c", where], text=True).strip())
    if not find_spec("textarena"):
        alone = median(microseconds_a_game(play_in_letters) for _ in range(ROUNDS))
        return report("a 6 x 4 game of five guesses", f"{alone:.0f} microseconds; no TextArena")
    play_in_textarena = textarena_player()
    for what, play in ("AABB", play_in_letters), ("[1 1 2 2]", play_in_brackets):
        rounds = [
            (microseconds_a_game(play), microseconds_a_game(play_in_textarena))
            for _ in range(ROUNDS)
        ]
        ratio = median(ours / theirs for ours, theirs in rounds)
        ours, theirs = map(median, zip(*rounds, strict=True))
        report(
            f"a 6 x 4 game of five guesses such as {what}",
            f"{ratio:.2f} of TextArena's time ({ours:.0f} against {theirs:.0f} microseconds)",
            ratio < 1,
            "under 1",
        )


def play_in_letters(seed: int) -> None:
    game = Game(6, 4, max_guesses=20, seed=seed)
    for guess in GUESSES:
        if game.guess(guess).pattern:
            break


def play_in_brackets(seed: int) -> None:
    game = Game(letters="123456", pattern_length=4, max_guesses=20, seed=seed)
    for guess in IN_BRACKETS:
        if game.guess(guess).pattern:
            break


def textarena_player() -> Callable[[int], None]:
    """TextArena at its fastest: one environment for all games, and no wrappers."""
    from textarena.envs.Mastermind.env import MastermindEnv

    environment = MastermindEnv(code_length=4, num_numbers=6, max_turns=20, duplicate_numbers=True)

    def play(seed: int) -> None:
        environment.reset(num_players=1, seed=seed)
        for guess in IN_BRACKETS:
            is_over, _ = environment.step(guess)
            if is_over:
                break

    return play


def microseconds_a_game(play: Callable[[int], None]) -> float:
    start = time.process_time()
    for seed in SEEDS:
        play(seed)
    return (time.process_time() - start) / len(SEEDS) * 1e6
