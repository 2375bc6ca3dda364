"""Putting an argument into one or two sentences, with the cause first.

Each clause is made from the argument's own facts and replies, so it can say nothing else. What is
only supposed is said with "would", and all the rest is certain.
"""

from collections.abc import Iterable

from mastermind.coach.explaining.arguments import Argument, Direct, Trial
from mastermind.coach.explaining.consequences import Because, Jam, consequences
from mastermind.coach.explaining.ending_phrases import EndingPhrases
from mastermind.coach.explaining.inferences import Clash, Counted, Inference, seats_for
from mastermind.coach.explaining.marks import Facts, MarkedTurn
from mastermind.coach.explaining.pattern_sets import Notes
from mastermind.coach.explaining.phrases import joined, listed, number, supposed, would
from mastermind.coach.explaining.suppositions import DeadEnd, Link, Supposition

LONGEST_SENTENCE = 120  # characters; beyond this, the conclusion gets a sentence of its own
MOST_LISTED = 6  # patterns

Cause = list[str]  # one sentence or two; the conclusion is added to the last


class Wording:
    """The words for one step, which leads from the notes `before` to those `after`."""

    def __init__(self, before: Notes, after: Notes) -> None:
        self.sets, self.marks = before.sets, before.sets.marks
        self.before, self.after = before.facts, after.facts
        self.say = EndingPhrases(self.marks)

    def text(self, argument: Argument, likewise: Facts) -> str:
        if (turn := argument.turns[0]).in_place == self.marks.length:
            return f"{turn.guess} has everything in place, so it is the pattern."
        if isinstance(argument, Direct):
            *opening, cause = self._direct(argument)
        elif isinstance(argument, Supposition):
            *opening, cause = self._supposing(argument)
        else:
            *opening, cause = self._trial(argument)
        conclusion, said = self._conclusion(argument)
        if likewise:
            conclusion += f", and the same goes for {listed(self.marks.letters_in(likewise.marks))}"
        left = self._what_is_left(said | likewise)
        which_leaves = left and f", which leaves {left}"
        if opening:
            sentences = [*opening, f"{cause}, so {conclusion}{which_leaves}"]
        elif len(cause + conclusion) > LONGEST_SENTENCE:
            sentences = [cause, f"so {conclusion}{which_leaves}"]
        else:
            sentences = [f"{cause}, so {conclusion}", *([f"that leaves {left}"] if left else [])]
        if not self.marks.places & ~self.after.marks:
            pattern = "".join(self.marks.letters_by_position(self.after))
            sentences[-1] += f": the pattern is {pattern}"
        return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences)

    def _conclusion(self, argument: Argument) -> tuple[str, Facts]:
        """Return the words for what the argument shows, and all that they say."""
        marks, shows = self.marks, argument.shows
        known = self.before | shows
        first = argument.inferences[0] if isinstance(argument, Direct) else None
        if first and first.keeps_in_place:
            letters_in = marks.letters_in(known.true & marks.copies)
            left = (
                marks.places_of[each] & ~known.false
                for each in marks.letters_in(shows.false)
                if each in letters_in
            )
            return self.say.only_at(shows.false, known), shows | _sole(left)
        if first and first.counted in (Counted.MISSED_PLACES, Counted.SEATS) and first.no_more:
            left = (marks.places_at[n] & ~known.false for n in marks.positions_in(shows.false))
            return joined(self.say.by_position(shows.false, known)), shows | _sole(left)
        if first and first.counted == Counted.RIGHT and first.turns[0].right == marks.length:
            known |= self.after.about(marks.copies)  # "exactly", and not "at least"
        return self.say.facts(shows, known, are_new=True), shows

    def _what_is_left(self, shown: Facts) -> str:
        """Say what else the step settles, apart from limits on how often a letter appears."""
        marks = self.marks
        settled = self.after - Facts(false=marks.copies ^ marks.first_copies)
        if not marks.places & ~self.after.marks:
            settled = Facts(settled.true & marks.places)
        found = consequences(marks, marks.with_obvious(self.before | shown), settled)
        return self.say.left([each for each in found if each.because != Because.ALL_PLACED])

    def _direct(self, argument: Direct) -> Cause:
        first, say = argument.inferences[0], self.say
        counted, turn = first.counted, first.turns[0]
        if counted.is_missed:
            return self._adding_up(first)
        if counted == Counted.SEATS:
            return self._seating(turn)
        if counted == Counted.UNAVOIDABLE:
            return self._unavoidable(first)
        given = argument.given
        if counted == Counted.IN_PLACE:  # so that each of its places is accounted for
            given |= Facts(turn.places & self.before.true)
        given_in_words = self._given(given, argument.shows)
        if counted.is_change:
            effect = say.gain(first.turns, counted, "gains")
            return [
                _also(say.replies(first.turns, counted), say.in_common(first.turns, counted)),
                _also(f"{say.trading(first.turns, counted)} {effect}", given_in_words),
            ]
        reply = say.reply(turn, *{inference.counted for inference in argument.inferences})
        if reply.endswith("right") and 0 < turn.in_place < turn.right:
            reply += " in all"
        if first.keeps_in_place and not first.elsewhere:
            return [reply, _also("nothing in it is misplaced", given_in_words)]
        if why := self._why_in_place(first) or self._why_so_many(first):
            return [_also(reply, given_in_words), why]
        clauses = given_in_words.count(" is ") + given_in_words.count(" are ")
        if given_in_words and (clauses > 1 or " and " in reply):
            return [reply, f"we know that {given_in_words}"]
        return [_also(reply, given_in_words)]

    def _seating(self, turn: MarkedTurn) -> Cause:
        letters = listed(self.marks.letters_in(turn.copies & ~self.before.false), "or")
        seats = self.marks.positions_in(seats_for(self.marks, turn, self.before))
        reply = self.say.reply(turn, Counted.SEATS)
        return [
            f"{reply}, and only {self.say.places(seats)} can hold {letters}",
            f"{self._its_right(turn)} must fill {'those places' if seats[1:] else 'that place'}",
        ]

    def _unavoidable(self, inference: Inference) -> Cause:
        marks, say, [turn] = self.marks, self.say, inference.turns
        held = inference.given.true & marks.copies
        [letter] = marks.letters_in(held)
        away = marks.positions_in(marks.places_of[letter] & ~turn.places & ~self.before.false)
        count, room = (
            held.bit_count() - len(away),
            f"only {say.places(away)}" if away else "no place",
        )
        copies = f"{number(count)} {letter}'s" if count > 1 else f"one {letter}"
        return [
            _also(say.reply(turn, Counted.IN_PLACE), say.facts(inference.given, self.before)),
            f"where {turn.guess} has no {letter}, {room} can hold one, "
            f"and that puts at least {copies} in place",
        ]

    def _why_in_place(self, inference: Inference) -> str:
        """Say what it means that all the letters that are elsewhere are known."""
        known, guess = self.marks.letters_in(inference.elsewhere), inference.turns[0].guess
        if not known:
            return ""
        elsewhere = f"{listed(known)} {'are' if known[1:] else 'is'} elsewhere"
        return f"{elsewhere}, and nothing else in {guess} is misplaced"

    def _why_so_many(self, inference: Inference) -> str:
        """Say what bounds the copies of a letter, while it is open which letters are right."""
        marks, turn, given = self.marks, inference.turns[0], inference.given
        if inference.counted != Counted.RIGHT:
            return ""
        if inference.no_more:
            room = turn.right - given.size
            return f"only {number(room)} more can be right" if given and room else ""
        possible = turn.copies & ~given.false
        wrong = possible.bit_count() - turn.right
        if not wrong or len(marks.letters_in(possible)) == 1:
            return ""
        repeated = sum(marks.copies_of[letter] for letter in marks.letters_in(inference.shows.true))
        among = "the rest" if given else f"its {self.say.noun}s"
        return (
            f"only {number(wrong)} of {among} {'is' if wrong == 1 else 'are'} wrong, "
            f"and {turn.guess} has {self.say.copies(turn.copies & repeated)}"
        )

    def _adding_up(self, inference: Inference) -> Cause:
        """Say how much of the pattern the guesses account for, and what that leaves."""
        counted, turns, given, say = inference.counted, inference.turns, inference.given, self.say
        replies, shared = say.replies(turns, counted), counted.shared_by(turns)
        twice = shared & (~given.false if inference.no_more else given.true)
        covered = sum(map(counted.hits, turns)) - twice.bit_count()
        rest = self._the_rest(inference, self.marks.length - covered)
        if len(turns) == 1:
            return [f"{replies}, and the pattern has {say.length(counted)}", rest]
        if inference.no_more:
            replies, limit = _also(replies, say.sharing(turns, counted, given.false)), ""
            counting = f"even counting {say.name(twice)} only once, " if twice else ""
        else:
            limit = "at most "
            counting = f"counting {say.name(twice)} only once, " if twice else ""
        part = "all" if covered == self.marks.length else f"{limit}{number(covered)} of the"
        makes = f"{counting}that accounts for {part} {say.length(counted)} of the pattern"
        return [replies, _also(makes, rest)]

    def _the_rest(self, inference: Inference, count: int) -> str:
        if count == 0:
            return ""
        marks, say, found = self.marks, self.say, inference.given.true
        noun = "place" if inference.counted.by_place else say.noun
        others = f"the pattern's other {noun if count == 1 else number(count)}"
        if not inference.no_more:
            left = inference.counted.missed_by(marks, inference.turns) & ~self.before.false
            if left.bit_count() == count:
                return f"{others} can only be {say.name(left)}"
            return f"{others} can only come from {say.supplies(left, inference.shows.true)}"
        room = count - found.bit_count()
        if not room:
            return f"{others} {'is' if count == 1 else 'are'} {say.name(found)}"
        cause = f"the pattern also has {say.name(found)}, which" if found else "that"
        return f"{cause} leaves room for only {number(room)} more"

    def _supposing(self, supposition: Supposition) -> Cause:
        (start, *links), end, say = supposition.links, supposition.end, self.say
        suppose, outcome = self._suppose(start.shows), self._outcome(supposition)
        leaves = f"that would leave {say.left(start.forces)}" if start.forces else ""
        if not links:
            assert not isinstance(end, Jam)  # the notes would not have allowed it
            return [self._setting(end), f"{suppose}, {_also(leaves, outcome)}"]
        opening = f"{suppose}, {leaves}" if leaves else ""
        for cause, result in map(self._link, links):
            if opening:
                opening += f"; then, as {cause}, {result}"
            else:
                opening = f"{cause}, so {suppose}, {result}"
        return [opening, f"but then{',' * outcome.startswith('with ')} {outcome}"]

    def _setting(self, end: Clash | DeadEnd) -> str:
        """Say what the replies demand, for a supposition that goes straight against them."""
        counted, turns, say = end.counted, end.turns, self.say
        if counted.is_change:
            return _also(say.replies(turns, counted), say.in_common(turns, counted))
        if counted.is_missed:
            return f"{say.replies(turns, counted)}, and the pattern has {say.length(counted)}"
        return self._reply_and_candidates(turns[0], counted, end.given)

    def _outcome(self, supposition: Supposition) -> str:
        end, known, say = supposition.end, supposition.links[-1].known, self.say
        if isinstance(end, Jam):
            return f"there would be {say.jam(end)}"
        turn = end.turns[0]
        if isinstance(end, DeadEnd):
            ways = "every way to fill the places"
            if supposition.left.bit_count() <= MOST_LISTED:
                patterns = listed(self.sets.spell(supposition.left), "or")
                ways = f"the pattern could only be {patterns}, which"
            return f"{ways} would give {say.failing(turn, supposition.left, self.sets)}"
        clash = say.clash(end, known)
        if end.counted.is_change:
            replies = say.replies(end.turns, end.counted) if supposition.links[1:] else ""
            given = _also(replies, self._given(end.given & self.before))
            return f"{clash} (as {given})" if given else clash
        if end.by < 0 and end.counted in (Counted.RIGHT, Counted.IN_PLACE):
            last = supposition.links[-1]
            if last.inference and not self._just_struck_out(end.given, last):
                return f"{say.misses(turn, end.given, known)}, {clash}"
            # Without an inference, the sentence before has said what was ruled out already.
            missing = end.given - self.before - last.shows
            if not last.inference and not self._just_struck_out(missing, last):
                return _also(would(say.facts(missing, missing)), clash)
        return clash

    def _just_struck_out(self, facts: Facts, link: Link) -> bool:
        """Whether the facts are all about letters that this link has just said would be out."""
        out = link.shows.false
        for consequence in link.forces:
            out |= consequence.gives.false
        return not facts - self.marks.with_obvious(Facts(false=out & self.marks.first_copies))

    def _link(self, link: Link) -> tuple[str, str]:
        """Return the cause of an inference under a supposition, and its result."""
        inference, say = link.inference, self.say
        assert inference
        counted, [turn], given = inference.counted, inference.turns, inference.given & self.before
        result = would(say.facts(link.shows, link.known, are_new=True))
        if counted.is_missed:
            cause = f"{say.reply(turn, counted)} and the pattern has {say.length(counted)}"
            cause += f" (including {say.name(given.true)})" if given.true else ""
        elif counted == Counted.SEATS:
            seats = self.marks.positions_in(seats_for(self.marks, turn, inference.given))
            cause = say.reply(turn, counted)
            result = f"{self._its_right(turn)} would fill {say.places(seats)}, and {result}"
        elif counted == Counted.ELSEWHERE or inference.no_more:
            cause = _also(say.reply(turn, counted), self._given(given))
        else:
            cause = self._reply_and_candidates(turn, counted, given)
        if elsewhere := self.marks.letters_in(inference.elsewhere):
            result = f"{listed(elsewhere)} would be elsewhere, and then {result}"
        return cause, f"{result}, leaving {say.left(link.forces)}" if link.forces else result

    def _reply_and_candidates(self, turn: MarkedTurn, counted: Counted, given: Facts) -> str:
        reply, asked = self.say.reply(turn, counted), counted.asked(turn)
        if counted not in (Counted.RIGHT, Counted.IN_PLACE) or not given.false & self.before.false:
            return reply
        candidates = asked & ~self.before.false
        if counted.hits(turn) == 1 and candidates.bit_count() == 2:
            return f"{reply} (either {self.say.name(candidates, 'or')})"
        if counted.hits(turn) == 1:
            return f"{reply} ({self.say.of_guess(turn, candidates, 'or')})"
        return f"{reply} (among {self.say.of_guess(turn, candidates)})"

    def _trial(self, trial: Trial) -> Cause:
        *others, last = trial.turns
        count = trial.candidates.bit_count()
        if count > MOST_LISTED:
            some, each = f"{number(count)} patterns", "tried one by one, each"
        else:
            some = f"only {listed(self.sets.spell(trial.candidates))}"
            each = "each" if count > 1 else "that"
        fit = f"the replies to {listed(turn.guess for turn in others)} and " if others else ""
        return [
            f"{self._suppose(trial.shows.opposite())}, {some} would fit {fit}what we know",
            f"{each} would give {self.say.failing(last, trial.candidates, self.sets)}",
        ]

    def _its_right(self, turn: MarkedTurn) -> str:
        return f"its right {self.say.noun}{'s' if turn.right > 1 else ''}"

    def _suppose(self, fact: Facts) -> str:
        return f"if {supposed(self.say.facts(fact, fact))}"

    def _given(self, facts: Facts, shown: Facts | None = None) -> str:
        """Say what a step takes from the notes, apart from what the rules themselves give."""
        facts = Facts(facts.true & ~self.sets.first_notes.facts.true, facts.false)
        # "B is third, so B is last" would read as a contradiction.
        placed = self.marks.letters_in(shown.true & self.marks.places) if shown else []
        known = self.before - Facts(self.marks.places_of_all(placed))
        return self.say.facts(self.say.plainest(facts, known), self.before)


def _sole(choices: Iterable[int]) -> Facts:
    """Return the marks that are the only one of their choice."""
    return Facts(true=sum(marks for marks in choices if marks.bit_count() == 1))


def _also(*clauses: str) -> str:
    return ", and ".join(filter(None, clauses))
