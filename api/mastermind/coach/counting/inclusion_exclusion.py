"""Counting without listing: after one guess of any kind and any number of one-letter guesses."""

from collections import Counter
from functools import lru_cache
from math import comb, perm

from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

BUDGET = 120_000  # terms of the sum


@lru_cache(maxsize=256)
def count_fits(board: Board, known: frozenset[tuple[str, int]], turn: Turn | None) -> int | None:
    """Count the patterns with the `known` counts of letters that fit `turn`; None if over budget.

    "Exactly b in place" is hard to count, but "these j positions agree" is not, and the first is
    an alternating sum of the second. The sum is built up letter by letter.
    """
    _, guess, correct, in_place = turn or Turn(0, "", 0, 0)
    length, counts = board.pattern_length, dict(known)
    named = [*sorted(counts), *sorted(set(guess) - set(counts))]
    others = board.number_of_letters - len(named)
    # Each key is (letters used, correct letters among them, positions that agree with the guess).
    ways = Counter({(0, 0, 0): 1})
    work = 0
    for letter in named:
        guessed, before, ways = guess.count(letter), ways, Counter()
        for (used, matched, agreed), number in before.items():
            most = length - used if board.allow_repeats else min(1, length - used)
            least = length - used if letter == named[-1] and not others else 0
            for copies in range(least, most + 1):
                matches = min(copies, guessed)
                now_used, now_matched = used + copies, matched + matches
                if now_matched > correct or now_used - now_matched > length - correct:
                    break
                work += 1 + matches
                if counts.get(letter, copies) != copies:
                    continue
                for agree in range(matches + 1):
                    free = copies - agree
                    ways[now_used, now_matched, agreed + agree] += (
                        number * comb(guessed, agree) * comb(used - agreed + free, free)
                    )
            if work > BUDGET:
                return None
    total = 0
    for (used, matched, agreed), number in ways.items():
        if matched == correct:
            rest = length - used
            fillings = others**rest if board.allow_repeats else perm(others, rest)
            sign = -1 if (agreed - in_place) % 2 else 1
            total += sign * comb(agreed, in_place) * number * comb(length - agreed, rest) * fillings
    return total
