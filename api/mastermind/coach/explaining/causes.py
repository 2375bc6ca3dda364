"""The words for why an inference holds, or why a supposition fails.

Each sentence is made from the inference's own facts and replies, so the text always matches the
reasoning.
"""

from functools import reduce
from operator import or_

from mastermind.coach.explaining.marks import Facts, Marks
from mastermind.coach.explaining.phrases import Phrases, also, listed, number
from mastermind.coach.explaining.rules import Inference, Kind


class Causes:
    def __init__(self, marks: Marks) -> None:
        self.marks, self.say = marks, Phrases(marks)

    def of_inference(self, inference: Inference) -> list[str]:
        """Return the cause in a sentence or two. The caller adds the conclusion to the last one."""
        marks, say = self.marks, self.say
        kind, turns, given, shows, is_full, _ = inference
        letter = marks.letters_in(shows)[0]
        match kind:
            case Kind.RIGHT:
                reply = say.has(turns[0], turns[0].right, "right")
                if is_full and given:
                    which = "namely" if given.bit_count() == turns[0].right else "including"
                    return [f"{reply}, {which} {say.copies(given)}"]
                return [also(reply, self.cited(given)), *self.few_wrong(inference)]
            case Kind.IN_PLACE:
                reply = say.has(turns[0], turns[0].in_place, "in place")
                return [f"{reply}, namely {say.placed(given)}" if given else reply]
            case Kind.ELSEWHERE:
                return self._elsewhere(inference)
            case Kind.LENGTH:
                return self._filling(inference) if is_full else self._left_to_fill(inference)
            case Kind.MORE_RIGHT:
                first, second = turns
                dropped, added = first.copies & ~second.copies, second.copies & ~first.copies
                change = f"from {say.copies(dropped)} to {say.copies(added)}"
                change = f"ignoring order, the only change is {change}"
                if added.bit_count() > 1:
                    return [
                        self._replies(inference),
                        change,
                        "it takes both swaps to change the count by two",
                    ]
                return [self._replies(inference), also(change, self.cited(given))]
            case Kind.MORE_IN_PLACE:
                change = f"they differ only in {say.places(turns[0].places ^ turns[1].places)}"
                return [self._replies(inference), also(change, self.cited(given))]
            case Kind.PLACES_LEFT:
                return [f"{letter} {say.room_for(letter, given)}"]
            case Kind.PLACES_TAKEN if is_full:
                count = (given & marks.places).bit_count()
                copies = f"{number(count)} {letter}'s are" if count > 1 else f"{letter} is"
                return [f"the only {copies} {say.wheres(given & marks.places)}"]
            case _:
                return [say.facts(given)]

    def _elsewhere(self, inference: Inference) -> list[str]:
        marks, say, (_, [turn], given, shows, _, elsewhere) = self.marks, self.say, inference
        own = sum(marks.places_of[x] | marks.copies_of[x] for x in marks.letters_in(shows))
        cause, opening = say.has(turn, 0, "elsewhere"), []
        if elsewhere:
            known = say.facts(given & ~marks.either_way(own))
            count = say.its(turn, elsewhere.bit_count(), "elsewhere")
            opening = [f"{known}, which accounts for {count}"]
            cause = f"nothing else in {say.guess(turn)} can be elsewhere"
        given &= marks.either_way(own) & ~marks.first_notes
        limits = given & marks.denied(marks.copies)
        causes = [*opening, also(cause, self.cited(given ^ limits))]
        if limits:
            letters = listed(marks.letters_in(limits), "or")
            moved = f"any {letters} that stood where {say.guess(turn)} has none would be elsewhere"
            causes += [say.facts(limits), moved]
        return causes

    def few_wrong(self, inference: Inference) -> list[str]:
        """Say why a repeated letter must be right, although the wrong letters are not known."""
        marks, turn = self.marks, inference.turns[0]
        if inference.kind != Kind.RIGHT or inference.is_full:
            return []
        possible = turn.copies & ~marks.false_in(inference.given | marks.first_notes)
        wrong = possible.bit_count() - turn.right
        if not wrong or len(marks.letters_in(possible)) == 1:
            return []
        letters, say = marks.letters_in(inference.shows), self.say
        repeated = possible & sum(marks.copies_of[letter] for letter in letters)
        if letters[1:]:
            among = f"its {say.noun}s" if possible == turn.copies else "the rest"
            has = f"{say.guess(turn)} has {say.copies(repeated)}"
            return [f"only {number(wrong)} of {among} can be wrong, and {has}"]
        others = possible ^ repeated
        most = f"at most {number(others.bit_count())} of the {number(turn.right)}"
        return [f"{listed(marks.letters_in(others))} can account for {most}"]

    def _replies(self, inference: Inference) -> str:
        first, second = inference.turns
        if inference.kind == Kind.MORE_IN_PLACE:
            opening, count = self.say.has(first, first.in_place, "in place"), second.in_place
        else:
            opening, count = self.say.has(first, first.right, "right"), second.right
        return f"{opening} and {self.say.guess(second)} has {number(count)}"

    def _filling(self, inference: Inference) -> list[str]:
        """Say that the right letters of some guesses, and the others known, leave little room."""
        marks, say, (_, turns, given, shows, *_) = self.marks, self.say, inference
        if turns[1:]:
            return [self._sharing(inference), *self._two_filling(inference)]
        if not (turns or given):
            return [f"the pattern has {say.amount(marks.length)}"]
        right = turns[0].right if turns else 0
        parts = say.its(turns[0], right, "right") if turns else say.copies(given)
        parts += f", plus {say.copies(given)}," if turns and given else ""
        if (room := marks.length - right - given.bit_count()) < 0:
            return [f"then {parts} {self._would_make(marks.length - room)}"]
        if room:
            return [
                f"besides {parts}, there is room for only {say.amount(room, f'more {say.noun}')}"
            ]
        fill = f"{parts} fill{'s' * ((right or marks.length) == 1)} the pattern"
        limited = marks.letters_in(shows & marks.denied(marks.copies_after(1)))
        # Say where a limit such as "D appears at most twice" comes from.
        if turns and (theirs := turns[0].copies & sum(marks.copies_of[x] for x in limited)):
            fill += f", and {say.guess(turns[0])} has only {say.copies(theirs, one='one ')}"
        return [fill]

    def _two_filling(self, inference: Inference) -> list[str]:
        marks, say, (_, (first, second), given, shows, *_) = self.marks, self.say, inference
        shared, right = first.copies & second.copies, first.right + second.right
        matches, taken = f"{number(right)} matches", given.bit_count()
        tally = f"that is {matches} for {say.amount(marks.length, 'place')}"
        if given:
            tally = (
                f"{say.copies(given)}, in neither guess, take{'s' * (taken == 1)} "
                f"{say.amount(taken, 'place')}, which leaves {number(max(marks.length - taken, 0))}"
                f" for those {matches}"
            )
        verb = "counts" if shared.bit_count() == 1 else "count"
        both = f"{say.copies(shared)} {verb} in both guesses" if shared else ""
        if not shows:
            need = f"they need {say.amount(right - shared.bit_count(), 'place')}"
            return [tally, f"{need}, even if {both}" if both else need]
        causes = [tally, f"they fit only if {both}"] if both else [tally]
        if marks.false_in(shows):
            article = "another" if given else "a"
            causes.append(f"no room is left for {article} {say.noun} that is in neither guess")
        return causes

    def _left_to_fill(self, inference: Inference) -> list[str]:
        """Say that few letters are left for the part of the pattern that some guesses miss."""
        marks, say, (_, turns, given, shows, *_) = self.marks, self.say, inference
        if marks.board.allow_repeats and shows:
            return [also(f"the pattern has {say.amount(marks.length)}", self.cited(given))]
        right, guessed = sum(t.right for t in turns), reduce(or_, (t.copies for t in turns), 0)
        left = marks.copies & ~guessed & ~marks.false_in(given)
        cause = f"only {say.copies(left)}" if left else "nothing"
        cause += " are still possible" if left.bit_count() > 1 else " is still possible"
        outcome = "" if shows else f", which {self._would_make(right + left.bit_count())}"
        if not turns:
            return [cause + outcome]
        replies = self._sharing(inference) if turns[1:] else say.has(turns[0], right, "right")
        outside = f"outside {listed(map(say.guess, turns))}"
        rest = say.amount(marks.length - right).removeprefix("one ")
        opening = f"{replies}, and the other {rest} must come from {outside}"
        return [opening, f"{outside}, {cause}{outcome}"]

    def _sharing(self, inference: Inference) -> str:
        shared = inference.turns[0].copies & inference.turns[1].copies
        common = f"only {self.say.copies(shared)}" if shared else "nothing"
        return f"{self._replies(inference)}, and they share {common}"

    def _would_make(self, count: int) -> str:
        return f"would make {self.say.amount(count)} instead of {number(self.marks.length)}"

    def of_clash(self, clash: Inference) -> list[str]:
        """Describe a clash in a sentence or two. The caller puts "but" before the last one."""
        marks, say, (kind, turns, given, _, is_full, elsewhere) = self.marks, self.say, clash
        match kind:
            case Kind.LENGTH:
                return self._filling(clash) if is_full else self._left_to_fill(clash)
            case Kind.POSITION:
                return [f"then nothing is left for {say.places(marks.false_in(given))}"]
            case Kind.PLACES_LEFT:
                [letter], held = marks.letters_in(given), given & marks.copies
                return [f"{say.facts(held)}, and now {say.room_for(letter, given)}"]
            case Kind.PLACES_TAKEN:
                placed = given & marks.places
                return [f"{say.facts(given ^ placed)}, and is now {say.wheres(placed)}"]
            case Kind.ELSEWHERE:
                what, actual, hits = "elsewhere", turns[0].right - turns[0].in_place, elsewhere
            case Kind.IN_PLACE:
                what, actual, hits = "in place", turns[0].in_place, turns[0].places
            case _:
                what, actual, hits = "right", turns[0].right, turns[0].copies
        hits &= given if is_full else ~marks.false_in(given)
        if hits:
            names = say.copies(hits) if hits & marks.copies else say.wheres(hits)
            limit = "at least" if is_full else "at most"
            what = f"{limit} {number(hits.bit_count())} {what} ({names})"
        else:
            what = f"nothing {what}"
        reason = [f"now {self.cited(given)}"] if elsewhere else []
        return [
            *reason,
            f"then {say.guess(turns[0])} would have {what} instead of {number(actual)}",
        ]

    def cited(self, given: Facts) -> str:
        """Say what an inference takes from the notes, apart from what the game's rules give."""
        given &= ~self.marks.first_notes
        return self.say.facts(given) if given else ""
