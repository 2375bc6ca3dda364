"""Facts about the pattern in plain words, such as "0 is in but not last"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import or_

from mastermind.coach.explaining.consequences import Because, Consequence
from mastermind.coach.explaining.marks import Facts, Marks

NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def number(count: int) -> str:
    """In words as far as that reads well, since a digit may be one of the game's letters."""
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def amount(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def ordinal(count: int) -> str:
    """No board that can be explained has a choice of letters beyond the 19th position."""
    return ORDINALS[count - 1] if count <= len(ORDINALS) else f"{count}th"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def joined(clauses: Sequence[str]) -> str:
    """Join clauses so that those with lists of their own stay apart."""
    *others, final = clauses
    if len(others) > 1 and any("," in clause for clause in clauses):
        return f"{'; '.join(others)}; and {final}"
    if others and any(word in clause for clause in clauses for word in (" and ", " or ", " but ")):
        return f"{', '.join(others)}, and {final}"
    return listed(clauses)


def supposed(clause: str) -> str:
    """Turn "A is in" into "A were in"."""
    return re.sub(r"\bappears\b", "appeared", re.sub(r"\bis\b", "were", clause))


def would(clauses: str) -> str:
    """Turn "A is in" into "A would be in", so that nobody notes it down as a fact."""
    for pattern, replacement in (
        (r"\b(?:is|are) (not|also)\b", r"would \1 be"),
        (r"\b(is|are)\b", "would be"),
        (r"\b(each )?appears?\b", r"would \1appear"),
        (r"\bcan\b", "could"),
    ):
        clauses = re.sub(pattern, replacement, clauses)
    return clauses


class Phrases:
    def __init__(self, marks: Marks) -> None:
        self.marks, letters = marks, marks.letters
        self.noun = "digit" if letters.isdigit() else "letter" if letters.isalpha() else "symbol"

    def where(self, position: int) -> str:
        if position == self.marks.length - 1 > 0:
            return "last"
        return "in the middle" if (position, self.marks.length) == (1, 3) else ordinal(position + 1)

    def place(self, position: int) -> str:
        where = self.where(position)
        return "the middle" if where == "in the middle" else f"the {where} place"

    def places(self, positions: list[int], last: str = "and") -> str:
        if len(positions) == 1:
            return self.place(*positions)
        names = (self.where(position).removeprefix("in the ") for position in positions)
        return f"the {listed(names, last)} {'places' if last == 'and' else 'place'}"

    def wheres(self, places: int, last: str) -> str:
        return listed(map(self.where, self.marks.positions_in(places)), last)

    def copies(self, copies: int, last: str = "and") -> str:
        """Name copies of letters, as in "A, two Bs and a second C"."""
        firsts, later = [], []
        for letter in self.marks.letters_in(copies):
            which = self.marks.times_in(copies, letter)
            if which[0] == 1:
                firsts.append(letter if len(which) == 1 else f"{number(len(which))} {letter}'s")
            elif len(which) == 1:
                later.append(
                    f"{'an' if which[0] in (8, 11, 18) else 'a'} {ordinal(which[0])} {letter}"
                )
            else:
                later.append(f"{number(len(which))} more {letter}'s")
        return listed(firsts + later, last)

    def name(self, marks: int, last: str = "and") -> str:
        """Name some copies, or else some places, as in "A in the first place"."""
        if marks & self.marks.copies:
            return self.copies(marks, last)
        placed = []
        for letter in self._in_reading_order(Facts(marks)):
            positions = self.marks.positions_in(marks & self.marks.places_of[letter])
            placed.append(f"{letter} in {self.places(positions, last)}")
        return listed(placed, last)

    def supplies(self, copies: int, needed: int) -> str:
        """Name letters that could fill some places, with the limit of each that falls short."""
        letters = self.marks.letters_in(needed)
        plenty = self.marks.copies_of[letters[0]] if len(letters) == 1 else 0
        most = f"at most {self.copies(copies & ~plenty)}" if copies & ~plenty else ""
        return " and ".join(filter(None, [f"copies of {letters[0]}" if plenty else "", most]))

    def plainest(self, facts: Facts, known: Facts) -> Facts:
        """Prefer "A is out" or "B is first" to "A is not first", where they are known."""
        marks = self.marks
        for letter in marks.letters_in(facts.false):
            copies = marks.copies_of[letter]
            stronger = copies if facts.false & copies else marks.copy(letter, 1)
            facts |= Facts(false=stronger & known.false)
        for position in marks.positions_in(marks.without_obvious(facts).false):
            facts |= Facts(true=marks.places_at[position] & known.true)
        return facts

    def left(self, consequences: list[Consequence]) -> str:
        """Finish the sentence "That leaves..."."""
        parts: list[str] = []
        for because, run in groupby(consequences, key=lambda each: each.because):
            if because == Because.TAKEN_BY_TWO:
                parts += [self._taken_by_two(each.needs) for each in run]
                continue
            gives = [each.gives for each in run]
            if because == Because.ONLY_LETTER:  # one letter's places do not depend on each other
                by_letter = groupby(gives, key=lambda facts: self.marks.letters_in(facts.true))
                gives = [reduce(or_, same) for _, same in by_letter]
            elif because != Because.ONLY_PLACES:
                gives = [reduce(or_, gives)]
            parts += [listed(self._left(because, facts)) for facts in gives]
        return ", then ".join(parts)

    def _taken_by_two(self, needs: Facts) -> str:
        letters = self.marks.letters_in(needs.true)
        positions = self.marks.positions_in(self.marks.places_of_all(letters) & ~needs.false)
        return f"only {self.places(positions)} for {listed(letters)}, which fill them"

    def _left(self, because: Because, facts: Facts) -> Iterator[str]:
        marks = self.marks
        for letter in self._in_reading_order(facts.about(marks.places)):
            if positions := marks.positions_in(facts.true & marks.places_of[letter]):
                places = self.places(positions)
                yield {
                    Because.ONLY_LETTER: f"only {letter} for {places}",
                    Because.ONLY_PLACES: f"only {places} for {letter}",
                }.get(because, f"no choice but {letter} for {places}")
        barred = defaultdict[str, list[str]](list)
        for letter in marks.letters_in(facts.false & marks.places):
            positions = marks.positions_in(facts.false & marks.places_of[letter])
            barred[self.places(positions, "or")].append(letter)
        for places, letters in barred.items():
            if because == Because.ALL_PLACED:
                yield f"no {listed(letters, 'or')} to spare for {places}"
            else:
                yield f"no way to put {listed(letters, 'or')} in {places}"
        if lacked := marks.without_obvious(facts).false & marks.copies:
            space = "place" if because == Because.TOO_FEW_PLACES else "room"
            yield f"no {space} for {self.copies(lacked, 'or')}"
        if held := facts.true & marks.copies:
            if because == Because.ALL_NEEDED:
                yield f"just {self.copies(held)} to fill the pattern"
            else:
                yield f"no way to fill the pattern without {self.copies(held)}"

    def facts(self, facts: Facts, known: Facts, are_new: bool = False) -> str:
        """Say the facts, apart from those that go without saying. `known` includes them."""
        if not facts:
            return ""
        marks, facts = self.marks, self.marks.without_obvious(facts)
        limit, facts = self._common_limit(facts, known)
        placed, counted, barred = (defaultdict[str, list[str]](list) for _ in range(3))
        for letter in self._in_reading_order(facts):
            own = facts.about(marks.of_letter[letter])
            how_many = self._how_many(letter, own.about(marks.copies), known)
            where_not = self._where_not(letter, own.false & marks.places, known)
            where = f"is {self.wheres(own.true, 'and')}" if own.true & marks.places else ""
            if where and are_new and known.true & marks.places_of[letter] & ~own.true:
                where = f"is also{where.removeprefix('is')}"
            elif where and where_not.startswith("is not"):
                where, where_not = f"{where} and{where_not.removeprefix('is')}", ""
            if how_many == "is in" and where_not.startswith("is not"):
                how_many, where_not = f"is in but{where_not.removeprefix('is')}", ""
            placed[where].append(letter)
            counted[how_many].append(letter)
            barred[where_not].append(letter)
        bars = self._about_letters(barred)
        if len(bars) > 2:
            bars = min(bars, self.by_position(facts.false, known), key=lambda it: len("".join(it)))
        return joined(self._about_letters(placed) + self._about_letters(counted) + limit + bars)

    def _common_limit(self, facts: Facts, known: Facts) -> tuple[list[str], Facts]:
        """Say at once what would else be said of each letter, and return the facts that remain."""
        marks = self.marks
        limits = facts.false & marks.copies & ~marks.first_copies
        if limits.bit_count() > 2:
            most = {letter: marks.least_and_most(known, letter)[1] for letter in marks.letters}
            limit = max(most.values())
            if marks.letters_in(limits) == [letter for letter in most if most[letter] == limit]:
                return [f"no {self.noun} appears more than {times(limit)}"], facts - Facts(
                    false=limits
                )
        return [], facts

    def _in_reading_order(self, facts: Facts) -> list[str]:
        def leftmost(letter: str) -> list[int]:
            return self.marks.positions_in(facts.marks & self.marks.places_of[letter])

        return sorted(self.marks.letters_in(facts.marks), key=leftmost)

    def _about_letters(self, letters_by_phrase: dict[str, list[str]]) -> list[str]:
        clauses = []
        for phrase, letters in letters_by_phrase.items():
            if len(letters) > 1:
                verb, _, rest = phrase.partition(" ")
                phrase = {"is": f"are {rest}", "appears": f"each appear {rest}"}.get(verb, phrase)
            if phrase:
                clauses.append(f"{listed(sorted(letters, key=self.marks.letters.index))} {phrase}")
        return clauses

    def _how_many(self, letter: str, facts: Facts, known: Facts) -> str:
        if not facts:
            return ""
        least, most = self.marks.least_and_most(known, letter)
        if facts.true:
            least = max(self.marks.times_in(facts.true, letter))
        if facts.false:
            most = min(self.marks.times_in(facts.false, letter)) - 1
        if most == 0:
            return "is out"
        if least == 1 and not facts.false:
            return "is in"
        if least == most:
            return "appears only once" if most == 1 else f"appears exactly {times(most)}"
        if facts.true and facts.false:
            return f"appears at least {times(least)} and at most {times(most)}"
        return (
            f"appears at least {times(least)}" if facts.true else f"appears at most {times(most)}"
        )

    def _where_not(self, letter: str, places: int, known: Facts) -> str:
        if not places:
            return ""
        possible = self.marks.places_of[letter] & ~known.false
        if (
            known.true & self.marks.copy(letter, 1)
            and 1 < possible.bit_count() < places.bit_count()
        ):
            return f"can only be {self.wheres(possible, 'or')}"
        return f"is not {self.wheres(places, 'or')}"

    def only_at(self, barred: int, known: Facts) -> str:
        """Say where letters must stand, without saying that they are in."""
        marks, clauses = self.marks, []
        left = {each: marks.places_of[each] & ~known.false for each in marks.letters_in(barred)}
        for letter in sorted(left, key=lambda letter: marks.positions_in(left[letter])):
            subject = letter if known.true & marks.copy(letter, 1) else f"any {letter}"
            clauses.append(f"{subject} must be {self.wheres(left[letter], 'or')}")
        return joined(clauses)

    def by_position(self, barred: int, known: Facts) -> list[str]:
        marks, positions = self.marks, defaultdict[str, int](int)
        for position in marks.positions_in(barred):
            letters = marks.letters_in(marks.places_at[position] & ~known.false)
            positions[f"only {listed(letters, 'or')}" if letters else "nothing"] |= marks.places_at[
                position
            ]
        return [
            f"{which} can be {self.wheres(places, 'or')}" for which, places in positions.items()
        ]
