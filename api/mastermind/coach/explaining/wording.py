"""Putting an argument into one or two sentences, with the cause first.

Each clause is made from the argument's own facts and replies, so it can say nothing else. What is
only supposed is said with "would", and all the rest is certain.
"""

from mastermind.coach.explaining.arguments import Argument, Direct, Trial
from mastermind.coach.explaining.consequences import consequences
from mastermind.coach.explaining.inferences import Counted, Inference
from mastermind.coach.explaining.marks import Facts
from mastermind.coach.explaining.pattern_sets import Notes
from mastermind.coach.explaining.phrases import amount, joined, listed, number, supposed, would
from mastermind.coach.explaining.reply_phrases import ReplyPhrases
from mastermind.coach.explaining.suppositions import DeadEnd, Link, Supposition

LONGEST_SENTENCE = 120  # characters; beyond this, the conclusion gets a sentence of its own
MOST_LISTED = 4  # patterns

Cause = list[str]  # one sentence or two; the conclusion is added to the last


class Wording:
    """The words for one step, which leads from the notes `before` to those `after`."""

    def __init__(self, before: Notes, after: Notes) -> None:
        self.sets, self.marks = before.sets, before.sets.marks
        self.before, self.after = before.facts, after.facts
        self.say = ReplyPhrases(self.marks)

    def text(self, argument: Argument, likewise: Facts) -> str:
        turn, say = argument.turns[0], self.say
        if turn.in_place == self.marks.length:
            return f"{say.reply(turn, Counted.IN_PLACE)}, so it is the pattern."
        if isinstance(argument, Direct):
            *opening, cause = self._direct(argument)
        elif isinstance(argument, Supposition):
            *opening, cause = self._supposing(argument)
        else:
            *opening, cause = self._trial(argument)
        conclusion = self._conclusion(argument)
        if likewise:
            conclusion += f", and the same goes for {listed(self.marks.letters_in(likewise.marks))}"
        left = self._what_is_left(argument.shows | likewise)
        which_leaves = left and f", which leaves {left}"
        if opening:
            sentences = [*opening, f"{cause}, so {conclusion}{which_leaves}"]
        elif len(cause + conclusion) > LONGEST_SENTENCE:
            sentences = [cause, f"so {conclusion}{which_leaves}"]
        else:
            sentences = [f"{cause}, so {conclusion}", left and f"that leaves {left}"]
        return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)

    def _conclusion(self, argument: Argument) -> str:
        shows, known = argument.shows, self.before | argument.shows
        if isinstance(argument, Direct):
            first = argument.inferences[0]
            if first.keeps_in_place:
                return self.say.nowhere_but(shows.false, known)
            if first.counted == Counted.MISSED_PLACES and first.no_more:
                return joined(self.say.by_position(shows.false, known))
        return self.say.facts(shows, known)

    def _direct(self, argument: Direct) -> Cause:
        first, say = argument.inferences[0], self.say
        counted, turn = first.counted, first.turns[0]
        if counted.is_missed:
            return self._missed_by_several(first) if first.turns[1:] else self._missed(first)
        given = self._given(argument.given)
        if counted.is_change:
            return _with_reminder(say.comparison(first.turns, counted), given)
        reply = say.reply(turn, *{inference.counted for inference in argument.inferences})
        if why := self._why_misplaced(argument) or self._why_repeated(first):
            return [_also(reply, given), why]
        is_plain = " and " not in reply and given.count(" is ") + given.count(" are ") <= 1
        return [_also(reply, given)] if is_plain else _with_reminder(reply, given)

    def _why_misplaced(self, argument: Direct) -> str:
        """Say what it means that all the letters that are elsewhere are known."""
        first, say = argument.inferences[0], self.say
        turn = first.turns[0]
        if first.counted != Counted.ELSEWHERE:
            return ""
        known = self.marks.letters_in(first.elsewhere)
        if first.keeps_in_place and self.marks.board.allow_repeats:
            letters = self.marks.letters_in(argument.shows.marks)
            too = f", as well as {listed(known)}," if known else ""
            return (
                f"{listed(letters)} would count as elsewhere{too} in any place where {turn.guess} "
                f"does not have {'them' if letters[1:] else 'it'}"
            )
        if not known:
            return f"each of its {say.noun}s is in place or out" if first.keeps_in_place else ""
        verb = "is" if len(known) == 1 else "are"
        return (
            f"{listed(known)} {verb} elsewhere, and each other {say.noun} of {turn.guess} "
            "is in place or wrong"
        )

    def _why_repeated(self, inference: Inference) -> str:
        """Say why a letter is in although some of the guess's letters are wrong."""
        marks, [turn] = self.marks, inference.turns
        possible = turn.copies & ~inference.given.false
        wrong = possible.bit_count() - turn.right
        if inference.counted != Counted.RIGHT or inference.no_more or not wrong:
            return ""
        if len(marks.letters_in(possible)) == 1:
            return ""
        repeated = sum(marks.copies_of[letter] for letter in marks.letters_in(inference.shows.true))
        how_many = f"{number(wrong)} more" if inference.given else number(wrong)
        return (
            f"only {how_many} of its {self.say.noun}s {'is' if wrong == 1 else 'are'} wrong, "
            f"and it has {self.say.copies(turn.copies & repeated)}"
        )

    def _missed(self, inference: Inference) -> Cause:
        [turn] = inference.turns
        which = self._which_are_missed(inference, self.marks.length - turn.right)
        return [self.say.missing(turn), which] if which else [self.say.missing(turn)]

    def _missed_by_several(self, inference: Inference) -> Cause:
        counted, turns, given, say = inference.counted, inference.turns, inference.given, self.say
        shared, replies = counted.shared_by(turns), say.replies(turns, counted)
        if inference.no_more:
            twice, limit = shared & ~given.false, "at most"
            replies += f", and {say.sharing(turns, counted, given.false)}"
        else:
            twice, limit = shared & given.true, "at least"
            replies += f", with {say.name(twice)} counted twice" if twice else ""
        count = self.marks.length - sum(map(counted.hits, turns)) + twice.bit_count()
        if count == 0 and inference.no_more:
            return [replies, "together they account for the whole pattern"]
        missed = f"{limit} {amount(count, 'place' if counted.by_place else say.noun)}"
        which = self._which_are_missed(inference, count)
        return [replies, _also(f"together they miss {missed} of the pattern", which)]

    def _which_are_missed(self, inference: Inference, count: int) -> str:
        marks, found = self.marks, inference.given.true
        those, are = ("that", "is") if count == 1 else ("those", "are")
        if not inference.no_more:
            left = inference.counted.missed_by(marks, inference.turns) & ~self.before.false
            verb = "be" if left.bit_count() == count else "come from"
            return f"{those} can only {verb} {self.say.name(left)}"
        if found.bit_count() == count:
            return f"{those} {are} {self.say.name(found)}"
        about_one_letter = len(marks.letters_in(found | inference.shows.marks)) == 1
        return f"those include {self.say.name(found)}" if found and not about_one_letter else ""

    def _supposing(self, supposition: Supposition) -> Cause:
        (start, *links), end, say = supposition.links, supposition.end, self.say
        suppose, given = self._suppose(start.shows), ""
        leaves = f"that would leave {say.left(start.forces)}" if start.forces else ""
        if isinstance(end, DeadEnd):
            outcome = say.dead_end(end, self.sets, supposition.left)
        else:
            outcome = say.clash(end, supposition.links[-1].known)
            if end.counted.is_change or (end.by < 0 and not end.counted.is_missed):
                given = self._given(end.given & self.before)
        if not links and len(end.turns) == 1 and not end.counted.is_missed:
            reply = say.reply(end.turns[0], end.counted)
            return [_also(reply, given), f"{suppose}, {_also(leaves, outcome)}"]
        if not links and not leaves:
            return [*([f"we know that {given}"] if given else []), f"{suppose}, {outcome}"]
        opening = f"{suppose}, {leaves}" if leaves else ""
        for cause, result in map(self._link, links):
            if opening:
                opening += f"; then, as {cause}, {result}"
            else:
                opening = f"{cause}, so {suppose}, {result}"
        return [opening, f"but then, as {given}, {outcome}" if given else f"but then {outcome}"]

    def _link(self, link: Link) -> tuple[str, str]:
        """Return the cause of an inference under a supposition, and its result."""
        inference, say = link.inference, self.say
        assert inference
        [turn], given = inference.turns, self._given(inference.given & self.before)
        if inference.counted.is_missed:
            cause = _also(say.missing(turn), given if inference.no_more else "")
        else:
            cause = _also(say.reply(turn, inference.counted), given)
        result = would(say.facts(link.shows, link.known))
        if inference.elsewhere:
            result = f"{listed(self.marks.letters_in(inference.elsewhere))} would be elsewhere, so {result}"
        return cause, f"{result}, leaving {say.left(link.forces)}" if link.forces else result

    def _trial(self, trial: Trial) -> Cause:
        *others, last = (turn.guess for turn in trial.turns)
        count = trial.candidates.bit_count()
        would_do = f"would fit {listed(others)}" if others else "would be left"
        if count > MOST_LISTED:
            some, none = f"{count:,} patterns", "trying each shows that none fits"
        else:
            some = f"only {listed(self.sets.spell(trial.candidates))}"
            none = {1: "that does not fit", 2: "neither fits"}.get(count, "none of them fits")
        return [f"{self._suppose(trial.shows.opposite())}, {some} {would_do}", f"{none} {last}"]

    def _suppose(self, fact: Facts) -> str:
        return f"if {supposed(self.say.facts(fact, fact))}"

    def _what_is_left(self, shown: Facts) -> str:
        """Say what else the step settles, if a letter is now placed, in or out."""
        marks, after = self.marks, self.after
        if (after.true & marks.places).bit_count() == marks.length:
            return f"only {''.join(marks.letters_by_position(after))}"
        settled = Facts(after.true, after.false & marks.first_copies)
        return self.say.left(consequences(marks, marks.with_obvious(self.before | shown), settled))

    def _given(self, facts: Facts) -> str:
        """Say what a step takes from the notes, apart from what is so on any board of its kind."""
        facts = Facts(facts.true & ~self.sets.first_notes.facts.true, facts.false)
        return self.say.facts(self.say.plainest(facts, self.before), self.before)


def _also(*clauses: str) -> str:
    return ", and ".join(filter(None, clauses))


def _with_reminder(sentence: str, given: str) -> Cause:
    return [sentence, f"we know that {given}"] if given else [sentence]
