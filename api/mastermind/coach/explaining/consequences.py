"""What follows from the notes alone, found the way that a person fills in a Sudoku."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, combinations
from typing import NamedTuple

from mastermind.coach.explaining.marks import Facts, Marks


class Because(Enum):
    ONLY_LETTER = auto()  # that is left for a place
    ONLY_PLACES = auto()  # that are left for a letter that is in
    TOO_FEW_PLACES = auto()
    ALL_PLACED = auto()  # so the letter is nowhere else
    TAKEN_BY_TWO = auto()  # letters that are in, and that have no other places
    PATTERN_FULL = auto()
    ALL_NEEDED = auto()  # to fill the pattern
    NO_OTHER_WAY = auto()  # true, but for no cause as plain as those


class Consequence(NamedTuple):
    because: Because
    needs: Facts
    gives: Facts


class Jam(NamedTuple):
    """Facts that leave a place without a letter, or a letter without its places."""

    given: Facts
    places: int = 0  # those of the empty position


def consequences(marks: Marks, said: Facts, wanted: Facts) -> list[Consequence]:
    """Return the links from what has been `said` to the `wanted` facts, which follow from it."""
    found: list[tuple[Consequence, Facts]] = []  # each with all that it adds
    following = _following(marks, said)
    while wanted - said and (step := next(following, None)):
        found.append((step[0], step[1] - said))
        said = step[1]
    leap = marks.without_obvious(wanted - said)
    kept = [Consequence(Because.NO_OTHER_WAY, Facts(), leap)] if leap else []
    asked = wanted
    for consequence, added in reversed(found):
        if used := added & wanted:
            wanted |= consequence.needs
            if consequence.because == Because.PATTERN_FULL:
                letters = sum(marks.of_letter[letter] for letter in marks.letters_in(used.marks))
                consequence = consequence._replace(gives=consequence.gives.about(letters))
            if consequence.because == Because.ALL_PLACED:  # worth saying only if it is the point
                consequence = consequence._replace(gives=added & asked)
            if consequence.gives:
                kept.insert(0, consequence)
    return kept


def first_jam(marks: Marks, said: Facts) -> Jam | None:
    """Follow facts that no pattern has, until that shows."""
    for known in chain([said], (known for _, known in _following(marks, said))):
        if known.true & known.false:
            return None
        for letter, places in marks.places_of.items():
            held = known.true & marks.copies_of[letter]
            if (places & ~known.false).bit_count() < held.bit_count():
                return Jam(Facts(held, places & known.false))
        for places in marks.places_at:
            if not places & ~known.false:
                return Jam(Facts(false=places), places)
    return None


def _following(marks: Marks, said: Facts) -> Iterator[tuple[Consequence, Facts]]:
    """Yield each consequence, the nearest first, with all that is known after it."""
    before = None
    while said != before:
        before = said
        for consequence in _plain_consequences(marks, before):
            if consequence.gives - said and not consequence.gives & said.opposite():
                said = marks.with_obvious(said | consequence.gives)
                yield consequence, said


def _plain_consequences(marks: Marks, said: Facts) -> Iterator[Consequence]:
    for places in marks.places_at:
        if (possible := places & ~said.false).bit_count() == 1 and not possible & said.true:
            yield Consequence(Because.ONLY_LETTER, said.about(places), Facts(true=possible))
    for letter, places in marks.places_of.items():
        possible, placed = places & ~said.false, places & said.true
        least, most = marks.least_and_most(said, letter)
        barred, counts = Facts(false=places & said.false), said.about(marks.copies_of[letter])
        if possible.bit_count() < most:
            too_many = marks.copy(letter, possible.bit_count() + 1)
            yield Consequence(Because.TOO_FEW_PLACES, barred, Facts(false=too_many))
        if possible != placed and possible.bit_count() == least:
            needs = barred | Facts(counts.true)
            yield Consequence(Because.ONLY_PLACES, needs, Facts(true=possible))
        if possible != placed and placed.bit_count() == most:
            needs = Facts(placed, counts.false)
            yield Consequence(Because.ALL_PLACED, needs, Facts(false=possible ^ placed))
    for pair in combinations(marks.letters_in(said.true & marks.copies), 2):
        theirs = marks.places_of_all(pair)
        held = said.true & (marks.copies_of[pair[0]] | marks.copies_of[pair[1]])
        positions = marks.positions_in(theirs & ~said.false)
        if len(positions) == held.bit_count() and not theirs & said.true:
            others = sum(marks.places_at[position] for position in positions) & ~theirs
            needs = Facts(held, theirs & said.false)
            yield Consequence(Because.TAKEN_BY_TWO, needs, Facts(false=others))
    held, possible = marks.copies & said.true, marks.copies & ~said.false
    if held != possible and held.bit_count() == marks.length:
        yield Consequence(Because.PATTERN_FULL, Facts(held), Facts(false=possible ^ held))
    if held != possible and possible.bit_count() == marks.length:
        needs = Facts(false=marks.copies & said.false)
        yield Consequence(Because.ALL_NEEDED, needs, Facts(true=possible))
