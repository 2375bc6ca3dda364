"""Why something that was supposed cannot be, in plain words."""

from mastermind.coach.explaining.consequences import Jam
from mastermind.coach.explaining.inferences import Clash, Counted, seats_for
from mastermind.coach.explaining.marks import Facts, MarkedTurn
from mastermind.coach.explaining.pattern_sets import PatternSets
from mastermind.coach.explaining.phrases import amount, joined, listed, number, times
from mastermind.coach.explaining.reply_phrases import ReplyPhrases


class EndingPhrases(ReplyPhrases):
    def clash(self, clash: Clash, known: Facts) -> str:
        counted, turns, turn = clash.counted, clash.turns, clash.turns[0]
        if counted.is_missed:
            return self._clash_with_length(clash, known)
        if counted.is_change:
            return f"{self.trading(turns, counted)} could not {self.gain(turns, counted, 'gain')}"
        if counted == Counted.SEATS:
            seats = self.marks.positions_in(seats_for(self.marks, turn, known))
            room = f"only {self.places(seats)}" if seats else "no place"
            return f"there would be {room} for {turn.guess}'s {self.score(turn, counted)}"
        actual, what = counted.hits(turn), counted.in_words
        if counted == Counted.ELSEWHERE:
            actual, what = turn.right - turn.in_place, "elsewhere"
            which = self.copies(clash.given.true)
        else:
            hits = clash.given.true or counted.asked(turn) & ~clash.given.false
            which = self.of_guess(turn, hits) if hits else ""
        count = actual + clash.by
        limit = "at most " if clash.by < 0 else ""
        score = f"{limit}{number(count)} {what} ({which})" if count else f"nothing {what}"
        return f"{turn.guess} would have {score} instead of {number(actual)}"

    def _clash_with_length(self, clash: Clash, known: Facts) -> str:
        counted, turns = clash.counted, clash.turns
        scores = listed(f"{turn.guess}'s {self.score(turn, counted)}" for turn in turns)
        total = amount(self.marks.length + clash.by, "place" if counted.by_place else self.noun)
        missed, shared = counted.missed_by(self.marks, turns), counted.shared_by(turns)
        if clash.by > 0:
            others, twice = missed & known.true, shared & ~known.false
            limit, verdict = "at least", "too many"
        else:
            others, twice = missed & ~known.false, shared & known.true
            limit, verdict = "at most", "too few"
        plus = (
            f", plus {self.name(others)} from outside {'them' if turns[1:] else 'it'},"
            if others
            else ""
        )
        once = f" (counting {self.name(twice)} once)" if twice else ""
        return f"{scores}{plus} would make {limit} {total}{once}, which is {verdict}"

    def misses(self, turn: MarkedTurn, facts: Facts, known: Facts) -> str:
        """Say why parts of a guess would miss, as in "with 1 out and 0 in 2's place"."""
        marks, missing = self.marks, facts.false
        out = [each for each in marks.letters_in(missing) if known.false & marks.copy(each, 1)]
        parts = [f"{listed(out)} out"] if out else []
        missing &= ~sum(marks.of_letter[letter] for letter in out)
        for letter in marks.letters_in(missing & marks.copies):
            parts.append(f"{letter} at most {times(marks.least_and_most(known, letter)[1])}")
        displaced = [n for n in marks.positions_in(missing) if marks.places_at[n] & known.true]
        rivals = [marks.places_at[position] & known.true for position in displaced]
        if any(turn.guess.count(turn.guess[position]) > 1 for position in displaced):
            parts.append(self.name(sum(rivals)))
        else:
            for position, rival in zip(displaced, rivals, strict=True):
                parts.append(f"{marks.letters_in(rival)[0]} in {turn.guess[position]}'s place")
        missing &= marks.places & ~sum(marks.places_at[position] for position in displaced)
        for letter in marks.letters_in(missing):
            parts.append(f"{letter} not {self.wheres(missing & marks.places_of[letter], 'or')}")
        return f"with {joined(parts)}"

    def jam(self, jam: Jam) -> str:
        if jam.places:
            return f"nothing for {self.places(self.marks.positions_in(jam.places))}"
        [letter] = self.marks.letters_in(jam.given.marks)
        least = jam.given.true.bit_count()
        if least == 1:
            return f"no place for {letter}, which would have to be in"
        return f"too few places for {self.copies(jam.given.true)}"

    def failing(self, turn: MarkedTurn, patterns: int, sets: PatternSets) -> str:
        """Say what is wrong with the reply that these patterns give, if one number is always so."""
        for counted in Counted.RIGHT, Counted.IN_PLACE:
            actual, asked = counted.hits(turn), counted.asked(turn)
            every_count = range(self.marks.length + 1)
            counts = [each for each in every_count if patterns & sets.with_exactly(each, asked)]
            if actual in counts:
                continue
            if counts == [0]:
                score = "nothing"
            elif len(counts) > 1 and not counts[0] < actual < counts[-1]:
                limit, nearest = (
                    ("least", counts[0]) if actual < counts[0] else ("most", counts[-1])
                )
                score = f"at {limit} {number(nearest)}"
            else:
                score = listed(map(number, counts), "or")
            return f"{turn.guess} {score} {counted.in_words} instead of {number(actual)}"
        return f"{turn.guess} the wrong reply"
