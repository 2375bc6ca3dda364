"""Games for the coach to face, and brute force to check it by. Nothing here uses the coach."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations, product

from mastermind.domain.board import Board
from mastermind.domain.scoring import Score, Turn, compare


@cache
def all_patterns(board: Board) -> tuple[str, ...]:
    if board.allow_repeats:
        return tuple(map("".join, product(board.letters, repeat=board.pattern_length)))
    return tuple(map("".join, permutations(board.letters, board.pattern_length)))


def draw(board: Board, rng: random.Random) -> str:
    pick = rng.choices if board.allow_repeats else rng.sample
    return "".join(pick(board.letters, k=board.pattern_length))


def played(pattern: str, guesses: Iterable[str]) -> list[Turn]:
    return [Turn(n, guess, *compare(pattern, guess)) for n, guess in enumerate(guesses, start=1)]


def told(*rows: tuple[str, int, int]) -> list[Turn]:
    """A history with the replies as given, true or not."""
    return [Turn(n, *row) for n, row in enumerate(rows, start=1)]


def random_game(board: Board, turns: int, rng: random.Random) -> tuple[str, list[Turn]]:
    """A pattern, and so many random guesses that miss it."""
    pattern, guesses = draw(board, rng), []
    while len(guesses) < turns:
        if (guess := draw(board, rng)) != pattern:
            guesses.append(guess)
    return pattern, played(pattern, guesses)


def habits(board: Board, pattern: str, rng: random.Random) -> dict[str, list[Turn]]:
    """Ways in which people play badly, none of which finds the pattern."""
    length, first = board.pattern_length, draw(board, rng)
    if board.allow_repeats:
        each_letter = [letter * length for letter in board.letters]
        one_change = [first[:i] + rng.choice(board.letters) + first[i + 1 :] for i in range(length)]
    else:
        each_letter = [(board.letters * 2)[i : i + length] for i in range(len(board.letters))]
        one_change = [first[:i] + first[i : i + 2][::-1] + first[i + 2 :] for i in range(length)]
    guesses = {
        "one guess fifty times": [first] * 50,
        "each letter in turn": each_letter,
        "a guess, then each letter": [first, *each_letter],
        "one change at a time": [first, *one_change],
        "2,000 random guesses": [draw(board, rng) for _ in range(2_000)],
    }
    return {
        habit: played(pattern, [guess for guess in some if guess != pattern])
        for habit, some in guesses.items()
    }


def fitting(board: Board, history: Sequence[Turn]) -> tuple[str, ...]:
    patterns = all_patterns(board)
    for turn in history:
        patterns = tuple(each for each in patterns if compare(each, turn.guess) == turn[2:])
    return patterns


def split(patterns: Iterable[str], guess: str) -> dict[Score, tuple[str, ...]]:
    parts = defaultdict(list)
    for pattern in patterns:
        parts[compare(pattern, guess)].append(pattern)
    return {score: tuple(part) for score, part in parts.items()}


@cache
def least_total(board: Board, patterns: tuple[str, ...]) -> int:
    """The fewest guesses that find each of the patterns, summed: every guess tried, no pruning."""
    if len(patterns) == 1:
        return 1
    telling = (guess for guess in all_patterns(board) if len(split(patterns, guess)) > 1)
    return min(total_after(board, patterns, guess) for guess in telling)


def total_after(board: Board, patterns: tuple[str, ...], guess: str) -> int:
    parts = split(patterns, guess).values()
    return len(patterns) + sum(least_total(board, part) for part in parts if part != (guess,))
