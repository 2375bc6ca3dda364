"""The rules, programs and patterns of one run of the arena, read from its flags."""

import os
import re
import secrets
import shlex
import shutil
import sys
from argparse import Namespace
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, Self

from mastermind.cli.cores import usable_cores
from mastermind.cli.flags import CLASSIC_GUESSES
from mastermind.cli.terminal.questions import TypedRules
from mastermind.domain.board import Board
from mastermind.domain.match_settings import MATCH_GUESSES
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.rules import Rules
from mastermind.domain.secret import SEED
from mastermind.domain.wording import quote

DEFAULT_GAMES = 100
MOST_GAMES = 100_000
DEFAULT_TIMEOUT = "5"
SHORTEST_TIMEOUT, LONGEST_TIMEOUT = 0.01, 3600
JOBS = Bounds("number of games at once", 1, 200)


class Competitor(NamedTuple):
    command: str
    arguments: list[str]


@dataclass(frozen=True)
class Tournament:
    rules: Rules
    competitors: list[Competitor]
    seed: int
    patterns: list[str]
    timeout: float
    jobs: int

    @classmethod
    def from_flags(cls, flags: Namespace) -> Self:
        rules = TypedRules.from_flags(flags).or_classic()
        if rules.max_guesses is None:
            rules = replace(rules, max_guesses=default_guess_limit(rules.board))
        MATCH_GUESSES.check(rules.max_guesses)
        seed = secrets.randbelow(SEED.most + 1) if flags.seed is None else SEED.read(flags.seed)
        return cls(
            rules,
            [read_command(command) for command in flags.commands],
            seed,
            draw_patterns(rules.board, seed, read_games(flags.games, rules.board)),
            read_timeout(flags.timeout or DEFAULT_TIMEOUT),
            usable_cores() if flags.jobs is None else JOBS.read(flags.jobs),
        )


def default_guess_limit(board: Board) -> int:
    """Allow one guess for each halving of the board's patterns. Good play needs fewer.

    On a short pattern a guess tests few letters, so also allow one guess for each letter.
    """
    halvings = board.size.bit_length() - 1
    return min(max(CLASSIC_GUESSES, halvings, board.number_of_letters), MATCH_GUESSES.most)


def read_command(command: str) -> Competitor:
    # On Windows a backslash is part of a path, and escapes nothing.
    escaped = command.replace("\\", "\\\\") if os.name == "nt" else command
    try:
        words = [command] if is_python_file(command) else shlex.split(escaped)
    except ValueError as error:
        raise InvalidRequest(f"Cannot read the command {quote(command)}: {error}.") from None
    if not words:
        raise InvalidRequest("One of the commands is empty; give it or leave it out.")
    arguments = [os.path.expanduser(word) for word in words]
    if is_python_file(arguments[0]) and (os.name == "nt" or not shutil.which(arguments[0])):
        arguments.insert(0, sys.executable)  # the Python that can import mastermind
    return Competitor(command.strip(), arguments)


def is_python_file(path: str) -> bool:
    return path.endswith(".py") and os.path.isfile(path)  # noqa: PTH113 (it never raises)


def read_games(typed: str | None, board: Board) -> int:
    if typed is None:
        return min(DEFAULT_GAMES, board.size)
    if typed.strip().lower() != "all":
        name = "number of games, each with a different pattern,"
        return Bounds(name, 1, min(MOST_GAMES, board.size)).read(typed)
    if board.size > MOST_GAMES:
        raise InvalidRequest(f"This board has over {MOST_GAMES:,} patterns; give --games a number.")
    return board.size


def read_timeout(typed: str) -> float:
    number = re.fullmatch(r"\s*([0-9]*\.?[0-9]+)\s*s?\s*", typed)
    if number and SHORTEST_TIMEOUT <= float(number[1]) <= LONGEST_TIMEOUT:
        return float(number[1])
    raise InvalidRequest(
        f"The timeout must be from {SHORTEST_TIMEOUT} to {LONGEST_TIMEOUT:,} seconds, "
        f"such as 5 or 0.5, not {quote(typed)}."
    )


def draw_patterns(board: Board, seed: int, games: int) -> list[str]:
    """Return different patterns. With the same seed, a longer run begins with the same ones."""
    patterns: dict[str, None] = {}
    draws = count()
    while len(patterns) < games:
        patterns[board.derive(f"arena:{seed}:{next(draws)}")] = None
    return list(patterns)
