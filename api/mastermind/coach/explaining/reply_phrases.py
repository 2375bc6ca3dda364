"""Replies in plain words: alone, added up, and compared.

"Right" counts the letters in place too, so it never stands beside "in place" as if the two were
separate. Where both numbers matter, they are "in place" and "elsewhere".
"""

from mastermind.coach.explaining.inferences import Counted, Group
from mastermind.coach.explaining.marks import MarkedTurn
from mastermind.coach.explaining.phrases import Phrases, amount, listed, number


class ReplyPhrases(Phrases):
    def score(self, turn: MarkedTurn, counted: Counted) -> str:
        hits = counted.hits(turn)
        return f"{number(hits) if hits else 'nothing'} {counted.in_words}"

    def reply(self, turn: MarkedTurn, *counted: Counted) -> str:
        """Say as much of a reply as these counts need."""
        elsewhere = turn.right - turn.in_place
        if counted == (Counted.RIGHT,) and turn.right == self.marks.length:
            score = f"exactly the pattern's {self.noun}s, in some order"  # "all right" is a win
        elif len(counted) == 1 and Counted.ELSEWHERE not in counted:
            score = self.score(turn, *counted)
        elif turn.in_place:
            score = f"{number(turn.in_place)} in place and {number(elsewhere)} elsewhere"
        else:
            which = {1: "", 2: "both "}.get(elsewhere, "all ")
            score = f"{number(elsewhere)} right but {which}misplaced"
        return f"{turn.guess} has {score}"

    def replies(self, turns: Group, counted: Counted) -> str:
        first, *others = turns
        later = (f"{turn.guess} has {number(counted.hits(turn))}" for turn in others)
        return listed([f"{first.guess} has {self.score(first, counted)}", *later])

    def of_guess(self, turn: MarkedTurn, marks: int, last: str = "and") -> str:
        """Name some of a guess's copies or places; a place by its letter, where that is clear."""
        letters = [turn.guess[position] for position in self.marks.positions_in(marks)]
        if letters and all(turn.guess.count(letter) == 1 for letter in letters):
            return listed(letters, last)
        return self.name(marks, last)

    def length(self, counted: Counted) -> str:
        return amount(self.marks.length, "place" if counted.by_place else self.noun)

    def sharing(self, turns: Group, counted: Counted, out: int) -> str:
        """Say what can be right in two of the guesses, when the marks in `out` cannot."""
        shared = counted.shared_by(turns)
        if not shared:
            return "they agree in no place" if counted.by_place else f"they share no {self.noun}"
        if not shared & out:
            return f"they share only {self.name(shared)}"
        if not shared & ~out:
            return f"with {self.name(shared)} ruled out they share nothing"
        return f"of what they share only {self.name(shared & ~out)} can be right"

    def in_common(self, pair: Group, counted: Counted) -> str:
        if counted.by_place:
            differing = self.marks.positions_in(counted.change(*pair).marks)
            return f"they differ only in {self.places(differing)}"
        shared = counted.shared_by(pair)
        return f"both have {self.copies(shared)}" if shared else f"they share no {self.noun}"

    def trading(self, pair: Group, counted: Counted) -> str:
        """Name the change from the first guess to the second."""
        if counted.by_place:
            return f"changing {pair[0].guess} into {pair[1].guess}"
        change = counted.change(*pair)
        return f"trading {self.copies(change.false)} for {self.copies(change.true)}"

    def gain(self, pair: Group, counted: Counted, verb: str) -> str:
        """Say what that change does, with "gain" or "gains" as the verb."""
        gain, what = counted.hits(pair[1]) - counted.hits(pair[0]), counted.in_words
        if gain:
            return f"{verb} {number(gain)} {what}"
        return f"{verb.replace('gain', 'keep')} the same number {what}"
