"""The coach's entry points: counting the patterns that fit, hints, grades and reviews.

Each function that takes a history raises ContradictoryFeedback if it proves that no pattern fits.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import fsum
from typing import Any

from mastermind.coach import reasons
from mastermind.coach.answers import REVIEWED_TURNS, GuessGrade, Hint, Remaining, Review, ReviewTurn
from mastermind.coach.counting.census import MOST_KEPT, Census
from mastermind.coach.grades import Outlook, costliest_turn
from mastermind.coach.inference.series import THOROUGH_TURNS, EstimateSeries
from mastermind.coach.positions.listed import ListedPosition
from mastermind.coach.positions.position import CoachPosition
from mastermind.coach.positions.unlisted import UnlistedPosition
from mastermind.coach.search.proofs import always_solvable
from mastermind.coach.spelling import from_plain, plain_history, to_plain
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules


def remaining(history: History, listed: int = 0) -> Remaining:
    """Count the patterns that fit, and list the first `listed` of them."""
    return _remaining(history.rules.board, _position_after(history), listed)


def hint(history: History, listed: int = 0) -> Hint:
    """Choose a legal guess to play next. `listed` is as for `remaining`."""
    board, position = history.rules.board, _position_after(history)
    guess, optimal = position.choice
    # The census caches at most MOST_KEPT patterns. Splitting more would scan the board again.
    counting = 2 < (position.remaining.count or 0) <= MOST_KEPT
    [outlook] = position.outlooks(guess, counting=counting)
    outlook = _in_own_letters(board, outlook)
    return Hint(
        outlook.guess,
        optimal,
        _remaining(board, position, listed),
        can_win=outlook.can_win,
        win_chance=position.win_chance(),
        reason=reasons.for_hint(_moment(history, position), outlook),
    )


def grade(history: History, guess: str) -> GuessGrade:
    """Grade a guess that has not been played yet. An illegal one is refused."""
    history.legal_guesses.check(guess)
    return GuessGrade(**_grade_fields(history, _position_after(history), guess))


def review(history: History) -> Review:
    """Grade the first turns of a game, each by what was known when it was played."""
    positions = pairwise(_positions_of(plain_history(history)))
    turns = tuple(
        ReviewTurn(
            **_grade_fields(history, before, turn.guess),
            turn=turn.turn,
            remaining_before=before.remaining,
            remaining_after=after.remaining,
        )
        for turn, (before, after) in zip(history.turns[:REVIEWED_TURNS], positions, strict=True)
    )
    proven = [turn.turns_lost for turn in turns if turn.turns_lost is not None]
    turns_lost = fsum(proven) if len(proven) == len(history.turns) else None
    estimate = fsum(turn.estimated_turns_lost for turn in turns)
    return Review(turns, turns_lost, estimate, costliest_turn(turns))


def optimal_total(rules: Rules) -> int | None:
    """Return how many guesses best play takes, summed over all patterns, or None without a proof.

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


def _grade_fields(history: History, position: CoachPosition, guess: str) -> dict[str, Any]:
    """Return the fields of a `GuessGrade` at `position`. `history` may have later turns too."""
    board = history.rules.board
    plain = position.outlooks(to_plain(board, guess), position.choice.guess)
    verdict = position.judge(*plain)
    played, coach = (_in_own_letters(board, outlook) for outlook in plain)
    return {
        "guess": guess,
        "consistent": played.can_win,
        "contradicts_turn": played.contradicts_turn,
        "coach_guess": coach.guess,
        "turns_lost": verdict.loss.turns if verdict.loss else None,
        "estimated_turns_lost": verdict.estimated_turns_lost,
        "chance_lost": verdict.loss.chance if verdict.loss and position.guesses_left else None,
        "grade": verdict.grade,
        "estimated": position.estimated,
        "expected_bits": verdict.bits,
        "coach_expected_bits": verdict.coach_bits,
        "reason": reasons.for_grade(_moment(history, position), played, coach, verdict),
    }


def _in_own_letters(board: Board, plain: Outlook) -> Outlook:
    return plain._replace(guess=from_plain(board, plain.guess))


def _moment(history: History, position: CoachPosition) -> reasons.Moment:
    turns = history.turns[: position.after]
    return reasons.Moment(
        history.rules.board,
        turns,
        position.remaining.count,
        position.guesses_left,
        position.few_fit_but_none_found,
    )


def _remaining(board: Board, position: CoachPosition, listed: int) -> Remaining:
    left = position.remaining
    patterns = position.census.first_fits(position.after, listed) if listed > 0 else None
    if patterns is None:
        return left
    return replace(left, patterns=tuple(from_plain(board, pattern) for pattern in patterns))
