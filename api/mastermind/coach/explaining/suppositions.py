"""Showing a fact by supposing the opposite, and following that to a clash with a reply."""

from collections.abc import Iterator
from functools import cached_property, reduce
from itertools import accumulate, combinations
from operator import or_
from typing import NamedTuple

from mastermind.coach.explaining.consequences import Consequence, Jam, consequences, first_jam
from mastermind.coach.explaining.inferences import (
    Clash,
    Counted,
    Group,
    Inference,
    plain_rules_of_turn,
    rules_of_group,
)
from mastermind.coach.explaining.marks import Facts, MarkedTurn
from mastermind.coach.explaining.pattern_sets import Notes

MOST_TRAILS = 8  # of each length


class Link(NamedTuple):
    """What is supposed, or an inference from there."""

    inference: Inference | None
    shows: Facts  # as far as that is needed
    forces: list[Consequence]  # from the notes, as far as they are needed
    known: Facts  # the notes, and all that has been said up to here


class DeadEnd(NamedTuple):
    """No single fact clashes with a number of a reply, but no pattern that is left gives it."""

    counted: Counted
    turns: Group
    giving_it: int  # the patterns that do
    given: Facts = Facts()


class Supposition(NamedTuple):
    turns: Group
    shows: Facts  # the opposite of what is supposed
    links: tuple[Link, ...]
    end: Clash | DeadEnd | Jam
    left: int  # the patterns that are left at the end


class Trail(NamedTuple):
    inferences: tuple[Inference, ...]
    notes: Notes  # after them


class Refuter:
    """Finds suppositions that the turns of a group refute."""

    def __init__(self, notes: Notes, group: Group) -> None:
        self.notes, self.group, self.marks = notes, group, notes.sets.marks
        self._own_rules = [rule for turn in group for rule in plain_rules_of_turn(self.marks, turn)]
        parts = [part for size in (2, 3) for part in combinations(group, size)]
        self._shared_rules = [rule for part in parts for rule in rules_of_group(self.marks, part)]

    def refutations(self, fact: Facts, most_inferences: int) -> list[Supposition]:
        """Return ways to show `fact`. None is longer than the first that ends plainly."""
        supposed, found = self.notes.adding(fact.opposite()), []
        trails = [Trail((), supposed)]
        for length in range(most_inferences + 1):
            trails = self._extended(trails) if length else trails
            found += [
                self._without_detours(fact, supposed, trail, end)
                for trail in trails
                for end in self._ends(trail.notes)
            ]
            if length == 1:
                found += self._jams(fact, supposed)
            if any(ends_plainly(supposition) for supposition in found):
                break
        return found

    def _jams(self, fact: Facts, supposed: Notes) -> Iterator[Supposition]:
        """Yield suppositions under which a reply demands what the notes have no room for."""
        marks = self.marks
        for rule in self._own_rules:
            for inference in rule.inferences(marks, supposed.facts):
                if supposed.where(inference.shows):
                    continue
                start = self._link(None, fact.opposite(), self.notes.facts, inference.given)
                if jam := first_jam(marks, marks.with_obvious(start.known | inference.shows)):
                    link = self._link(inference, inference.shows, start.known, jam.given)
                    yield Supposition(self.group, fact, (start, link), jam, 0)

    def _link(self, inference: Inference | None, shows: Facts, said: Facts, needed: Facts) -> Link:
        said = self.marks.with_obvious(said | shows)
        forces = consequences(self.marks, said, needed)
        known = reduce(or_, (each.gives for each in forces), said | needed)
        return Link(inference, shows, forces, self.marks.with_obvious(known))

    def _extended(self, trails: list[Trail]) -> list[Trail]:
        longer: dict[Facts, Trail] = {}
        for inferences, notes in trails:
            for rule in self._own_rules:
                for inference in rule.inferences(self.marks, notes.facts):
                    if (
                        len(longer) < MOST_TRAILS
                        and (after := notes.adding(inference.shows)).allowed
                    ):
                        longer.setdefault(after.facts, Trail((*inferences, inference), after))
        return list(longer.values())

    def _ends(self, notes: Notes) -> Iterator[Clash | DeadEnd]:
        for rules in self._own_rules, self._shared_rules:
            if clashes := [clash for rule in rules if (clash := rule.clash(notes.facts))]:
                yield from clashes
                return
        yield from (end for end in self._dead_ends if not notes.allowed & end.giving_it)

    @cached_property
    def _dead_ends(self) -> list[DeadEnd]:
        def dead_end(counted: Counted, turn: MarkedTurn) -> DeadEnd:
            giving_it = self.notes.sets.with_exactly(counted.hits(turn), counted.asked(turn))
            return DeadEnd(counted, (turn,), giving_it)

        return [
            dead_end(each, turn)
            for turn in self.group
            for each in (Counted.RIGHT, Counted.IN_PLACE)
        ]

    def _without_detours(
        self, fact: Facts, supposed: Notes, trail: Trail, end: Clash | DeadEnd
    ) -> Supposition:
        """Keep only what leads to the end."""
        givens = [*(inference.given for inference in trail.inferences), end.given]
        needed, shown = reduce(or_, givens), [inference.shows for inference in trail.inferences]

        def still_ends() -> bool:
            so_far = list(accumulate(shown, or_))
            if isinstance(end, DeadEnd) and end.giving_it & supposed.where(so_far[-1]):
                return False
            return all(map(supposed.implies, so_far, givens[1:]))

        for number, shows in enumerate(shown):
            for part in sorted(shows.each(), key=lambda part: bool(part & needed)):
                shown[number] -= part
                if not still_ends():
                    shown[number] |= part

        notes, said, links = supposed, self.notes.facts, []
        for inference, shows in (None, fact.opposite()), *zip(trail.inferences, shown, strict=True):
            if shows:
                notes = notes.adding(shows) if inference else notes
                links.append(self._link(inference, shows, said, needed & notes.facts))
                said = links[-1].known
        return Supposition(self.group, fact, tuple(links), end, notes.allowed)


def ends_plainly(supposition: Supposition) -> bool:
    end = supposition.end
    return isinstance(end, Jam) or (isinstance(end, Clash) and len(end.turns) == 1)
