"""How well each entrant played, apart from how lucky they were."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from mastermind.cli.progress import progress_bar
from mastermind.cli.report.grading import Cost, costs_of, is_solved
from mastermind.coach.advice import optimal_total
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn

BEYOND_LUCK = 1.96  # luck strays further than this many standard deviations one time in twenty


@dataclass
class Skill:
    """One entrant's games. A figure is None where there are too few games to give it."""

    turns: list[int] = field(default_factory=list)  # of each game that they took
    turns_lost: list[float] = field(default_factory=list)  # of each game that was played out
    estimated: bool = False  # whether any of the turns lost could not be proven

    def add(self, rules: Rules, game: Sequence[Turn], cost: Cost | None) -> None:
        """An unsolved game counts as the limit plus one, as in a match's score and the optimum."""
        self.turns.append(len(game) if is_solved(game) else (rules.max_guesses or len(game)) + 1)
        if cost is not None:
            self.turns_lost.append(cost.turns_lost)
            self.estimated |= cost.estimated

    @property
    def mean_turns(self) -> float | None:
        return fmean(self.turns) if self.turns else None

    @property
    def standard_error(self) -> float | None:
        return standard_error(self.turns)

    @property
    def mean_turns_lost(self) -> float | None:
        return fmean(self.turns_lost) if self.turns_lost else None


class Lead(NamedTuple):
    """By how many turns a game one entrant beat another on the same patterns."""

    turns: float
    standard_error: float | None
    is_real: bool


def lead(ahead: Skill, behind: Skill) -> Lead:
    differences = [theirs - ours for ours, theirs in zip(ahead.turns, behind.turns, strict=True)]
    # Between equals, each difference would be as likely to have the other sign. Their sum would
    # then have this standard deviation, which holds for a few games as well as for many.
    by_luck = sqrt(sum(difference**2 for difference in differences))
    is_real = abs(sum(differences)) > BEYOND_LUCK * by_luck
    return Lead(fmean(differences), standard_error(differences), is_real)


def measure_skills(rules: Rules, entrants: Sequence[Sequence[Sequence[Turn]]]) -> list[Skill]:
    """Grade each entrant's games, each of which is given as its turns."""
    skills = [Skill() for _ in entrants]
    games = [game for played in entrants for game in played]
    owners = [skill for skill, played in zip(skills, entrants, strict=True) for _ in played]
    with progress_bar("games graded") as show_progress:
        for done, cost in enumerate(costs_of(rules, games)):
            owners[done].add(rules, games[done], cost)
            show_progress(done + 1, len(games))
    return skills


def optimum(rules: Rules) -> float | None:
    """The mean turns of best play over all patterns, where that is known."""
    total = optimal_total(rules)
    return None if total is None else total / rules.board.size


def standard_error(values: Sequence[int]) -> float | None:
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else None
