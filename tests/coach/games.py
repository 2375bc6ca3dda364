"""Games for the coach to face, and brute force to check it by. Nothing here uses the coach."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations, product
from math import inf, log2
from typing import NamedTuple

from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Score, Turn, compare

Words = tuple[str, ...]


@cache
def all_patterns(board: Board) -> tuple[str, ...]:
    if board.allow_repeats:
        return tuple(map("".join, product(board.letters, repeat=board.pattern_length)))
    return tuple(map("".join, permutations(board.letters, board.pattern_length)))


def all_guesses(board: Board) -> tuple[str, ...]:
    return all_patterns(_of_guesses(board))


def draw_guess(board: Board, rng: random.Random) -> str:
    return draw(_of_guesses(board), rng)


def _of_guesses(board: Board) -> Board:
    size = board.number_of_letters, board.pattern_length
    return Board(*size, board.allow_repeats_in_guesses, board.letters)


def lock(letters: int, length: int) -> Board:
    """A board whose guesses may repeat letters, and whose patterns may not."""
    return Board(letters, length, allow_repeats=False, repeats_only_in_guesses=True)


def legal_guesses(history: History) -> tuple[str, ...]:
    rules = history.rules
    return fitting(_of_guesses(rules.board), history.turns if rules.hard_mode else ())


def draw(board: Board, rng: random.Random) -> str:
    pick = rng.choices if board.allow_repeats else rng.sample
    return "".join(pick(board.letters, k=board.pattern_length))


def played(pattern: str, guesses: Iterable[str]) -> list[Turn]:
    return [Turn(n, guess, *compare(pattern, guess)) for n, guess in enumerate(guesses, start=1)]


def told(*rows: tuple[str, int, int]) -> list[Turn]:
    """A history with the replies as given, true or not."""
    return [Turn(n, *row) for n, row in enumerate(rows, start=1)]


def on(board: Board, turns: Iterable[Turn] = (), limit: int | None = None) -> History:
    return History(Rules(board, limit), tuple(turns))


def random_history(rules: Rules, turns: int, rng: random.Random) -> History:
    """So many legal guesses, drawn at random. In hard mode they may find the pattern and go on."""
    if not rules.hard_mode:
        return History(rules, tuple(random_game(rules.board, turns, rng)[1]))
    pattern, history = draw(rules.board, rng), History(rules)
    fits = all_guesses(rules.board)
    for _ in range(turns):
        guess = rng.choice(fits)
        history = history.after(guess, *compare(pattern, guess))
        fits = split(fits, guess)[history.turns[-1].score]
    return history


def random_game(board: Board, turns: int, rng: random.Random) -> tuple[str, list[Turn]]:
    """A pattern, and so many random guesses that miss it."""
    pattern, guesses = draw(board, rng), []
    while len(guesses) < turns:
        if (guess := draw_guess(board, rng)) != pattern:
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


def one_at_a_time(board: Board, pattern: str, positions: int) -> list[str]:
    """Start from all A, and find so many positions in turn by trying each other letter there."""
    guesses = ["A" * len(pattern)]
    for position, right in enumerate(pattern[:positions]):
        for letter in board.letters[1 : max(1, board.letters.index(right)) + 1]:
            guesses.append((pattern[:position] + letter).ljust(len(pattern), "A"))
    return guesses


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


def entropy(patterns: Sequence[str], guess: str) -> float:
    shares = [len(part) / len(patterns) for part in split(patterns, guess).values()]
    return -sum(share * log2(share) for share in shares)


class Outcome(NamedTuple):
    """Of playing every one of some patterns. The lesser of two outcomes is the better."""

    lost: int
    total: int  # guesses; a lost game counts as one more than were left


def best_outcome(history: History) -> Outcome:
    """What best play achieves from here: every legal guess is tried, with no pruning."""
    return _best(*_state(history))


def outcome_after(history: History, guess: str) -> Outcome:
    return _after(*_state(history), guess)


def _state(history: History) -> tuple:
    patterns, left = fitting(history.rules.board, history.turns), history.guesses_left or inf
    return history.rules.hard_mode, legal_guesses(history), patterns, left


@cache
def _best(hard_mode: bool, legal: Words, patterns: Words, left: float) -> Outcome:
    if left == 0:
        return Outcome(len(patterns), len(patterns))
    if len(patterns) == 1:
        return Outcome(0, 1)
    telling = (guess for guess in legal if len(_parts(patterns, guess)) > 1)
    return min(_after(hard_mode, legal, patterns, left, guess) for guess in telling)


def _after(hard_mode: bool, legal: Words, patterns: Words, left: float, guess: str) -> Outcome:
    later = [
        _best(hard_mode, _parts(legal, guess)[score] if hard_mode else legal, part, left - 1)
        for score, part in _parts(patterns, guess).items()
        if part != (guess,)
    ]
    return Outcome(
        sum(each.lost for each in later), len(patterns) + sum(each.total for each in later)
    )


_parts = cache(split)
