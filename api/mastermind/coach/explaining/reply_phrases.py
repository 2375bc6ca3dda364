"""Replies in plain words: alone, added up, compared, and in a clash with what is supposed.

"Right" always counts the letters in place too, so it never stands beside "in place" as if the two
were separate. Where both numbers matter, they are "in place" and "elsewhere".
"""

from mastermind.coach.explaining.inferences import Clash, Counted, Group
from mastermind.coach.explaining.marks import Facts, MarkedTurn
from mastermind.coach.explaining.pattern_sets import PatternSets
from mastermind.coach.explaining.phrases import Phrases, amount, listed, number
from mastermind.coach.explaining.suppositions import DeadEnd


class ReplyPhrases(Phrases):
    def score(self, turn: MarkedTurn, counted: Counted) -> str:
        hits, what = counted.hits(turn), "in place" if counted.by_place else "right"
        if hits == self.marks.length > 1:
            return f"{'both' if hits == 2 else f'all {number(hits)}'} {what}"
        return f"{number(hits) if hits else 'nothing'} {what}"

    def reply(self, turn: MarkedTurn, *counted: Counted) -> str:
        """Say as much of a reply as these counts need."""
        elsewhere = turn.right - turn.in_place
        if Counted.ELSEWHERE not in counted and len(counted) == 1:
            score = self.score(turn, *counted)
        elif turn.in_place:
            score = f"{number(turn.in_place)} in place and {number(elsewhere)} elsewhere"
        else:
            which = {1: "", 2: "both "}.get(elsewhere, "all ")
            score = f"{number(elsewhere)} right but {which}misplaced"
        return f"{turn.guess} has {score}"

    def missing(self, turn: MarkedTurn) -> str:
        missed = amount(self.marks.length - turn.right, self.noun)
        return f"{self.reply(turn, Counted.RIGHT)} and misses {missed} of the pattern"

    def replies(self, turns: Group, counted: Counted) -> str:
        return listed(self.reply(turn, counted) for turn in turns)

    def sharing(self, turns: Group, counted: Counted, out: int) -> str:
        """Say what can count in two of the replies, when the marks in `out` cannot."""
        shared = counted.shared_by(turns)
        if shared & ~out:
            return f"only {self.name(shared & ~out)} can count twice"
        if shared:
            return f"all that they share ({self.name(shared)}) is ruled out"
        return "they agree in no place" if counted.by_place else f"they share no {self.noun}"

    def change(self, pair: Group, counted: Counted) -> str:
        """Say how the second guess differs from the first."""
        change = counted.change(*pair)
        if counted.by_place:
            return f"differs only in {self.places(self.marks.positions_in(change.marks))}"
        return f"swaps {self.copies(change.false)} for {self.copies(change.true)}"

    def comparison(self, pair: Group, counted: Counted) -> str:
        first, second = pair
        has = "also has" if counted.hits(first) == counted.hits(second) else "has"
        its_score = f"{has} {number(counted.hits(second))}"
        change = self.change(pair, counted)
        return f"{self.reply(first, counted)}, and {second.guess}, which {change}, {its_score}"

    def clash(self, clash: Clash, known: Facts) -> str:
        """Say what would be wrong."""
        counted, turns, turn = clash.counted, clash.turns, clash.turns[0]
        if counted.is_missed:
            return self._clash_with_length(clash, known)
        if counted.is_change:
            other = turns[1]
            return (
                f"{other.guess}, which {self.change(turns, counted)}, could not have "
                f"{self.score(other, counted)} when {self.reply(turn, counted)}"
            )
        actual, what = counted.hits(turn), "in place" if counted.by_place else "right"
        if counted == Counted.ELSEWHERE:
            actual, what = turn.right - turn.in_place, "elsewhere"
        count, letters = actual + clash.by, self.marks.letters_in(clash.given.true)
        if clash.by < 0:
            score = f"at most {number(count)} {what}" if count else f"nothing {what}"
        elif len(letters) == count:
            score = f"{number(count)} {what} ({listed(letters)})"
        else:
            score = f"at least {number(count)} {what}"
        return f"{turn.guess} would have {score} instead of {number(actual)}"

    def dead_end(self, end: DeadEnd, sets: PatternSets, left: int) -> str:
        """Say what would be wrong with each of the patterns that are `left`."""
        counted, [turn] = end.counted, end.turns
        actual, what = counted.hits(turn), "in place" if counted.by_place else "right"
        counts = [
            count
            for count in range(self.marks.length + 1)
            if left & sets.with_exactly(count, counted.asked(turn))
        ]
        if counts[0] > actual:
            score = f"at least {number(counts[0])}"
        elif counts[-1] < actual:
            score = f"at most {number(counts[-1])}" if counts[-1] else "nothing"
        else:
            score = listed(map(number, counts), "or")
        return (
            f"every way to fill the places would give {turn.guess} {score} {what} "
            f"instead of {number(actual)}"
        )

    def _clash_with_length(self, clash: Clash, known: Facts) -> str:
        counted, turns = clash.counted, clash.turns
        parts = [f"{turn.guess}'s {self.score(turn, counted)}" for turn in turns]
        total = amount(self.marks.length + clash.by, "place" if counted.by_place else self.noun)
        missed, shared = counted.missed_by(self.marks, turns), counted.shared_by(turns)
        if clash.by > 0:
            others, twice = missed & known.true, shared & ~known.false
            limit, verdict = "at least", "too many"
        else:
            others, twice = missed & ~known.false, shared & known.true
            limit, verdict = "at most", "too few"
        plus = f", plus {self.name(others)}," if others else ""
        once = f", counting {self.name(twice)} once" if twice else ""
        return f"{listed(parts)}{plus} would make {limit} {total}{once}, which is {verdict}"
