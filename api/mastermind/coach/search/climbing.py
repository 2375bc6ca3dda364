"""Improving a guess one position at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring.patterns import Pattern, Patterns
from mastermind.domain.board import Board


def climb(
    board: Board, guess: Pattern, cost: Callable[[Patterns], NDArray[Any]], steps: int
) -> Pattern:
    """Give each position in turn its cheapest letter, until none changes or the steps run out."""
    letters = np.arange(board.number_of_letters, dtype=np.uint8)
    settled = 0
    for step in range(steps):
        position = step % board.pattern_length
        variants = guess[:, None].repeat(len(letters), axis=1)
        if not board.allow_repeats:  # if the new letter is already in the guess, swap the two
            variants[variants == letters] = guess[position]
        variants[position] = letters
        costs = cost(variants)
        settled += 1
        if costs.min() < costs[guess[position]]:
            guess, settled = variants[:, costs.argmin()], 1
        if settled == board.pattern_length:
            break
    return guess
