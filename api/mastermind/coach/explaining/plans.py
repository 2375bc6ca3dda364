"""Choosing the arguments of an explanation, from the first reply to the last conclusion."""

from contextlib import suppress
from functools import reduce
from itertools import combinations, takewhile
from math import inf
from operator import and_, or_

from mastermind.coach.explaining.answers import LARGEST_PUZZLE_BOARD
from mastermind.coach.explaining.marks import Facts, Marks
from mastermind.coach.explaining.pattern_sets import pattern_sets
from mastermind.coach.explaining.proofs import (
    Argument,
    Chain,
    Refutation,
    Trial,
    effort_of,
    in_telling_order,
    needed_for,
)
from mastermind.coach.explaining.rules import Group, Rules, rules_for
from mastermind.coach.explaining.search import Line, OutOfWorkError, Search
from mastermind.domain.refusals import ContradictoryFeedback

LARGEST_ALWAYS_SOLVED = 1_000_000  # up to this size, the steps always reach the solution
# Limits on the work of a `Search`. WORK takes about a second. A large board gets less, because
# counting its patterns takes time too.
WORK, WORK_ON_A_LARGE_BOARD, WORK_WITHOUT_A_LIST = 500_000, 300_000, 50_000
WORK_TO_IMPROVE, WORK_TO_SHORTEN = 200_000, 50_000
MOST_CLUES = 20  # no puzzle has more
MOST_TRIED = 8  # continuations that are compared wherever there is a choice
PLAIN_EFFORT = 110  # a supposition of about seven sentences
# On a long pattern, the cases of one supposition can run to pages, which nobody would check.
LONGEST_WITH_ANY_CASES, MOST_EFFORT = 5, 500


def plain_arguments(marks: Marks, turns: Group, certain: Facts | None) -> list[Argument]:
    """Follow the rules. Use a supposition only if it is short and settles a letter or a position.

    `certain` is all that follows from the turns, if that is known.
    """
    search = Search(marks, WORK_WITHOUT_A_LIST if certain is None else WORK_ON_A_LARGE_BOARD)
    rules = rules_for(marks, turns)
    settling = marks.every | marks.denied(marks.first_copies)
    aims = marks.either_way(marks.first_copies) if certain is None else certain
    line = search.follow(rules, marks.first_notes)
    with suppress(OutOfWorkError):
        while not line.clashes and (left := aims & ~marks.opposite(line.notes) & ~line.notes):
            offers = [
                each
                for each in search.refutations(line.notes, [(rules, left)], with_cases=False)
                if each.effort <= PLAIN_EFFORT
                and search.extended(line, each, rules).notes & settling & ~line.notes
            ]
            if not offers:
                break
            line = search.continuations(line, offers, rules)[0]
    if line.clashes:  # on a large board, counting the patterns may not have noticed
        raise ContradictoryFeedback(search.contradiction(line).turns[-1].turn, None)
    return _as_told(search, line, rules, line.notes & _worth_telling(marks, turns), turns)


class Solution:
    """The reasoning to the only pattern that fits the turns. `certain` has all its facts."""

    def __init__(self, marks: Marks, turns: Group, certain: Facts) -> None:
        self.marks, self.turns, self.certain = marks, turns, certain
        self._goal, self._at_once = certain & marks.places, self._clues_at_once()
        self._is_large = marks.board.size > LARGEST_ALWAYS_SOLVED
        self._search = Search(marks, WORK_ON_A_LARGE_BOARD if self._is_large else WORK)
        self._rules = rules_for(marks, turns, in_pairs=self._at_once != 1)
        self._start = self._search.follow(self._rules, marks.first_notes)
        self._ways: dict[Facts, list[Line]] = {}  # keyed by the notes that they start from

    def first_effort(self) -> float:
        """Estimate the length of the explanation quickly, by the first way that is found."""
        try:
            return self._effort(self._finished(self._start))
        except OutOfWorkError:
            return inf

    def arguments(self) -> list[Argument]:
        """Find one way to the pattern, and then look for a shorter one."""
        try:
            best = self._finished(self._start)
        except OutOfWorkError:
            return self._without_long_arguments()
        line, self._search.work_left = self._start, min(self._search.work_left, WORK_TO_IMPROVE)
        with suppress(OutOfWorkError):
            while self._goal & ~line.notes:  # finish a few continuations, and take the shortest
                ways = [line.then(way) for way in self._ways_on(line.notes)[:MOST_TRIED]]
                line = min(ways, key=lambda way: self._effort(self._finished(way)))
                best = self._finished(line)
        return _as_told(self._search, best, self._rules, self._goal, self.turns)

    def _without_long_arguments(self) -> list[Argument]:
        """Keep the short arguments. Then try every pattern, unless the board is too large."""
        marks, line = self.marks, self._start
        while line.notes in self._ways:
            line = line.then(self._ways[line.notes][0])
        chain = list(takewhile(lambda link: effort_of(link[0]) <= PLAIN_EFFORT, line.chain))
        line = Line(chain, reduce(or_, (adds for _, adds in chain), marks.first_notes))
        goal = line.notes & _worth_telling(marks, self.turns)
        while not self._is_large and self._goal & ~line.notes:
            group, facts = max(self._aims(line.notes), key=lambda aim: aim[1].bit_count())
            trial = Trial(group, line.notes if self._at_once else goal, facts)
            line, goal = self._search.extended(line, trial, self._rules), self._goal
        return _as_told(self._search, line, self._rules, goal, self.turns)

    def _finished(self, line: Line) -> Line:
        while self._goal & ~line.notes:
            line = line.then(self._ways_on(line.notes)[0])
        return line

    def _effort(self, line: Line) -> int:
        return sum(map(effort_of, needed_for(self.marks, line.chain, self._goal)[0]))

    def _ways_on(self, notes: Facts) -> list[Line]:
        """Return lines that continue from the notes by a refutation, the most promising first."""
        if notes not in self._ways:
            aims = [(rules_for(self.marks, group), facts) for group, facts in self._aims(notes)]
            offers = self._search.refutations(notes, aims, with_cases=True)
            if self.marks.length > LONGEST_WITH_ANY_CASES and offers[0].effort > MOST_EFFORT:
                raise OutOfWorkError
            self._ways[notes] = self._search.continuations(Line([], notes), offers, self._rules)
        return self._ways[notes]

    def _clues_at_once(self) -> int | None:
        """Return 1 for an easy puzzle and 2 for a medium one. No step may use more clues."""
        if self.marks.board.size > LARGEST_PUZZLE_BOARD or len(self.turns) > MOST_CLUES:
            return None
        sets = pattern_sets(self.marks.board)
        notes, clues = self.marks.first_notes, [sets.fitting(turn) for turn in self.turns]
        for at_once in 1, 2:
            if sets.is_solved(notes := sets.worked_through(notes, clues, at_once)):
                return at_once
        return None

    def _aims(self, notes: Facts) -> list[tuple[Group, Facts]]:
        """Return each group of turns that may be used together, with the new facts it proves."""
        if not self._at_once:
            return [(self.turns, self.certain & ~notes)]
        sets = pattern_sets(self.marks.board)
        allowed = sets.where(notes, sets.everything)
        fitting = {turn: allowed & sets.fitting(turn) for turn in self.turns}
        return [
            (group, news)
            for group in combinations(self.turns, self._at_once)
            if (news := sets.read(reduce(and_, map(fitting.__getitem__, group)), notes) ^ notes)
        ]


def _worth_telling(marks: Marks, turns: Group) -> Facts:
    """Return the facts worth stating. "At most three C's" is one only if a guess has four C's."""
    guessed = reduce(or_, (turn.copies for turn in turns), marks.first_copies)
    return marks.every | marks.denied(marks.places | guessed)


def _as_told(search: Search, line: Line, rules: Rules, goal: Facts, turns: Group) -> list[Argument]:
    """Shorten the line, keep what the goal needs, and order it for the reader."""
    marks, notes, chain = search.marks, search.marks.first_notes, Chain()
    search.work_left = WORK_TO_SHORTEN
    for argument, adds in search.shortened(line, notes, rules, goal).chain:
        if isinstance(argument, Refutation):
            chain.append((search.tidied(argument, notes, rules_for(marks, argument.turns)), adds))
        else:
            chain.append((argument, adds))
        notes |= adds
    in_passing, count = _worth_telling(marks, turns) & marks.either_way(marks.copies), None
    # A new order can make an argument redundant, so this is repeated until none is dropped.
    while len(arguments := needed_for(marks, chain, goal, in_passing)[0]) != count:
        chain, count = in_telling_order(marks, arguments, marks.first_notes), len(arguments)
    return arguments
