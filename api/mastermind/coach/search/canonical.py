"""One fingerprint for sets of patterns that differ only by permuting positions and letters."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Indices, Pattern, Patterns
from mastermind.domain.board import Board

FINGERPRINT_BITS = 56


class CanonicalForm(NamedTuple):
    fingerprint: int
    positions: Indices  # for each position of the canonical form, the position that it came from
    letters: Indices  # and the same for each letter

    def to_canonical(self, pattern: Pattern) -> Pattern:
        return self.letters.argsort()[pattern[self.positions]].astype(np.uint8)

    def from_canonical(self, pattern: Pattern) -> Pattern:
        return self.letters[pattern[self.positions.argsort()]].astype(np.uint8)


def canonical_form(board: Board, patterns: Patterns) -> CanonicalForm:
    """Try each order of the positions, with the letters sorted by counts; keep the lowest hash.

    Two letters can have the same counts without being interchangeable. Equivalent sets may then
    get different fingerprints. That can make a look-up miss, but never gives a wrong plan.
    """
    length, letters = board.pattern_length, board.number_of_letters
    orders = _orders(length)
    if patterns.shape[1] == board.size:  # every order gives the same set
        orders = orders[:1]
    slots = patterns + np.arange(length)[:, None] * letters
    counts = np.bincount(slots.ravel(), minlength=length * letters).reshape(length, letters)
    # For each order and letter, a hash of how often that letter is at each position.
    profiles = (_scramble(np.arange(1, length + 1))[:, None] * counts.astype("u8")[orders]).sum(1)
    summaries = _scramble(profiles).sum(axis=1)
    least = summaries == summaries.min()
    orders, by_profile = orders[least], profiles[least].argsort(axis=1, kind="stable")

    new_names = by_profile.argsort(axis=1)
    renamed = new_names[np.arange(len(orders))[:, None, None], patterns[orders]]
    numbers = (renamed * letters ** np.arange(length)[:, None]).sum(axis=1)
    fingerprints = _scramble(numbers + 1).sum(axis=1) >> np.uint64(64 - FINGERPRINT_BITS)
    best = fingerprints.argmin()
    return CanonicalForm(int(fingerprints[best]), orders[best], by_profile[best])


@cache
def _orders(length: int) -> Indices:
    return np.array(list(permutations(range(length))))


def _scramble(numbers: NDArray[np.integer]) -> NDArray[np.uint64]:
    """Hash each number to 64 bits, as SplitMix64 does. A set's hash is the sum of its members'."""
    mixed: NDArray[np.uint64] = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return mixed ^ (mixed >> np.uint64(31))
