"""Putting a step's arguments into short sentences, each with its cause first."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from mastermind.coach.explaining.causes import Causes
from mastermind.coach.explaining.marks import Facts, Marks
from mastermind.coach.explaining.phrases import Phrases, also, joined, listed
from mastermind.coach.explaining.proofs import (
    Argument,
    Refutation,
    Trial,
    in_telling_order,
    needed_for,
)
from mastermind.coach.explaining.rules import Inference, Kind

MOST_TOGETHER = 4  # inferences in a sentence
LONGEST_SENTENCE = 130  # characters; beyond this, the conclusion gets sentences of its own


class Wording:
    def __init__(self, marks: Marks) -> None:
        self.marks, self.say, self.causes = marks, Phrases(marks), Causes(marks)

    def step(self, arguments: Sequence[Argument], notes: Facts) -> tuple[str, Facts]:
        """Return a step's text, and the notes after it."""
        marks, news = self.marks, []
        for argument in arguments:
            news.append(argument._replace(shows=argument.shows & ~notes))
            notes |= marks.with_obvious(argument.shows)
        sentences = list(self._sentences(news, ()))
        if (notes & marks.places).bit_count() == marks.length:
            sentences.append(f"the pattern is {''.join(marks.letters_by_position(notes))}")
        return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences), notes

    def win(self, guess: str, is_first_step: bool) -> str:
        ending = "so it is" if is_first_step else "which settles the rest: it is"
        return f"{guess} has everything in place, {ending} the pattern."

    def _sentences(self, arguments: Sequence[Argument], supposed: tuple[str, ...]) -> Iterator[str]:
        waiting, just_said = list(arguments), 0
        while waiting:
            argument = waiting.pop(0)
            if isinstance(argument, Refutation):
                yield from self._refutation(argument, supposed)
                just_said = argument.shows
            elif isinstance(argument, Trial):
                guesses = listed(map(self.say.guess, argument.turns))
                against = guesses if len(argument.turns) <= 2 else "the replies"
                yield "no short argument goes further"
                cause = f"the coach tried every pattern that is left against {against}"
                yield from self._so([cause], argument)
            elif not argument.shows:
                *opening, last = self.causes.of_clash(argument)
                yield from [*opening, f"but {last}"]
            else:
                together = [argument]
                while waiting and isinstance(other := waiting[0], Inference):
                    if len(together) == MOST_TOGETHER or not self._go_together(argument, other):
                        break
                    together.append(other)
                    del waiting[0]
                yield from self._inferences(together, bool(supposed), just_said)
                just_said = reduce(or_, (each.shows for each in together))

    def _refutation(self, refutation: Refutation, supposed: tuple[str, ...]) -> Iterator[str]:
        marks, say = self.marks, self.say
        opposite, (*arguments, clash) = marks.opposite(refutation.shows), refutation.arguments
        chain = in_telling_order(marks, arguments, refutation.given | marks.with_obvious(opposite))
        arguments = [*needed_for(marks, chain, clash.given)[0], clash]
        yield f"suppose {'also that ' if supposed else ''}{say.facts(opposite)}"
        yield from self._sentences(arguments, (*supposed, say.facts(opposite)))
        condition = f"if {joined(supposed)}, then " if supposed else ""
        yield f"so {condition}{say.facts(refutation.shows)}"

    def _go_together(self, first: Inference, other: Inference) -> bool:
        """Whether two inferences from one reply read as one, as in "0 is in but not last"."""
        kinds = {first.kind, other.kind}
        if not other.shows or other.turns != first.turns:
            return False
        if kinds == {Kind.POSITION}:
            return True
        if kinds == {Kind.ELSEWHERE}:
            return (first.elsewhere, first.is_full) == (other.elsewhere, other.is_full)
        if kinds - {Kind.IN_PLACE} != {Kind.RIGHT} or (len(kinds) > 1 and first.turns[0].in_place):
            return False
        causes = self.causes  # a cause of its own needs a sentence of its own
        return not (causes.cited(other.given) or causes.few_wrong(first) or causes.few_wrong(other))

    def _inferences(
        self, together: Sequence[Inference], is_supposed: bool, just_said: Facts
    ) -> Iterator[str]:
        """Say an inference, or a few that go together. Under a supposition, say it briefly."""
        marks, say = self.marks, self.say
        whole = together[0]._replace(
            given=reduce(or_, (each.given for each in together)),
            shows=reduce(or_, (each.shows for each in together)),
        )
        kind, turns, given, shows, is_full, _ = whole
        left, [letter, *_] = ~marks.false_in(given), marks.letters_in(shows)
        if any(each.kind != kind for each in together):
            reply = say.has(turns[0], turns[0].right, "right but none in place")
            yield from self._so([also(reply, self.causes.cited(given))], whole)
        elif kind == Kind.POSITION:
            fills = (f"{marks.letters_in(e.shows)[0]} for {say.places(e.shows)}" for e in together)
            yield f"that leaves only {', then '.join(fills)}"
        elif kind == Kind.PLACES_LEFT and not is_full:
            held = given & marks.copies
            subject = letter if held & just_said else f"{letter} is in, and"
            if held.bit_count() > 1:
                subject = f"the {say.copies(held)}"
            yield f"{subject} can now only be {say.wheres(marks.places_of[letter] & left)}"
        elif kind == Kind.IN_PLACE and not is_full:
            hits = say.its(turns[0], turns[0].in_place, "in place")
            yield f"{hits} can only be {say.placed(turns[0].places & left)}"
        elif kind == Kind.EITHER:
            hit, cases = say.its(turns[0], 1, "in place"), turns[0].places & left
            yield f"{hit} is {say.placed(cases, 'or')}"
            opening = "either way" if cases.bit_count() == 2 else "in each case"
            yield f"{opening}, {say.facts(shows)}"
        elif kind == Kind.ELSEWHERE and is_full:
            clauses = [
                f"any {x} must be {say.wheres(turns[0].places & left & marks.places_of[x], 'or')}"
                for x in marks.letters_in(shows)
            ]
            unsaid = whole._replace(given=given & ~(just_said & marks.denied(marks.copies)))
            yield from _concluded(self.causes.of_inference(unsaid), clauses)
        elif is_supposed and kind == Kind.RIGHT and self._needs_all_that_is_left(whole):
            hits = say.its(turns[0], turns[0].right, "right")
            yield f"{hits} can only be {say.copies(turns[0].copies & left)}"
        else:
            yield from self._so(self.causes.of_inference(whole), whole)

    def _needs_all_that_is_left(self, inference: Inference) -> bool:
        [turn], false_in = inference.turns, self.marks.false_in
        left = turn.copies & ~false_in(inference.given)
        return not false_in(inference.shows) and left.bit_count() == turn.right < len(turn.guess)

    def _so(self, cause: Sequence[str], argument: Argument) -> Iterator[str]:
        return _concluded(cause, self.say.clauses(argument.shows))


def _concluded(cause: Sequence[str], clauses: Sequence[str]) -> Iterator[str]:
    """Add the conclusion to the cause's last sentence, unless that would be long."""
    if len(sentence := f"{cause[-1]}, so {joined(clauses)}") <= LONGEST_SENTENCE:
        yield from [*cause[:-1], sentence]
        return
    yield from cause
    opening, some = "so", [clauses[0]]
    for clause in clauses[1:]:
        if len(joined([*some, clause])) > LONGEST_SENTENCE:
            yield f"{opening} {joined(some)}"
            opening, some = "also,", []
        some.append(clause)
    yield f"{opening} {joined(some)}"
