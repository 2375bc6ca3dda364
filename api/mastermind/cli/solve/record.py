"""The turns that were played on the board, and what the coach makes of them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from mastermind.coach.answers import Remaining
from mastermind.coach.explaining.answers import Explanation
from mastermind.domain.history import check_possible
from mastermind.domain.refusals import InconsistentGuess
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Score, Turn
from mastermind.library.position import Position

FEW_PATTERNS = 10


class Advice(NamedTuple):
    guess: str
    reason: str
    remaining: Remaining
    few_patterns: list[str]  # all that fit if they are few, and otherwise none


@dataclass(frozen=True)
class Record:
    """The turns entered so far. Their replies may contradict each other until one is corrected."""

    rules: Rules
    turns: tuple[Turn, ...] = ()

    @property
    def is_solved(self) -> bool:
        return any(turn.solves for turn in self.turns)

    @property
    def is_out_of_guesses(self) -> bool:
        return self.rules.guesses_left(len(self.turns)) == 0

    def with_turn(self, number: int, guess: str, score: Score) -> Self:
        """Add the next turn, or replace an earlier one. Refuses an illegal guess or reply."""
        earlier, later = self.turns[: number - 1], self.turns[number:]
        if number > len(self.turns) or guess != self.turns[number - 1].guess:
            self.rules.legal_guesses(earlier).check(guess)
        check_possible(self.rules.board, number, score)
        turn = Turn(number, guess, *score)
        return replace(self, turns=(*earlier, turn, *(() if turn.solves else later)))

    def without_last_turn(self) -> Self:
        return replace(self, turns=self.turns[:-1])

    def advise(self) -> Advice:
        """Suggest the next guess. Raises ContradictoryFeedback if no pattern fits the replies."""
        position = self._position()
        hint = position.hint()
        fitting = position.patterns(FEW_PATTERNS) or []
        is_legal = hint.can_win or position.hard_mode == self.rules.hard_mode
        return Advice(
            guess=hint.guess if is_legal else fitting[0],
            reason=hint.reason if is_legal else "It fits every reply, so it could win.",
            remaining=hint.remaining,
            few_patterns=fitting if len(fitting) == hint.remaining.count else [],
        )

    def explain(self) -> Explanation:
        return self._position().explain()

    def _position(self) -> Position:
        try:
            return self._position_under(self.rules)
        except InconsistentGuess:
            # A correction showed that a later guess broke hard mode. Its reply still counts.
            return self._position_under(replace(self.rules, hard_mode=False))

    def _position_under(self, rules: Rules) -> Position:
        position = Position(**rules.settings())
        for turn in self.turns:
            position = position.after(turn.guess, *turn.score)
        return position
