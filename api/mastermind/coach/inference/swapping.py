"""Finding one pattern that fits by swapping its letters, where the beam finds none.

Swaps leave the letters' counts alone, and with them every turn's correct letters. Only the numbers
in place are left to repair.
"""

import numpy as np

from mastermind.coach.inference.marginals import Model
from mastermind.coach.scoring.patterns import Pattern, Patterns, encode

BUDGET = 120_000_000  # steps times pairs of positions times turns
MOST_STEPS = 1_000


def swap_until_it_fits(model: Model, start: Pattern) -> Patterns:
    """Rearrange `start` by tabu search until it fits. Return it as one column, or no columns."""
    rng, length, turns = np.random.default_rng(0), len(start), len(model.turns)
    # By position, letter and turn: whether that turn's guess has the letter there.
    _, effects, allowed = model.equations.positions
    # An extra column counts the letters in positions where they are ruled out. Its target is 0.
    in_place = np.dstack([effects[:, :, -turns:], ~allowed])
    targets = np.append(model.equations.targets[-turns:], np.int16(0))
    pattern, positions = start.copy(), np.arange(length)
    frozen_until = np.zeros(length, np.intp)
    for step in range(min(BUDGET // (length**2 * turns), MOST_STEPS)):
        hits = in_place[positions, pattern]
        errors = hits.sum(axis=0, dtype=np.int16) - targets
        if not errors.any():
            return pattern[:, None]
        changes = in_place[:, pattern] - hits[:, None]  # if one position takes another's letter
        errors_after = errors + changes + changes.transpose(1, 0, 2)
        costs = np.einsum("ijk,ijk->ij", errors_after, errors_after, dtype=np.int32)
        frozen = frozen_until > step
        costs[(pattern[:, None] == pattern) | frozen[:, None] | frozen] = np.iinfo(np.int32).max
        pair = np.array(divmod(costs.argmin(), length))
        pattern[pair] = pattern[pair[::-1]]
        # Freeze both positions for a few steps, so that the search does not undo its own swap.
        frozen_until[pair] = step + 2 + rng.integers(length // 10 + 2, size=2)
    return encode(model.board, [])
