"""Which positions each book holds."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from mastermind.coach.scoring.patterns import Indices
from mastermind.coach.search.canonical import canonical_form
from mastermind.coach.search.costs import Plan
from mastermind.coach.search.symmetry import representatives
from tools.strategies.solver import Solver

Entry = tuple[Indices, list[Plan]]

# The coach's own search is quick on smaller sets than these, under any limit.
LARGE_AFTER_TWO_GUESSES, LARGE_AFTER_MORE = 12, 48


def best_play(solver: Solver, opening: int | None = None) -> list[Entry]:
    """List the positions that arise when the best guess is always played, without a limit."""
    entries = []

    def follow(members: Indices, guess: int | None = None) -> Plan:
        guess = solver.best(members)[1] if guess is None else guess
        later = [follow(part) for part in solver.parts(members, guess)]
        needed = 1 + max((plan.guesses_needed for plan in later), default=0)
        plan = solver.plan(guess, needed, len(members) + sum(plan.cost for plan in later))
        if plan.cost > 2 * len(members):  # otherwise the coach sees the best guess at a glance
            entries.append((members, [plan]))
        return plan

    follow(solver.everything, opening)
    return entries


def any_play(solver: Solver) -> Iterator[Entry]:
    """Yield every large set that legal guesses can leave, with its plans for every limit."""
    for members in _large_sets(solver):
        least, under_limits = solver.best(members)[0], []
        for left in count(3):  # with fewer guesses left, the coach needs no search
            cost, guess = solver.best(members, left)
            if cost == least:
                yield members, [solver.plan(guess, left, cost), *under_limits]
                break
            under_limits.append(solver.plan(guess, left, cost))


def _large_sets(solver: Solver) -> list[Indices]:
    """List one of each family of alike sets, breadth first."""
    found, seen, latest = {}, set(), [solver.everything]
    for guesses_played in count(1):
        large = LARGE_AFTER_TWO_GUESSES if guesses_played <= 2 else LARGE_AFTER_MORE
        earlier, latest = latest, []
        for members in earlier:
            for part in _parts_over(large, solver, members):
                if (exact_name := hash(part.tobytes())) in seen:
                    continue
                seen.add(exact_name)
                name = canonical_form(solver.board, solver.patterns[:, part]).fingerprint
                if name not in found:
                    found[name] = part
                    latest.append(part)
        if not latest:
            return [solver.everything, *found.values()]


def _parts_over(size: int, solver: Solver, members: Indices) -> Iterator[Indices]:
    """Yield each part of more than `size` patterns that a legal guess can leave."""
    if len(members) <= size:
        return
    guesses = np.flatnonzero(representatives(solver.board, members))
    if solver.tables.fitting_only:
        guesses = np.intersect1d(guesses, members)
    table = solver.tables.replies[np.ix_(guesses, members)]
    for reply in range(solver.tables.kinds):
        in_part = table == reply
        for row in in_part[in_part.sum(axis=1) > size]:
            yield members[row]
