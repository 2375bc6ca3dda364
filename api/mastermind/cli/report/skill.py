"""How well each entrant played, apart from how lucky they were."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import fsum, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from mastermind.cli.progress import progress_bar
from mastermind.coach.advice import grade, optimal_total
from mastermind.coach.answers import GuessGrade
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn

BEYOND_LUCK = 1.96  # luck strays further than this many standard deviations one time in twenty


@dataclass
class Skill:
    """One entrant's games. A figure is None where there are too few games to give it."""

    turns: list[int] = field(default_factory=list)  # of each game that they took
    turns_lost: list[float] = field(default_factory=list)  # of each game that was played out
    estimated: bool = False  # whether any of the turns lost could not be proven

    def add(self, rules: Rules, game: Sequence[Turn]) -> None:
        self.turns.append(turns_counted(rules, game))
        # A game that was cut short is not graded, or resigning at once would look like best play.
        if is_solved(game) or len(game) == rules.max_guesses:
            history = History(rules, tuple(game))
            grades = [grade_of(history.up_to(turn.turn - 1), turn.guess) for turn in game]
            self.turns_lost.append(fsum(graded.estimated_turns_lost for graded in grades))
            self.estimated |= any(graded.turns_lost is None for graded in grades)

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
    work = [(skill, game) for skill, games in zip(skills, entrants, strict=True) for game in games]
    with progress_bar("games graded") as show_progress:
        for done, (skill, game) in enumerate(work, 1):
            skill.add(rules, game)
            show_progress(done, len(work))
    return skills


def optimum(rules: Rules) -> float | None:
    """The mean turns of best play over all patterns, where that is known."""
    total = optimal_total(rules)
    return None if total is None else total / rules.board.size


def is_solved(game: Sequence[Turn]) -> bool:
    return bool(game) and game[-1].solves


def turns_counted(rules: Rules, game: Sequence[Turn]) -> int:
    """Count an unsolved game as the limit plus one, as a match's score and the optimum do."""
    return len(game) if is_solved(game) else (rules.max_guesses or len(game)) + 1


def standard_error(values: Sequence[int]) -> float | None:
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else None


@lru_cache(maxsize=100_000)  # a bot plays the same early moves in most of its games
def grade_of(history: History, guess: str) -> GuessGrade:
    return grade(history, guess)
