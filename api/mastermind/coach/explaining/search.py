"""Finding arguments: by following the rules, and where those are stuck, by supposing."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mastermind.coach.explaining.marks import Facts, Marks, singly
from mastermind.coach.explaining.proofs import (
    Argument,
    Chain,
    Refutation,
    effort_of,
    in_telling_order,
    needed_for,
    refutation,
)
from mastermind.coach.explaining.rules import Inference, Rules

MOST_WEIGHED = 12  # of the shortest refutations, to see which leads furthest
MOST_SPLIT = 3  # suppositions to split into cases, where none can be refuted without that

Aims = Sequence[tuple[Rules, Facts]]  # facts to try to show, each with the rules to show it by


class OutOfWorkError(Exception):
    pass


class Line(NamedTuple):
    """A line of reasoning, with the notes at its end, and the clashes that ended it, if any."""

    chain: Chain
    notes: Facts
    clashes: Sequence[Inference] = ()

    def then(self, rest: "Line") -> "Line":
        return rest._replace(chain=self.chain + rest.chain)


class Search:
    """A search whose `work` limits the rules and facts tried, as time would vary by machine."""

    def __init__(self, marks: Marks, work: int) -> None:
        self.marks, self.work_left = marks, work

    def follow(self, rules: Rules, notes: Facts, news: Facts = -1) -> Line:
        """Apply the rules until they clash or add nothing. `news` has the facts not yet used.

        Each round uses only the notes from before it, so that each fact gets a short derivation.
        """
        chain, unread, tier = Chain(), [news] * len(rules), 0
        while tier < len(rules):
            news, unread[tier], before = unread[tier], 0, notes
            due = [rule for rule in rules[tier] if rule.watched & news]
            found = [inference for rule in due for inference in rule.inferences(notes)]
            self.work_left -= len(due)
            if clashes := [inference for inference in found if not inference.shows]:
                return Line(chain, notes, clashes)
            for inference in found:
                notes = self._note(inference, chain, notes)
            if notes == before:
                tier += 1
            else:
                unread, tier = [each | notes ^ before for each in unread], 0
        return Line(chain, notes)

    def _note(self, inference: Inference, chain: Chain, notes: Facts) -> Facts:
        """Add an inference's new facts to the notes, and return the notes.

        A fact that the notes contradict is left out. Its rule reports that clash in the next round.
        """
        marks, before, shows = self.marks, notes, 0
        for fact in singly(inference.shows & ~notes):
            if not marks.opposite(fact) & notes:
                shows |= fact
                if not fact & notes:
                    notes |= marks.with_obvious(fact)
                    self.work_left -= 1
        if shows:
            new = inference if shows == inference.shows else inference._replace(shows=shows)
            chain.append((new, notes ^ before))
        return notes

    def extended(self, line: Line, argument: Argument, rules: Rules) -> Line:
        adds = self.marks.with_obvious(argument.shows) & ~line.notes
        rest = self.follow(rules, line.notes | adds, adds)
        return rest._replace(chain=[*line.chain, (argument, adds), *rest.chain])

    def refutations(self, notes: Facts, aims: Aims, with_cases: bool) -> list[Refutation]:
        """Return proofs of some aims, shortest first. Raises OutOfWorkError.

        `with_cases` allows suppositions within a supposition. Every aim must then be true.
        """
        tries = [
            (fact, rules, self._supposing(self.marks.opposite(fact), notes, rules))
            for rules, facts in aims
            for fact in singly(facts & ~notes)
        ]
        found = [self._refutation(fact, line) for fact, _, line in tries if line.clashes]
        if with_cases and not found:
            tries.sort(key=lambda each: -self._worth(each[2].notes))
            found = [self._by_cases(*each) for each in tries[:MOST_SPLIT]]
        return sorted(found, key=lambda each: each.effort)

    def continuations(self, line: Line, offers: list[Refutation], rules: Rules) -> list[Line]:
        """Extend the line by each offer, and sort the results by progress divided by effort."""
        merits: dict[Facts, tuple[tuple[bool, Fraction], Line]] = {}
        for offer in offers:
            if len(merits) == MOST_WEIGHED:
                break
            after = self.extended(line, offer, rules)
            if after.clashes:
                merit = True, Fraction(1, self.contradiction(after).effort)
            else:
                merit = False, Fraction(self._worth(after.notes ^ line.notes), offer.effort)
            merits.setdefault(after.notes, (merit, after))
        return [after for _, after in sorted(merits.values(), key=lambda e: e[0], reverse=True)]

    def shortened(self, line: Line, notes: Facts, rules: Rules, goal: Facts = 0) -> Line:
        """Shorten a line by reasoning again from `notes`, each time without one rule or refutation.

        The line must still reach `goal`, or a clash if it ended in one.
        """
        arguments, spared = self._needed(line, goal), set()
        while self.work_left > 0:
            used = {(each.kind, each.turns) for each in arguments if isinstance(each, Inference)}
            proofs = [each for each in arguments if not isinstance(each, Inference)]
            candidates = [
                each[:2] if isinstance(each, Inference) else each
                for each in sorted(arguments, key=effort_of, reverse=True)
                if each.turns
            ]
            spare = next((each for each in candidates if each not in spared), None)
            if spare is None:
                break
            spared.add(spare)
            left = [rule for tier in rules for rule in tier if (rule.kind, rule.turns) != spare]
            tiers = (
                [rule for rule in left if not rule.turns or (rule.kind, rule.turns) in used],
                [rule for rule in left if rule.turns and (rule.kind, rule.turns) not in used],
            )
            other = self.follow(tiers, notes)
            for proof in proofs:
                is_usable = not proof.given & ~other.notes and proof.shows & ~other.notes
                if is_usable and proof != spare and not other.clashes:
                    if self.marks.opposite(proof.shows) & other.notes:
                        break
                    other = self.extended(other, proof, tiers)
            if other.clashes or (goal and not goal & ~other.notes):
                shorter = self._needed(other, goal)
                if sum(map(effort_of, shorter)) < sum(map(effort_of, arguments)):
                    line, arguments = other, shorter
        return line

    def tidied(self, proof: Refutation, notes: Facts, rules: Rules) -> Refutation:
        """Return the shortest version of a refutation that is quick to find from these notes."""
        marks = self.marks
        notes |= marks.with_obvious(marks.opposite(proof.shows))
        *arguments, clash = proof.arguments
        assert isinstance(clash, Inference)
        line = Line(in_telling_order(marks, arguments, notes), notes, [clash])
        return self._refutation(proof.shows, self.shortened(line, notes, rules))

    def contradiction(self, line: Line) -> Refutation:
        """Return the shortest proof of one of the line's clashes.

        It concludes no particular fact.
        """
        return self._refutation(0, line)

    def _needed(self, line: Line, goal: Facts) -> Sequence[Argument]:
        if line.clashes:
            return self.contradiction(line).arguments
        return needed_for(self.marks, line.chain, goal)[0]

    def _supposing(self, fact: Facts, notes: Facts, rules: Rules) -> Line:
        if self.work_left < 0:
            raise OutOfWorkError
        news = self.marks.with_obvious(fact) & ~notes
        return self.follow(rules, notes | news, news)

    def _refutation(self, fact: Facts, line: Line) -> Refutation:
        self.work_left -= len(line.chain) * len(line.clashes)
        ways = (refutation(self.marks, fact, line.chain, clash) for clash in line.clashes)
        return min(ways, key=lambda way: way.effort)

    def _by_cases(self, fact: Facts, rules: Rules, line: Line) -> Refutation:
        """Go on from the opposite of `fact`, refuting one case after another, until it clashes."""
        marks = self.marks
        while not line.clashes:
            unknown = (
                (marks.places | marks.first_copies) & ~marks.false_in(line.notes) & ~line.notes
            )
            cases = [
                (each, rules, self._supposing(marks.opposite(each), line.notes, rules))
                for each in singly(marks.either_way(unknown))
            ]
            found = [self._refutation(each, end) for each, _, end in cases if end.clashes]
            found.sort(key=lambda each: each.effort)
            if not found:
                found = [self._by_cases(*max(cases, key=lambda each: self._worth(each[2].notes)))]
            line = self.continuations(line, found, rules)[0]
        return self._refutation(fact, line)

    def _worth(self, facts: Facts) -> int:
        """Score how far the facts go toward the pattern. Which letters are in counts most."""
        marks, false = self.marks, self.marks.false_in(facts)
        return (
            6 * (facts & marks.copies).bit_count()
            + 4 * (facts & marks.places).bit_count()
            + 2 * (false & marks.first_copies).bit_count()
            + (false & (marks.places | marks.first_copies << 1 & marks.copies)).bit_count()
        )
