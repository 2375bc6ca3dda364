"""The coach's questions: what remains, what to play, and how well a guess or a game was played.

Each function that takes a history raises ContradictoryFeedback if it proves that no pattern fits.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import pairwise
from math import fsum

from mastermind.coach.answers import GuessGrade, Hint, Remaining, Review, TurnReview
from mastermind.coach.counting.census import Census
from mastermind.coach.grades import costliest_turn
from mastermind.coach.inference.series import EstimateSeries
from mastermind.coach.positions.listed import ListedPosition
from mastermind.coach.positions.position import CoachPosition
from mastermind.coach.positions.unlisted import UnlistedPosition
from mastermind.coach.search.proofs import always_solvable
from mastermind.coach.spelling import from_plain, plain_history, to_plain
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn

REVIEWED_TURNS = 200
THOROUGH_TURNS = 25  # a review grades later turns by quicker methods, except within 6 x 4


def remaining(history: History, listed: int = 0) -> Remaining:
    """Count the patterns that fit, and list the first `listed` of them."""
    return _remaining(history.rules.board, _position_after(history), listed)


def hint(history: History, listed: int = 0) -> Hint:
    """Choose a legal guess to play next. `listed` is as for `remaining`."""
    board, position = history.rules.board, _position_after(history)
    guess, optimal = position.choice
    return Hint(
        from_plain(board, guess),
        optimal,
        _remaining(board, position, listed),
        can_win=position.fits(guess),
        win_chance=position.win_chance(),
    )


def grade(history: History, guess: str) -> GuessGrade:
    """Grade a guess that has not been played yet. An illegal one is refused."""
    history.legal_guesses.check(guess)
    board = history.rules.board
    return _grade(board, _position_after(history), to_plain(board, guess))


def review(history: History) -> Review:
    """Grade the first turns of a game, each by what was known when it was played."""
    board, plain = history.rules.board, plain_history(history)
    positions = pairwise(_positions_of(plain))
    turns = tuple(
        _review_turn(board, turn, before, after)
        for turn, (before, after) in zip(plain.turns[:REVIEWED_TURNS], positions, strict=True)
    )
    proven = [turn.turns_lost for turn in turns if turn.turns_lost is not None]
    turns_lost = fsum(proven) if len(proven) == len(history.turns) else None
    return Review(turns, turns_lost, costliest_turn(turns))


def optimal_total(rules: Rules) -> int | None:
    """Return how many guesses best play takes, summed over all patterns, if quickly proven.

    A lost game counts as the limit plus one.
    """
    return _position_after(History(rules)).least_total()


def _position_after(history: History) -> CoachPosition:
    plain = plain_history(history)
    census = Census(plain.rules.board, plain.turns)
    if len(plain.turns) < census.listed_from:
        return UnlistedPosition(plain, census)
    return ListedPosition(plain, census)


def _positions_of(plain: History) -> Iterator[CoachPosition]:
    """Yield the position before the first turn, and after each turn that a review covers."""
    board = plain.rules.board
    census, estimates = Census(board, plain.turns), EstimateSeries(board)
    for played in range(min(len(plain.turns), REVIEWED_TURNS) + 1):
        if played < census.listed_from:
            yield UnlistedPosition(plain.up_to(played), census, estimates)
        else:
            thorough = played < THOROUGH_TURNS or always_solvable(board)
            yield ListedPosition(plain.up_to(played), census, thorough)


def _grade(board: Board, position: CoachPosition, plain_guess: str) -> GuessGrade:
    graded = position.grade(plain_guess)
    guess, coach_guess = from_plain(board, plain_guess), from_plain(board, graded.coach_guess)
    return replace(graded, guess=guess, coach_guess=coach_guess)


def _review_turn(
    board: Board, turn: Turn, before: CoachPosition, after: CoachPosition
) -> TurnReview:
    return TurnReview(
        **asdict(_grade(board, before, turn.guess)),
        turn=turn.turn,
        remaining_before=before.remaining,
        remaining_after=after.remaining,
    )


def _remaining(board: Board, position: CoachPosition, listed: int) -> Remaining:
    left = position.remaining
    patterns = position.census.first_fits(position.after, listed) if listed > 0 else None
    if patterns is None:
        return left
    return replace(left, patterns=tuple(from_plain(board, pattern) for pattern in patterns))
