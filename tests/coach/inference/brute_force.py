"""Exact counts over every pattern of a board as large as 12 x 8. Nothing here uses the coach.

A pattern is a left half and a right half. Its letters in place are the sum of the halves', and its
correct letters depend only on which letters each half holds. So the halves are tallied by those
two things, and all their pairs are counted by multiplying the tallies.
"""

from collections import Counter
from itertools import product
from math import log2

import numpy as np

from mastermind.domain.scoring import Score


class BruteForce:
    """For a board with repeats and an even length."""

    def __init__(self, board):
        self.letters, self.length = board.letters, board.pattern_length
        self.halves = np.array(list(product(range(len(self.letters)), repeat=self.length // 2)))
        counts = (self.halves[:, :, None] == np.arange(len(self.letters))).sum(axis=1)
        self.bags, self.bag_of_half = np.unique(counts.astype("i1"), axis=0, return_inverse=True)

    def bits(self, turns):
        return log2(sum(self.parts(turns, self.letters[0] * self.length).values()))

    def expected_bits(self, turns, guess):
        sizes = self.parts(turns, guess).values()
        return sum(size * log2(sum(sizes) / size) for size in sizes) / sum(sizes)

    def parts(self, turns, guess):
        """Return how many of the patterns that fit `turns` give each reply to `guess`."""
        bags_fit = np.ones((len(self.bags), len(self.bags)), bool)
        for turn in turns:
            bags_fit &= self._correct_letters(turn.guess) == turn.correct_letters
        # Two halves go together if the left's hits in each turn are those that the right lacks.
        left, right = np.stack([self._hits(turn.guess) for turn in turns], axis=2)
        lacking = [turn.letters_in_correct_place for turn in turns] - right
        keys = np.unique(np.vstack([left, lacking]), axis=0, return_inverse=True)[1].reshape(2, -1)
        half = self.length // 2
        tallies = np.zeros((2, half + 1, len(self.bags), keys.max() + 1))
        for tally, hits, key in zip(tallies, self._hits(guess), keys, strict=True):
            np.add.at(tally, (hits, self.bag_of_half, key), 1)
        tallies = tallies[..., np.intersect1d(*keys)]
        parts, correct = Counter(), self._correct_letters(guess)[bags_fit]
        for left_hits, right_hits in product(np.flatnonzero(tallies.any(axis=(0, 2, 3))), repeat=2):
            pairs = (tallies[0, left_hits] @ tallies[1, right_hits].T)[bags_fit]
            for total, size in enumerate(np.bincount(correct, pairs)):
                parts[Score(total, int(left_hits + right_hits))] += int(size)
        return +parts

    def _correct_letters(self, guess):
        """Return them by the left half's bag of letters and the right half's."""
        return sum(
            np.minimum(copies[:, None] + copies, guess.count(letter))
            for letter, copies in zip(self.letters, self.bags.T, strict=True)
            if letter in guess
        )

    def _hits(self, guess):
        """Return each half's letters in place, as the left half and as the right."""
        sides = np.array([self.letters.index(letter) for letter in guess]).reshape(2, 1, -1)
        return (self.halves == sides).sum(axis=2)
