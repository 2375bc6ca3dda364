"""Choosing the next step: of those that need the fewest turns, the easiest to follow."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from mastermind.coach.explaining import appeal
from mastermind.coach.explaining.inferences import (
    Counted,
    Group,
    Inference,
    Rule,
    rules_of_group,
    rules_of_turn,
)
from mastermind.coach.explaining.marks import Facts
from mastermind.coach.explaining.pattern_sets import Notes
from mastermind.coach.explaining.search import TurnSearch
from mastermind.coach.explaining.suppositions import Refuter, Supposition, ends_plainly

MOST_TURNS_READ = 100  # for a direct argument; the search finds any later one
MOST_AIMS, MOST_AIMS_TIMES_PATTERNS = 40, 6_000_000  # facts to try to show indirectly
MOST_SHOWN_TOGETHER = 6  # facts, from different inferences in one step
MOST_GIVEN_TO_A_COMPARISON = 1  # with more facts from the notes, a short supposition is clearer
WORTH_SAYING_BEFORE_A_WIN = 10


class Direct(NamedTuple):
    """One inference, or a few from the same reply that go together."""

    turns: Group
    shows: Facts
    inferences: tuple[Inference, ...]
    given: Facts


class Trial(NamedTuple):
    """Supposing the opposite, and trying the patterns one by one."""

    turns: Group
    shows: Facts
    candidates: int  # the patterns that go against it, and fit all the turns but the last


Argument = Direct | Supposition | Trial


class Arguer:
    def __init__(self, search: TurnSearch) -> None:
        self.search, self.marks = search, search.sets.marks
        self._winning = [turn for turn in search.turns if turn.in_place == self.marks.length]
        others = [turn for turn in search.turns if turn.in_place < self.marks.length]
        self._rules = [rules_of_turn(self.marks, turn) for turn in others[:MOST_TURNS_READ]]

    def next_argument(self, notes: Notes) -> Argument:
        marks, direct = self.marks, self._best_direct(notes.facts, self._rules)
        if self._winning:
            # That turn is enough for everything, so it waits until the others have little to say.
            if (
                direct
                and appeal.worth(marks, direct.shows, notes.facts) >= WORTH_SAYING_BEFORE_A_WIN
            ):
                return direct
            return Direct(tuple(self._winning), Facts(self._winning[0].places), (), Facts())
        if direct:
            return direct
        groups = self.search.smallest_groups(notes)
        rules = (
            rules_of_group(marks, group) if group[1:] else rules_of_turn(marks, *group)
            for group in groups
        )
        direct = self._best_direct(notes.facts, rules)
        if direct and marks.without_obvious(direct.given).size <= MOST_GIVEN_TO_A_COMPARISON:
            return direct
        indirect = self._best_indirect(notes, groups)
        is_short = (
            isinstance(indirect, Supposition) and ends_plainly(indirect) and not indirect.links[2:]
        )
        return direct if direct and not is_short else indirect

    def likewise(self, argument: Argument, notes: Facts) -> Facts:
        """Return what an argument about one letter shows of others that are just like it."""
        marks, shown = self.marks, Facts()
        if isinstance(argument, Direct):
            return shown
        [letter] = marks.letters_in(argument.shows.marks)
        unguessed = set(marks.letters).difference(*(turn.guess for turn in argument.turns))
        for other in unguessed - {letter} if letter in unguessed else ():
            if marks.moved(notes, letter, other) == notes.about(marks.of_letter[other]):
                shown |= marks.moved(argument.shows, letter, other)
        return shown

    def _best_direct(self, notes: Facts, rule_sets: Iterable[Sequence[Rule]]) -> Direct | None:
        offers = [
            (inference, rules)
            for rules in rule_sets
            for rule in rules
            for inference in rule.inferences(self.marks, notes)
        ]
        if not offers:
            return None
        best, rules = max(offers, key=lambda each: appeal.of_inference(self.marks, each[0], notes))
        turn = best.turns[0]
        if best.counted == Counted.IN_PLACE and turn.in_place == 0:  # say first what is in or out
            best = next(iter(rules[0].inferences(self.marks, notes)), best)
        inferences, given, shows = [best], best.given, best.shows
        for rule in rules if len(best.turns) == 1 else ():
            said = self.marks.with_obvious(given | shows)
            for other in rule.inferences(self.marks, notes | said):
                has_its_cause = not other.given - said or best.keeps_in_place
                if has_its_cause and self._go_together(best, other, shows):
                    inferences.append(other)
                    given, shows = given | (other.given - said), shows | other.shows
        return Direct(best.turns, shows, tuple(inferences), given)

    def _go_together(self, first: Inference, other: Inference, shown: Facts) -> bool:
        """Whether two inferences from one reply read as one, as in "0 is in but not last"."""
        turn = first.turns[0]
        if first.counted == other.counted != Counted.UNAVOIDABLE:
            return first.no_more == other.no_more or first.counted == Counted.RIGHT
        if not (self._speaks_for_itself(first) and self._speaks_for_itself(other)):
            return False
        few = self.marks.without_obvious(shown | other.shows).size <= MOST_SHOWN_TOGETHER
        return few and turn.in_place in (0, turn.right)

    def _speaks_for_itself(self, inference: Inference) -> bool:
        """Whether it needs no words of its own, beyond the reply and what is given."""
        counted, turn, given = inference.counted, inference.turns[0], inference.given
        if counted == Counted.RIGHT:
            if inference.no_more:
                return given.size in (0, turn.right)
            return given.size == self.marks.length - turn.right
        return counted == Counted.IN_PLACE or (
            counted == Counted.ELSEWHERE and not inference.keeps_in_place
        )

    def _best_indirect(self, notes: Notes, groups: list[Group]) -> Supposition | Trial:
        marks, aims = self.marks, self._aims(notes, groups)
        for most_inferences in 1, 2:  # more cannot be said in two sentences
            found = [
                supposition
                for refuter, fact in aims
                for supposition in refuter.refutations(fact, most_inferences)
            ]
            if any(map(ends_plainly, found)):
                break
        trials = [
            trial for refuter, fact in aims for trial in self._trials(notes, refuter.group, fact)
        ]

        def its_appeal(argument: Supposition | Trial) -> int:
            if isinstance(argument, Supposition):
                return appeal.of_supposition(marks, argument, notes.facts)
            gain = appeal.worth(marks, argument.shows, notes.facts)
            return appeal.of_trial(gain, len(argument.turns), argument.candidates.bit_count())

        offers: list[Supposition | Trial] = [*found, *trials]
        return max(offers, key=its_appeal)

    def _aims(self, notes: Notes, groups: list[Group]) -> list[tuple[Refuter, Facts]]:
        """Return what is most worth showing, from each group in turn."""
        by_group = []
        for group in groups:
            fits, refuter = self.search.fitting_all(group, notes.allowed), Refuter(notes, group)
            facts = (notes.sets.read(fits, notes.facts) - notes.facts).each()
            facts.sort(key=lambda fact: -appeal.worth(self.marks, fact, notes.facts))
            by_group.append([(refuter, fact) for fact in facts])
        most = min(MOST_AIMS, MOST_AIMS_TIMES_PATTERNS // self.marks.board.size)
        return list(islice(filter(None, chain(*zip_longest(*by_group))), most))

    def _trials(self, notes: Notes, group: Group, fact: Facts) -> Iterator[Trial]:
        against = notes.where(fact.opposite())
        for last in group:
            others = [turn for turn in group if turn != last]
            yield Trial((*others, last), fact, self.search.fitting_all(others, against))
