"""Rounding away floating-point noise, so that a history gets the same answer on every machine."""

import numpy as np

from mastermind.coach.scoring.patterns import Floats

# Grid points per unit. The number is arbitrary on purpose: with a round one, simple fractions
# would lie halfway between two points, where the last bit decides which way they go.
GRID = 1_202_604.284


def on_grid(values: Floats) -> Floats:
    """Return the number of the grid point nearest to each value. Always rank by these numbers."""
    return np.rint(values * GRID)


def rounded_bits(bits: float) -> float:
    """Round an estimate to hundredths of a bit, and raise a negative one to zero."""
    return max(0.0, round(round(bits * GRID) / GRID, 2))
