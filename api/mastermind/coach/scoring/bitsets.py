"""Counting the patterns that give each reply, 64 patterns to a machine word.

A search that ranks guesses needs only these counts. On short patterns they come several times
faster this way than from scoring each pair.
"""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Patterns
from mastermind.coach.scoring.replies import earlier_copies, letter_counts

Words: TypeAlias = NDArray[np.uint64]  # sets of patterns, a bit for each
Sizes: TypeAlias = NDArray[np.uint16]

WORDS_AT_ONCE = 16_000  # in each set's table, so that all of them stay in the processor's cache
# The work grows as the square of the length, and setting up is too slow for a small job.
LONGEST, FEWEST_PATTERNS, FEWEST_PAIRS = 12, 20, 100_000


def is_quicker(guesses: Patterns, patterns: Patterns) -> bool:
    length, count = patterns.shape
    few_guesses = guesses.shape[1] <= 2 * length
    large = count >= FEWEST_PATTERNS and count * guesses.shape[1] >= FEWEST_PAIRS
    return bool(length <= LONGEST and large and not few_guesses)


def sizes_of_parts(guesses: Patterns, patterns: Patterns) -> Iterator[Sizes]:
    """Yield, for a run of guesses at a time, a row for each reply and a column for each guess.

    The last row is the win. There must be fewer than 65,536 patterns.
    """
    length, count = patterns.shape
    letters = np.arange(int(guesses.max()) + 1)
    # The patterns that have each letter at each position, and that have each number of copies.
    placed = _packed(patterns[:, None] == letters.astype(np.uint8)[:, None])
    held = _packed(letter_counts(patterns, letters) > np.arange(length, dtype="u1")[:, None, None])
    held = np.hstack(list(held))
    copies = earlier_copies(guesses) * np.uint8(len(letters)) + guesses

    step = max(1, WORDS_AT_ONCE // len(held))
    for start in range(0, guesses.shape[1], step):
        run = slice(start, start + step)
        pairs = zip(placed, guesses[:, run], strict=True)
        in_place = _at_least([answers.take(row, axis=1) for answers, row in pairs])
        correct = _at_least([held.take(row, axis=1) for row in copies[:, run]])
        yield _by_reply(correct, in_place, count)


def _packed(answers: NDArray[np.bool_]) -> Words:
    """Turn a table by question, letter and pattern into one by question, word and letter."""
    octets = np.packbits(answers, axis=2)
    padded = np.zeros((*octets.shape[:2], -(-octets.shape[2] // 8) * 8), np.uint8)
    padded[..., : octets.shape[2]] = octets
    return np.ascontiguousarray(padded.view(np.uint64).transpose(0, 2, 1))


def _at_least(answers: list[Words]) -> list[Words]:
    """Return the patterns that are in at least one of these sets, in at least two, and so on."""
    found: list[Words] = []
    for answer in answers:
        for index, earlier in enumerate(found):
            found[index], answer = earlier | answer, earlier & answer
        found.append(answer)
    return found


def _by_reply(correct: list[Words], in_place: list[Words], count: int) -> Sizes:
    """Count the patterns that give each reply.

    First count those with at least c correct letters and at least p in place. The differences
    between those counts give the numbers with exactly c and exactly p.
    """
    length, guesses = len(correct), correct[0].shape[1]
    placed = [np.full(guesses, count, np.uint16), *map(_count, in_place)]
    sizes = np.empty(((length + 1) * (length + 2) // 2, guesses), np.uint16)
    # Row p counts the patterns with more than `total` correct letters and at least p in place.
    with_more = np.zeros((length + 1, guesses), np.uint16)
    for total in reversed(range(length + 1)):
        at_least = np.empty((total + 1, guesses), np.uint16)
        at_least[total] = placed[total]  # the letters in place are correct too
        for hits in range(total):
            enough = correct[total - 1]
            at_least[hits] = _count(enough & in_place[hits - 1] if hits else enough)
        rows = sizes[total * (total + 1) // 2 :][: total + 1]
        np.subtract(at_least, with_more[: total + 1], out=rows)
        rows[:-1] -= rows[1:].copy()
        with_more = at_least
    return sizes


def _count(sets: Words) -> Sizes:
    counts: Sizes = np.add.reduce(np.bitwise_count(sets), axis=0, dtype=np.uint16)
    return counts
