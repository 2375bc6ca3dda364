"""The inferences that people make from replies. Nearly all of them are a matter of counting."""

from enum import Enum, auto
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

from mastermind.coach.explaining.marks import Facts, MarkedTurn, Marks

Group = tuple[MarkedTurn, ...]


class Counted(Enum):
    RIGHT = auto()  # a guess's letters that the pattern has
    IN_PLACE = auto()
    ELSEWHERE = auto()
    SEATS = auto()  # the places where the right letters can stand
    UNAVOIDABLE = auto()  # the copies of a letter that cannot help being in place
    MISSED_LETTERS = auto()  # the pattern's letters that none of the guesses has
    MISSED_PLACES = auto()  # the places that none of the guesses has right
    MORE_RIGHT = auto()  # in the second guess than in the first
    MORE_IN_PLACE = auto()

    @property
    def by_place(self) -> bool:
        return self in (
            Counted.IN_PLACE,
            Counted.UNAVOIDABLE,
            Counted.MISSED_PLACES,
            Counted.MORE_IN_PLACE,
        )

    @property
    def in_words(self) -> str:
        return "in place" if self.by_place else "right"

    @property
    def is_missed(self) -> bool:
        return self in (Counted.MISSED_LETTERS, Counted.MISSED_PLACES)

    @property
    def is_change(self) -> bool:
        return self in (Counted.MORE_RIGHT, Counted.MORE_IN_PLACE)

    def asked(self, turn: MarkedTurn) -> int:
        return turn.places if self.by_place else turn.copies

    def hits(self, turn: MarkedTurn) -> int:
        return turn.in_place if self.by_place else turn.right

    def missed_by(self, marks: Marks, turns: Group) -> int:
        every_mark = marks.places if self.by_place else marks.copies
        return every_mark ^ reduce(or_, map(self.asked, turns))

    def shared_by(self, turns: Group) -> int:
        return reduce(or_, (a & b for a, b in combinations(map(self.asked, turns), 2)), 0)

    def change(self, first: MarkedTurn, second: MarkedTurn) -> Facts:
        """Return the facts that favour the second guess: what it adds, and not what it drops."""
        before, after = self.asked(first), self.asked(second)
        return Facts(after & ~before, before & ~after)


class Inference(NamedTuple):
    """What the replies of `turns` show, when `given` is known."""

    counted: Counted
    turns: Group
    given: Facts
    shows: Facts
    no_more: bool  # it shows that there is no room for more, and not that all the rest are needed
    elsewhere: int = 0  # the copies that are known to be elsewhere, where those are counted

    @property
    def keeps_in_place(self) -> bool:
        """Whether it shows that a letter can be nowhere but where the guess has it."""
        return self.counted == Counted.ELSEWHERE and self.no_more


class Clash(NamedTuple):
    """Facts that the replies of `turns` do not allow, since they make a count wrong `by` this."""

    counted: Counted
    turns: Group
    given: Facts
    by: int


class Tally(NamedTuple):
    """What replies say, in one form for all: exactly `total` of the `facts` hold."""

    counted: Counted
    turns: Group
    facts: Facts
    total: int

    def inferences(self, marks: Marks, notes: Facts) -> list[Inference]:
        unknown = self.facts.marks & ~notes.marks
        if not unknown:
            return []
        holding, failing = self.facts & notes, self.facts.opposite() & notes
        room = self.total - holding.size  # how many more hold
        spare = unknown.bit_count() - room  # how many more fail
        open_facts = self.facts.about(unknown)
        if self.counted.is_missed:
            open_facts = Facts(open_facts.true)  # what follows for the shared marks is less plain
        too_many = open_facts.opposite() if room == 0 else Facts()
        needed = open_facts if spare == 0 else Facts()
        of_copies = self.counted in (Counted.RIGHT, Counted.MISSED_LETTERS)
        if room and spare and of_copies:
            too_many, needed = _limits_of_each_letter(marks, open_facts.true, room, spare)
        found = []
        for given, shows, no_more in (holding, too_many, True), (failing, needed, False):
            if shows:
                letter, *others = marks.letters_in(shows.marks)
                if self.counted == Counted.RIGHT and not others:  # its other copies are no cause
                    given = given.about(~marks.copies_of[letter])
                found.append(Inference(self.counted, self.turns, given, shows, no_more))
        return found

    def clash(self, notes: Facts) -> Clash | None:
        holding, failing = self.facts & notes, self.facts.opposite() & notes
        if (over := holding.size - self.total) > 0:
            return Clash(self.counted, self.turns, holding, over)
        if (under := self.facts.size - failing.size - self.total) < 0:
            return Clash(self.counted, self.turns, failing, under)
        return None


def _limits_of_each_letter(marks: Marks, copies: int, room: int, spare: int) -> tuple[Facts, Facts]:
    """Of these copies `room` are true, so no one letter has more, or lacks more than `spare`."""
    too_many = needed = 0
    for its_copies in marks.copies_of.values():
        run = copies & its_copies  # of neighbouring bits
        too_many |= run & run << room
        needed |= run & run >> spare
    return Facts(false=too_many), Facts(true=needed)


class Elsewhere(NamedTuple):
    """A reply's letters that are right but not in place. It is used like a `Tally`."""

    turn: MarkedTurn
    marks: Marks

    def inferences(self, marks: Marks, notes: Facts) -> list[Inference]:
        """Once all of them are known, any other letter of the guess is in place or not right."""
        count, given = self._known(notes)
        if count != self.turn.right - self.turn.in_place:
            return []
        found = []
        for letter in marks.letters_in(self.turn.places):
            if given.marks & marks.of_letter[letter]:
                continue
            guessed, held = self.turn.places & marks.places_of[letter], self._held(letter, notes)
            barred, others = guessed & notes.false, marks.places_of[letter] ^ guessed
            extra = marks.copy(letter, guessed.bit_count() + 1) & notes.false if others else 0
            options = []
            if held and held.bit_count() == (guessed ^ barred).bit_count():
                options.append((Facts(held, barred), Facts(true=guessed ^ barred), False))
            if barred == guessed:
                options.append((Facts(false=barred), Facts(false=marks.copy(letter, 1)), False))
            elif barred or extra:  # a copy in another place would have one of these to match
                cause = barred or (extra if marks.board.allow_repeats else 0)
                options.append((Facts(false=cause), Facts(false=others), True))
            found += [
                Inference(
                    Counted.ELSEWHERE, (self.turn,), given | own, shows - notes, stays, given.true
                )
                for own, shows, stays in options
                if shows - notes
            ]
        return found

    def clash(self, notes: Facts) -> Clash | None:
        count, given = self._known(notes)
        over = count - (self.turn.right - self.turn.in_place)
        return Clash(Counted.ELSEWHERE, (self.turn,), given, over) if over > 0 else None

    def _known(self, notes: Facts) -> tuple[int, Facts]:
        """Count the letters that are surely elsewhere, and return the facts that show it."""
        count, given = 0, Facts()
        for letter in self.marks.letters_in(self.turn.copies & notes.true):
            guessed, held = (
                self.turn.places & self.marks.places_of[letter],
                self._held(letter, notes),
            )
            if (surplus := held.bit_count() - (guessed & ~notes.false).bit_count()) > 0:
                count, given = count + surplus, given | Facts(held, guessed & notes.false)
        return count, given

    def _held(self, letter: str, notes: Facts) -> int:
        return self.turn.copies & self.marks.copies_of[letter] & notes.true


class Seats(NamedTuple):
    """Each letter that is right stands somewhere. It is used like a `Tally`."""

    turn: MarkedTurn
    marks: Marks

    def inferences(self, marks: Marks, notes: Facts) -> list[Inference]:
        """If they can stand in only as many places as they are, no other letter stands there."""
        theirs, seats = self._places_and_seats(notes)
        others = sum(marks.places_at[position] for position in seats) & ~theirs & ~notes.false
        if len(seats) != self.turn.right or not others:
            return []
        possible = self.turn.copies & ~notes.false
        if possible.bit_count() == self.turn.right or len(marks.letters_in(possible)) == 1:
            return []  # it is plainer to say which letters are in
        given = Facts(false=theirs & notes.false)
        return [Inference(Counted.SEATS, (self.turn,), given, Facts(false=others), True)]

    def clash(self, notes: Facts) -> Clash | None:
        theirs, seats = self._places_and_seats(notes)
        given, by = Facts(false=theirs & notes.false), len(seats) - self.turn.right
        return Clash(Counted.SEATS, (self.turn,), given, by) if by < 0 else None

    def _places_and_seats(self, notes: Facts) -> tuple[int, list[int]]:
        theirs = self.marks.places_of_all(self.turn.guess)
        return theirs, self.marks.positions_in(theirs & ~notes.false)


def seats_for(marks: Marks, turn: MarkedTurn, notes: Facts) -> int:
    """Return the places that are still open to the letters of a guess."""
    return marks.places_of_all(turn.guess) & ~notes.false


class Unavoidable(NamedTuple):
    """A letter that is in, with too few other places, must be where the guess has it."""

    turn: MarkedTurn

    def inferences(self, marks: Marks, notes: Facts) -> list[Inference]:
        """If that makes up the reply, it takes all those other places, and no more is in place."""
        turn, found = self.turn, []
        for letter in marks.letters_in(turn.copies & notes.true):
            places, held = marks.places_of[letter], notes.true & marks.copies_of[letter]
            away, others = places & ~turn.places & ~notes.false, turn.places & ~places
            unavoidable = held.bit_count() - away.bit_count()
            is_news = unavoidable > (turn.places & places & notes.true).bit_count()
            if is_news and unavoidable + (others & notes.true).bit_count() == turn.in_place:
                given = Facts(held | others & notes.true)
                if shows := Facts(away, others & ~notes.true) - notes:
                    found.append(Inference(Counted.UNAVOIDABLE, (turn,), given, shows, True))
        return found


PlainRule = Tally | Elsewhere | Seats  # these can be used under a supposition
Rule = PlainRule | Unavoidable


def rules_of_turn(marks: Marks, turn: MarkedTurn) -> list[Rule]:
    return [*plain_rules_of_turn(marks, turn), *([Unavoidable(turn)] if turn.in_place else [])]


def plain_rules_of_turn(marks: Marks, turn: MarkedTurn) -> list[PlainRule]:
    missed = Facts(marks.copies ^ turn.copies)
    rules: list[PlainRule] = [
        Tally(Counted.RIGHT, (turn,), Facts(turn.copies), turn.right),
        Tally(Counted.IN_PLACE, (turn,), Facts(turn.places), turn.in_place),
    ]
    if 0 < turn.right < marks.length:
        rules.append(Tally(Counted.MISSED_LETTERS, (turn,), missed, marks.length - turn.right))
        rules.append(Seats(turn, marks))
    if turn.in_place:
        rules.append(Elsewhere(turn, marks))
    return rules


def rules_of_group(marks: Marks, group: Group) -> list[Tally]:
    """Return what adding the replies up shows, and for two of them, what comparing them shows."""
    rules = []
    for counted in Counted.MISSED_LETTERS, Counted.MISSED_PLACES:
        # The pattern's length is the sum of the replies, less what two share, plus what all miss.
        missed, shared = counted.missed_by(marks, group), counted.shared_by(group)
        total = marks.length - sum(map(counted.hits, group)) + shared.bit_count()
        if len(group) == 2 or not reduce(and_, map(counted.asked, group)):
            rules.append(Tally(counted, group, Facts(missed, shared), total))
    if len(group) == 2:
        for counted in Counted.MORE_RIGHT, Counted.MORE_IN_PLACE:
            first, second = sorted(group, key=counted.hits)
            # The second reply is the first, plus what the second guess adds, less what it drops.
            change = counted.change(first, second)
            total = counted.hits(second) - counted.hits(first) + change.false.bit_count()
            rules.append(Tally(counted, (first, second), change, total))
    return rules
