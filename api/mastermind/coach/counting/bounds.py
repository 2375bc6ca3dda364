"""How many patterns fit where they cannot be listed: a count by formula, or an upper bound."""

from collections.abc import Iterator
from math import log2

from mastermind.coach.answers import Remaining
from mastermind.coach.counting.chernoff import chernoff_bits
from mastermind.coach.counting.inclusion_exclusion import count_fits
from mastermind.domain.board import Board
from mastermind.domain.refusals import ContradictoryFeedback
from mastermind.domain.scoring import Turn

MOST_BOUNDED_TURNS = 1_000


def count_or_bound(board: Board, turns: list[Turn]) -> Iterator[tuple[int, Remaining]]:
    """For each of the distinct `turns`, yield its turn number and what remains after it.

    A bound is the lowest found so far, so it never rises. Raises ContradictoryFeedback at the
    first turn that these methods prove impossible.
    """
    bits, bounds = log2(board.size), chernoff_bits(board, turns[:MOST_BOUNDED_TURNS])
    known_counts: frozenset[tuple[str, int]] = frozenset()  # from guesses of a single letter
    mixed: list[Turn] = []  # the other turns
    for turn, impossible in zip(turns, _obviously_impossible(turns), strict=True):
        if impossible:
            raise ContradictoryFeedback(turn.turn)
        if turn.guess.count(turn.guess[0]) == board.pattern_length:
            known_counts |= {(turn.guess[0], turn.correct_letters)}
        else:
            mixed.append(turn)
        count = count_fits(board, known_counts, mixed[0] if mixed else None)
        exact = count is not None and len(mixed) <= 1
        if count is None:
            count = count_fits(board, known_counts, None)
        bound = next(bounds, bits)
        if count == 0 or bound < 0:
            raise ContradictoryFeedback(turn.turn)
        if count and exact:
            bits = log2(count)
            yield turn.turn, Remaining.exactly(count)
        else:
            bits = min(bits, bound, log2(count or board.size))
            yield turn.turn, Remaining(None, bits, exact=False, estimated_bits=bits)


def _obviously_impossible(turns: list[Turn]) -> Iterator[bool]:
    """Yield for each turn whether its reply is impossible in itself or contradicts an earlier one.

    The same guess must get the same number in place, and the same letters in any order must get
    the same number of correct letters.
    """
    in_place_by_guess: dict[str, int] = {}
    correct_by_letters: dict[str, int] = {}
    for _, guess, correct, in_place in turns:
        letters = "".join(sorted(guess))
        yield (
            in_place > correct
            or (correct, in_place) == (len(guess), len(guess) - 1)
            or (letters[0] == letters[-1] and correct != in_place)
            or in_place_by_guess.setdefault(guess, in_place) != in_place
            or correct_by_letters.setdefault(letters, correct) != correct
        )
