"""The rules by which a person gets from replies and notes to new facts. Each counts something."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import reduce
from itertools import combinations, pairwise
from operator import and_
from typing import NamedTuple

from mastermind.coach.explaining.marks import Facts, MarkedTurn, Marks, singly

Group = tuple[MarkedTurn, ...]

MOST_CASES = 4
MOST_PAIRED = 8  # all pairs of this many turns are compared; later turns only with the next
# Beyond these sizes, a sentence about two guesses is too much to hold in mind.
MOST_DIFFERENT, MOST_SHARED = 4, 2  # marks


class Kind(Enum):
    """What an inference counts."""

    RIGHT = auto()  # the letters of a guess that the pattern has
    IN_PLACE = auto()
    ELSEWHERE = auto()
    EITHER = auto()  # the few letters of a guess that can be its one in place
    LENGTH = auto()  # the pattern's letters: those that some guesses have right, and the others
    MORE_RIGHT = auto()  # in a second guess than in a first
    MORE_IN_PLACE = auto()
    POSITION = auto()  # the letters that are left for a position
    PLACES_LEFT = auto()  # the places still open to a letter, compared with its copies
    PLACES_TAKEN = auto()  # the places that a letter has, compared with its copies


class Inference(NamedTuple):
    """What the replies of `turns` show, when `given` is known.

    One that shows nothing is a *clash*: no pattern has the given facts and those replies.
    """

    kind: Kind
    turns: Group
    given: Facts
    shows: Facts
    is_full: bool  # True: the count allows no more. False: it needs all that are left
    elsewhere: int = 0  # copies, as many of each letter as are known to be elsewhere


class Tally:
    """Exactly `total` of the `facts` hold."""

    def __init__(self, marks: Marks, kind: Kind, turns: Group, facts: Facts, total: int) -> None:
        self.marks, self.kind, self.turns, self.total = marks, kind, turns, total
        self.facts, self.opposites = facts, marks.opposite(facts)
        self.watched = self.facts | self.opposites
        self._failures = facts.bit_count() - total
        self._limits_letters = marks.board.allow_repeats and (
            kind == Kind.RIGHT or (kind == Kind.LENGTH and not turns)
        )

    def inferences(self, notes: Facts) -> Sequence[Inference]:
        holding, failing = notes & self.facts, notes & self.opposites
        room, spare = self.total - holding.bit_count(), self._failures - failing.bit_count()
        if room < 0 or spare < 0:
            return [Inference(self.kind, self.turns, holding if room < 0 else failing, 0, room < 0)]
        if not (room or spare) or (room and spare and not self._limits_letters):
            return ()
        marks = self.marks
        unknown = self.facts ^ holding ^ marks.opposite(failing)
        too_many, needed = 0 if room else unknown, 0 if spare else unknown
        if room and spare:  # no one letter has more than `room` of them, or lacks more than `spare`
            too_many = unknown & unknown << room & marks.copies_after(room)
            needed = (unknown & unknown << spare & marks.copies_after(spare)) >> spare
        found = []
        if too_many:
            found.append(Inference(self.kind, self.turns, holding, marks.opposite(too_many), True))
        if needed:
            found.append(Inference(self.kind, self.turns, failing, needed, False))
        return found


class Comparison(Tally):
    """The second reply is the first, plus what the second guess adds, less what it drops."""

    def inferences(self, notes: Facts) -> Sequence[Inference]:
        # Only the swap of one letter for another is simple enough to combine with the notes.
        later_copies = self.marks.either_way(self.marks.copies_after(1))
        is_simple = self.facts.bit_count() == 2 and not self.facts & later_copies
        found = super().inferences(notes)
        return [each for each in found if each.shows and (is_simple or not each.given)]


class Sum(Tally):
    """The letters that some guesses have right, and those that they miss, fill the pattern."""

    def inferences(self, notes: Facts) -> Sequence[Inference]:
        marks, found = self.marks, super().inferences(notes)
        if not (marks.board.allow_repeats or marks.false_in(self.facts)):
            return found
        # With repeats or shared letters, readers follow only "the pattern is full". From two
        # guesses they follow it only for letters that neither has, and not for extra copies.
        hard = marks.copies_after(1) if self.turns[1:] else 0
        return [
            each._replace(shows=shows)
            for each in found
            if each.is_full and not each.given & (hard | marks.denied(marks.copies))
            if (shows := each.shows & ~marks.denied(hard)) or not each.shows
        ]


class Either:
    """A guess has one letter in place. A fact that holds whichever letter that is, is certain."""

    def __init__(self, marks: Marks, turn: MarkedTurn) -> None:
        self.marks, self.kind, self.turns = marks, Kind.EITHER, (turn,)
        self.watched = marks.denied(turn.places)

    def inferences(self, notes: Facts) -> Sequence[Inference]:
        marks, barred = self.marks, self.watched & notes
        cases = marks.false_in(self.watched ^ barred)
        if not 2 <= cases.bit_count() <= MOST_CASES:
            return ()
        shows = reduce(and_, map(marks.with_obvious, singly(cases))) & ~notes
        shows &= marks.denied(marks.places)
        return [Inference(self.kind, self.turns, barred, shows, False)] if shows else ()


class Letter:
    """A letter fills as many places as it has copies."""

    def __init__(self, marks: Marks, letter: str) -> None:
        self.marks, self.letter, self.kind, self.turns = marks, letter, Kind.PLACES_LEFT, Group()
        self.places, self.copies = marks.places_of[letter], marks.copies_of[letter]
        self.watched = marks.either_way(self.places | self.copies)

    def inferences(self, notes: Facts) -> Sequence[Inference]:
        marks, false = self.marks, self.marks.false_in(notes)
        taken, left = self.places & notes, self.places & ~false
        held, possible = self.copies & notes, self.copies & ~false
        least, most = held.bit_count(), possible.bit_count()
        found = []
        if (count := left.bit_count()) < most or (count == least and left != taken):
            barred = marks.denied(self.places ^ left)
            if count < least:
                return [Inference(Kind.PLACES_LEFT, (), barred | held, 0, False)]
            if count == least and left != taken:
                found.append(Inference(Kind.PLACES_LEFT, (), barred | held, left ^ taken, False))
            if count < most:
                too_many = marks.denied(marks.copy(self.letter, count + 1))
                found.append(Inference(Kind.PLACES_LEFT, (), barred, too_many, True))
        if (count := taken.bit_count()) > least or (count == most and left != taken):
            limited = taken | marks.denied(self.copies ^ possible)
            if count > most:
                return [Inference(Kind.PLACES_TAKEN, (), limited, 0, True)]
            if count == most and left != taken:
                others = marks.denied(left ^ taken)
                found.append(Inference(Kind.PLACES_TAKEN, (), limited, others, True))
            if count > least:
                enough = marks.copy(self.letter, count)
                found.append(Inference(Kind.PLACES_TAKEN, (), taken, enough, False))
        return found


class Elsewhere:
    """Once a guess's letters that are elsewhere are known, its others are in place or not right."""

    def __init__(self, marks: Marks, turn: MarkedTurn) -> None:
        self.marks, self.turn, self.kind, self.turns = marks, turn, Kind.ELSEWHERE, (turn,)
        self._letters = [
            (letter, turn.places & marks.places_of[letter], turn.copies & marks.copies_of[letter])
            for letter in marks.letters_in(turn.copies)
        ]
        self.watched = marks.denied(turn.places | turn.copies << 1) | turn.copies

    def inferences(self, notes: Facts) -> Sequence[Inference]:
        marks, turn, false = self.marks, self.turn, self.marks.false_in(notes)
        room, known, given, others = turn.right - turn.in_place, 0, 0, []
        for letter, guessed, copies in self._letters:
            held = copies & notes
            if held and (surplus := held.bit_count() - (guessed & ~false).bit_count()) > 0:
                room, given = room - surplus, given | held | marks.denied(guessed & false)
                known |= marks.copy(letter, 1) * (2**surplus - 1)
            else:
                others.append((letter, guessed, held))
        if room:
            return [Inference(Kind.ELSEWHERE, (turn,), given, 0, True, known)] if room < 0 else ()
        return [
            Inference(Kind.ELSEWHERE, (turn,), given | cause, shows & ~notes, is_full, known)
            for each in others
            for cause, shows, is_full in self._not_elsewhere(*each, false)
            if shows & ~notes
        ]

    def _not_elsewhere(
        self, letter: str, guessed: int, held: int, false: int
    ) -> Iterator[tuple[Facts, Facts, bool]]:
        marks, barred = self.marks, guessed & false
        if barred == guessed:
            yield marks.denied(barred), marks.denied(marks.copy(letter, 1)), False
            return
        if held.bit_count() == (guessed ^ barred).bit_count():
            yield held | marks.denied(barred), guessed ^ barred, False
        # A copy in another place would count as elsewhere, unless the guess has none to match it.
        others = marks.places_of[letter] ^ guessed
        lacked = marks.copies_of[letter] & false
        if others and (barred or lacked & marks.copy(letter, guessed.bit_count() + 1)):
            yield marks.denied(barred or lacked & -lacked), marks.denied(others), True


Rule = Tally | Either | Letter | Elsewhere
Rules = Sequence[Sequence[Rule]]  # in tiers; a later tier is used when the earlier ones are stuck


def rules_for(marks: Marks, turns: Sequence[MarkedTurn], in_pairs: bool = True) -> Rules:
    plain: list[Rule] = [Tally(marks, Kind.RIGHT, (t,), t.copies, t.right) for t in turns]
    plain += [Tally(marks, Kind.POSITION, (), places, 1) for places in marks.places_at]
    plain += [Tally(marks, Kind.IN_PLACE, (t,), t.places, t.in_place) for t in turns]
    plain += [Letter(marks, letter) for letter in marks.letters]
    plain += [_length(marks, ())]
    plain += [Elsewhere(marks, turn) for turn in turns if turn.in_place]
    plain += [Either(marks, turn) for turn in turns if turn.in_place == 1]
    harder = [_length(marks, (turn,)) for turn in turns if 0 < turn.right < marks.length]
    if in_pairs:
        pairs = [*combinations(turns[:MOST_PAIRED], 2), *pairwise(turns[MOST_PAIRED - 1 :])]
        harder += [rule for pair in pairs for rule in _rules_of_pair(marks, pair)]
    return plain, harder


def _length(marks: Marks, turns: Group) -> Tally:
    """The pattern's length is the sum of the replies, less what both have, plus what all miss."""
    missed, shared = marks.copies, 0
    for turn in turns:
        missed, shared = missed & ~turn.copies, turn.copies & ~missed
    total = marks.length - sum(turn.right for turn in turns) + shared.bit_count()
    rule = Sum if turns else Tally
    return rule(marks, Kind.LENGTH, turns, missed | marks.denied(shared), total)


def _rules_of_pair(marks: Marks, pair: Group) -> Iterator[Tally]:
    first, second = pair
    for kind, before, after, gain in (
        (Kind.MORE_RIGHT, first.copies, second.copies, second.right - first.right),
        (Kind.MORE_IN_PLACE, first.places, second.places, second.in_place - first.in_place),
    ):
        if before & after and 0 < (before ^ after).bit_count() <= MOST_DIFFERENT:
            added, dropped = after & ~before, before & ~after
            change = added | marks.denied(dropped)
            yield Comparison(marks, kind, pair, change, gain + dropped.bit_count())
    if first.right and second.right and (first.copies & second.copies).bit_count() <= MOST_SHARED:
        yield _length(marks, pair)
