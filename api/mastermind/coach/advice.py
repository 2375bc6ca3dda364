"""The coach's three questions: what remains, what to play, and how a game was played."""

from collections.abc import Sequence
from itertools import islice, permutations, product
from math import log2

from mastermind.coach.answers import Hint, Remaining, TurnReview
from mastermind.domain.board import Board
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.scoring import Turn, compare


def _first(board: Board, count: int) -> list[str]:
    n = board.pattern_length
    every = (
        product(board.letters, repeat=n) if board.allow_repeats else permutations(board.letters, n)
    )
    return ["".join(letters) for letters in islice(every, count)]


def remaining(board: Board, history: Sequence[Turn]) -> Remaining:
    return hint(board, history).remaining


def hint(board: Board, history: Sequence[Turn]) -> Hint:
    if board.size > 50_000:
        played = {turn.guess for turn in history}
        guess = next(g for g in _first(board, len(played) + 1) if g not in played)
        left = (
            Remaining(None, log2(board.size), False) if history else Remaining.exactly(board.size)
        )
        return Hint(guess, False, left)
    fits = _first(board, board.size)
    for turn in history:
        fits = [pattern for pattern in fits if compare(pattern, turn.guess) == turn.score]
        if not fits:
            raise ContradictoryFeedback(turn.turn)
    return Hint(fits[0], len(fits) <= 2, Remaining.exactly(len(fits)))


def review(board: Board, history: Sequence[Turn]) -> list[TurnReview]:
    reviews = []
    for i, turn in enumerate(history[:200]):
        clash = next((t.turn for t in history[:i] if compare(turn.guess, t.guess) != t.score), None)
        before, after = hint(board, history[:i]), remaining(board, history[: i + 1])
        reviews.append(
            TurnReview(
                turn.turn, turn.guess, not clash, clash, before.remaining, after, before.guess
            )
        )
    return reviews
