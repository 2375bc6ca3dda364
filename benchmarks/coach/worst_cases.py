"""The slowest hints and reviews that we know how to ask for."""

import random
from contextlib import suppress
from itertools import islice, product

from tqdm import tqdm

from benchmarks.coach.play import Record
from benchmarks.coach.report import (
    SLOWEST_HINT_SECONDS,
    SLOWEST_REVIEW_SECONDS,
    name,
    report,
    report_times,
    timed,
)
from mastermind.coach.advice import hint, remaining, review
from mastermind.coach.answers import REVIEWED_TURNS
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.rules import LARGEST_HARD_BOARD, Rules
from mastermind.domain.scoring import Turn, compare
from tests.coach.games import draw, habits, on, played, random_game

BOARDS = [
    *(Board(6, 4), Board(7, 4), Board(15, 3), Board(2, 12), Board(7, 7, False), Board(8, 5)),
    *(Board(14, 4), Board(10, 7), Board(14, 6), Board(2, 23), Board(10, 10, False), Board(12, 8)),
    *(Board(15, 15, False), Board(15, 20), Board(2, 100), Board(4, 60), Board(15, 100)),
]


def awkward() -> None:
    """Hints and reviews after bad habits; very long and false histories; limits and hard mode."""
    for board in BOARDS:
        rng, record, games = random.Random(f"habits on {name(board)}"), Record(), []
        pattern = draw(board, rng)
        starts = habits(board, pattern, rng).values()
        for turns in tqdm(starts, name(board), leave=False, disable=None):
            record.play(on(board, turns), [pattern], games.append)
        more = [len(game.turns) - len(start) for game, start in zip(games, starts, strict=True)]
        report(name(board), f"won after each habit, in {', '.join(map(str, more))} more turns")

        long_histories = [on(board, turns) for turns in _idle_guesses(board)]
        asked = [*long_histories, *_long_and_false(board, rng)]
        asked += [on(board, games[-2].turns[:2], limit) for limit in (3, 4, 5)]
        # Under a limit, each repeat of a guess is a new position.
        games += [*long_histories, on(board, games[0].turns, len(games[0].turns))]
        if board.size <= LARGEST_HARD_BOARD:
            for limit in None, 5:
                record.play(History(Rules(board, limit, True)), [pattern], games.append)
            games.append(_timid_game_in_hard_mode(board, pattern))
        record.seconds += [timed(_hint_or_refusal, history)[1] for history in asked]
        report_times("  a hint", record.seconds, SLOWEST_HINT_SECONDS)
        seconds = [timed(review, game)[1] for game in games]
        report_times("  a review", seconds, SLOWEST_REVIEW_SECONDS)


def _idle_guesses(board: Board) -> list[list[Turn]]:
    """Make histories of many different guesses that keep to letters that the pattern lacks."""
    if not board.allow_repeats:
        return []
    pattern = board.letters[-1] * board.pattern_length
    guesses = (
        islice(map("".join, product(board.letters[:count], repeat=len(pattern))), 10_000)
        for count in (2, 5)
        if count < board.number_of_letters
    )
    return [played(pattern, some) for some in guesses]


def _long_and_false(board: Board, rng: random.Random) -> list[History]:
    true = random_game(board, 10_000, rng)[1]
    lie = true[-1]._replace(letters_in_correct_place=true[-1].correct_letters)
    lies = [turn._replace(guess=draw(board, rng)) for turn in true]
    return [on(board, turns) for turns in (true, [*true[:-1], lie], lies, lies[:170])]


def _timid_game_in_hard_mode(board: Board, pattern: str) -> History:
    """Always play the first pattern that fits, which narrows them down slowly."""
    history = History(Rules(board, hard_mode=True))
    while len(history.turns) < REVIEWED_TURNS:
        [guess] = remaining(history, listed=1).patterns
        history = history.after(guess, *compare(pattern, guess))
        if guess == pattern:
            break
    return history


def _hint_or_refusal(history: History) -> None:
    with suppress(ContradictoryFeedback):
        hint(history)
