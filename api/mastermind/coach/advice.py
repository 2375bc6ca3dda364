"""The coach's three questions: what remains, what to play, and how a game was played."""

from collections.abc import Sequence
from dataclasses import replace

from mastermind.coach.answers import Hint, Remaining, TurnReview
from mastermind.coach.census import Census
from mastermind.coach.exact import always_solvable
from mastermind.coach.patterns import encode
from mastermind.coach.position import Position
from mastermind.coach.sieve import lifetimes
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

REVIEWED_TURNS = 200
COACHED_TURNS = 25  # the review's budget, except on boards that are always solvable


def remaining(board: Board, history: Sequence[Turn]) -> Remaining:
    """How many patterns fit. Raises ContradictoryFeedback if it is proven that none does."""
    return Census(board, history).remaining(len(history))


def hint(board: Board, history: Sequence[Turn]) -> Hint:
    """What to play next. Raises ContradictoryFeedback if it is proven that no pattern fits."""
    return Position(Census(board, history), len(history)).hint


def review(board: Board, history: Sequence[Turn]) -> list[TurnReview]:
    """The first turns of a game, each graded by what was known when it was played."""
    history = history[:REVIEWED_TURNS]
    census = Census(board, history)
    fitted_up_to = lifetimes(board, encode(board, [turn.guess for turn in history]), census.turns)
    position, reviews = Position(census, 0), []
    for before, (turn, last) in enumerate(zip(history, fitted_up_to.tolist(), strict=True)):
        graded = TurnReview(
            turn.turn,
            turn.guess,
            consistent=last >= before,
            contradicts_turn=None if last >= before else last + 1,
            remaining_before=census.remaining(before),
            remaining_after=census.remaining(before + 1),
        )
        if before < COACHED_TURNS or always_solvable(board):
            if not position.listed or census.count(position.after) != census.count(before):
                position = Position(census, before)
            graded = _with_coaching(graded, position)
        reviews.append(graded)
    return reviews


def _with_coaching(graded: TurnReview, position: Position) -> TurnReview:
    bits, coach_bits = position.expected_bits(graded.guess, position.hint.guess)
    return replace(
        graded,
        coach_guess=position.hint.guess,
        turns_lost=position.turns_lost(graded.guess),
        expected_bits=bits,
        coach_expected_bits=coach_bits,
    )
