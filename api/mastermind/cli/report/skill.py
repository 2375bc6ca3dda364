"""How well each entrant played, apart from how lucky they were."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from statistics import fmean, stdev

from mastermind.cli.client.replies import ServedExportedGame, ServedMatch, ServedStanding
from mastermind.coach.advice import optimal_total
from mastermind.domain.game import Status
from mastermind.domain.rules import Rules
from mastermind.library.position import Position


@dataclass
class Skill:
    """One entrant's games. A figure is None where there are too few games to give it."""

    turns: list[int] = field(default_factory=list)  # of each game that they took
    turns_lost: list[float] = field(default_factory=list)  # of each game that could be graded

    def add(self, turns: int, turns_lost: float | None) -> None:
        self.turns.append(turns)
        if turns_lost is not None:
            self.turns_lost.append(turns_lost)

    @property
    def mean_turns(self) -> float | None:
        return fmean(self.turns) if self.turns else None

    @property
    def standard_error(self) -> float | None:
        return stdev(self.turns) / sqrt(len(self.turns)) if len(self.turns) > 1 else None

    @property
    def mean_turns_lost(self) -> float | None:
        return fmean(self.turns_lost) if self.turns_lost else None


@dataclass(frozen=True)
class Report:
    match: ServedMatch
    lines: list[tuple[ServedStanding, Skill]]  # in the order of the standings
    optimum: float | None  # the mean turns of best play over all patterns, where that is known
    is_exact: bool  # whether the coach can prove grades on this board


class Grader:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._start = Position(**rules.settings())
        total = optimal_total(rules)
        self.optimum = None if total is None else total / rules.board.size
        self.is_exact = self._start.hint().optimal

    def turns(self, game: ServedExportedGame) -> int:
        """Count an unsolved game as the limit plus one, as the score and the optimum do."""
        if game.status is Status.SOLVED:
            return len(game.guesses)
        return (self._rules.max_guesses or len(game.guesses)) + 1

    def turns_lost(self, game: ServedExportedGame) -> float | None:
        """Add up the turns that the guesses lost against best play; None unless all are proven.

        A game that was cut short gets None too, or resigning at once would look like best play.
        """
        played_out = game.status is Status.SOLVED or len(game.guesses) == self._rules.max_guesses
        if not (self.is_exact and played_out):
            return None
        position, total = self._start, 0.0
        for turn in game.guesses:
            if (cost := cost_of(position, turn.guess)) is None:
                return None
            total += cost
            position = position.after(
                turn.guess, turn.correct_letters, turn.letters_in_correct_place
            )
        return total


@lru_cache(maxsize=100_000)  # a bot plays the same early moves in most of its games
def cost_of(position: Position, guess: str) -> float | None:
    return position.grade(guess).turns_lost
