"""Facts about the pattern in plain words, such as "0 is in but not last"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from mastermind.coach.explaining.marks import Facts, MarkedTurn, Marks, singly

NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
LONGEST_QUOTED = 20  # letters; a longer guess is named by its turn


def number(count: int) -> str:
    """Write a small number in words, since a digit may be one of the game's letters."""
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def ordinal(count: int) -> str:
    if count <= len(ORDINALS):
        return ORDINALS[count - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(count % 10 if count > 20 else 0, "th")
    return f"{count}{ending}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def also(*clauses: str) -> str:
    return ", and ".join(filter(None, clauses))


def joined(clauses: Sequence[str]) -> str:
    """Join clauses so that those with lists of their own stay apart."""
    *others, final = clauses
    if len(others) > 1 and any("," in clause for clause in clauses):
        return f"{'; '.join(others)}; and {final}"
    if others and any(word in clause for clause in clauses for word in (" and ", " or ", " but ")):
        return f"{', '.join(others)}, and {final}"
    return listed(clauses)


class Phrases:
    def __init__(self, marks: Marks) -> None:
        self.marks, letters = marks, marks.letters
        self.noun = "digit" if letters.isdigit() else "letter" if letters.isalpha() else "symbol"

    def guess(self, turn: MarkedTurn) -> str:
        return turn.guess if self.marks.length <= LONGEST_QUOTED else f"guess {turn.turn}"

    def has(self, turn: MarkedTurn, count: int, what: str) -> str:
        return f"{self.guess(turn)} has {number(count) if count else 'nothing'} {what}"

    def its(self, turn: MarkedTurn, count: int, what: str) -> str:
        return f"{self.guess(turn)}'s {number(count)} {what}"

    def placed(self, places: int, last: str = "and") -> str:
        """Name letters in their places, from left to right, as in "A (first) and D (last)"."""
        in_order = sorted(singly(places), key=self.marks.positions_in)
        return listed((f"{self.marks.letters_in(x)[0]} ({self.wheres(x)})" for x in in_order), last)

    def amount(self, count: int, noun: str = "") -> str:
        return f"{number(count)} {noun or self.noun}{'s' * (count > 1)}"

    def wheres(self, places: int, last: str = "and") -> str:
        """Name positions, as in "first, third and last"."""
        final = self.marks.length - 1
        positions = self.marks.positions_in(places)
        return listed(("last" if n == final > 0 else ordinal(n + 1) for n in positions), last)

    def places(self, places: int) -> str:
        return f"the {self.wheres(places)} place{'s' * (len(self.marks.positions_in(places)) > 1)}"

    def room_for(self, letter: str, barred: Facts) -> str:
        left = self.marks.places_of[letter] & ~self.marks.false_in(barred)
        return f"can stand only in {self.places(left)}" if left else "has no place left"

    def copies(self, copies: int, one: str = "") -> str:
        """Name copies of letters, as in "A, two B's and a second copy of C"."""
        firsts, later = [], []
        for letter in self.marks.letters_in(copies):
            its = (copies & self.marks.copies_of[letter]) // self.marks.copy(letter, 1)
            which = [each.bit_length() for each in singly(its)]
            if which[0] == 1:
                firsts.append(f"{number(len(which))} {letter}'s" if which[1:] else one + letter)
            else:
                article = "an" if ordinal(which[0]).startswith(("e", "8", "11", "18")) else "a"
                ordinals = [ordinal(each) for each in which]
                span = f"{ordinals[0]} to {ordinals[-1]}" if which[2:] else listed(ordinals)
                later.append(f"{article} {span} copy of {letter}")
        return listed(firsts + later)

    def facts(self, facts: Facts) -> str:
        return joined(self.clauses(facts))

    def clauses(self, facts: Facts) -> list[str]:
        """Say the facts letter by letter. Letters with the same facts share a clause."""
        marks, facts = self.marks, self.marks.without_obvious(facts)
        letters_by_predicate = defaultdict(list)
        for letter in sorted(marks.letters_in(facts), key=lambda x: self._rank(facts, x)):
            for predicate in self._predicates(facts, letter):
                letters_by_predicate[predicate].append(letter)
        return [
            f"{listed(letters)} {_plural(predicate) if letters[1:] else predicate}"
            for predicate, letters in letters_by_predicate.items()
        ]

    def _rank(self, facts: Facts, letter: str) -> tuple[bool, list[int]]:
        """Return a sort key: positive facts come first, and then positions from left to right."""
        marks = self.marks
        places = (facts | marks.false_in(facts)) & marks.places_of[letter]
        is_so = facts & (marks.places_of[letter] | marks.copies_of[letter])
        return not is_so, marks.positions_in(places)[:1]

    def _predicates(self, facts: Facts, letter: str) -> list[str]:
        marks, found = self.marks, []
        least, most = marks.least_and_most(facts, letter)
        is_limited = most < marks.length
        if most == 0:
            return ["is out"]
        if is_limited and least == most:
            found.append(f"appears exactly {times(most)}")
        else:
            if least:
                found.append("is in" if least == 1 else f"appears at least {times(least)}")
            if is_limited:
                found.append(f"appears at most {times(most)}")
        if placed := facts & marks.places_of[letter]:
            found.append(f"is {self.wheres(placed)}")
        if barred := marks.false_in(facts) & marks.places_of[letter]:
            start = f"{found.pop()} but" if found and found[-1].startswith("is") else "is"
            found.append(f"{start} not {self.wheres(barred, 'or')}")
        return found


def _plural(predicate: str) -> str:
    verb, rest = predicate.split(" ", 1)
    return f"{'are' if verb == 'is' else 'each appear'} {rest}"
