"""How far a solver gets who looks at one clue at a time, or at two."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations, cycle
from operator import and_

from mastermind.coach.explaining.pattern_sets import Notes


def worked_through(notes: Notes, clues: Sequence[int], at_once: int) -> Notes:
    """Return the notes once no `at_once` clues add to them. A clue is the patterns that fit it.

    The order of the steps makes no difference, so an explanation gets exactly as far.
    """
    groups = [reduce(and_, group) for group in combinations(clues, min(at_once, len(clues)))]
    idle = 0
    for fitting in cycle(groups):
        if idle == len(groups) or is_solved(notes):
            break
        facts = notes.sets.read(notes.allowed & fitting, notes.facts)
        idle = idle + 1 if facts == notes.facts else 1
        notes = Notes(notes.sets, facts, notes.where(facts))
    return notes


def is_solved(notes: Notes) -> bool:
    return notes.facts.size == notes.sets.marks.count
