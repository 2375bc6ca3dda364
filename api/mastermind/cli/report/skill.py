"""Measuring how well each entrant played, separately from how lucky they were."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from mastermind.cli.progress import progress_bar
from mastermind.cli.report.grading import Cost, costs_of, is_solved
from mastermind.coach.advice import optimal_total
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn

SIGNIFICANCE_LEVEL = 0.05  # a lead is real if luck gives one as large less often than this


@dataclass
class Skill:
    """One entrant's games. A figure is None where there are too few games to give it."""

    turns: list[int] = field(default_factory=list)  # of each game that the entrant began
    turns_lost: list[float] = field(default_factory=list)  # of each game that was played out
    estimated: bool = False  # whether any of the turns lost could not be proven

    def add(self, rules: Rules, game: Sequence[Turn], cost: Cost | None) -> None:
        """Add a game. An unsolved one counts as the limit plus one, as in a match's score."""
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
    """The mean number of turns by which one entrant beat another on the same patterns."""

    turns: float
    standard_error: float | None
    is_real: bool


def lead(ahead: Skill, behind: Skill) -> Lead:
    differences = [theirs - ours for ours, theirs in zip(ahead.turns, behind.turns, strict=True)]
    is_real = chance_by_luck(differences) < SIGNIFICANCE_LEVEL
    return Lead(fmean(differences), standard_error(differences), is_real)


def chance_by_luck(differences: Sequence[int]) -> float:
    """Return the p-value of an exact, two-sided permutation test on paired differences.

    Between equal entrants, each game's difference is as likely to favour one as the other. The
    turns that favour one of them are then a sum of coin tosses. The distribution of that sum is a
    convolution, which the Fourier transform makes quick for any number of games.
    """
    total = sum(map(abs, differences))
    spectrum = np.ones(total + 2, np.complex128)
    for size, games in Counter(map(abs, filter(None, differences))).items():
        toss = np.zeros(2 * total + 2)
        toss[[0, size]] = 0.5
        spectrum *= np.fft.rfft(toss) ** games
    for_the_loser = (total - abs(sum(differences))) // 2
    return min(1.0, 2 * float(np.fft.irfft(spectrum)[: for_the_loser + 1].sum()))


def measure_skills(
    rules: Rules, entrants: Sequence[Sequence[Sequence[Turn]]], graded: bool
) -> list[Skill]:
    """Sum up each entrant's games, each of which is given as its turns."""
    skills = [Skill() for _ in entrants]
    games = [game for played in entrants for game in played]
    owners = [skill for skill, played in zip(skills, entrants, strict=True) for _ in played]
    with progress_bar("games graded") as show_progress:
        for done, cost in enumerate(costs_of(rules, games) if graded else [None] * len(games)):
            owners[done].add(rules, games[done], cost)
            show_progress(done + 1, len(games))
    return skills


def optimum(rules: Rules) -> float | None:
    """The mean turns of best play over all patterns, where that is known."""
    total = optimal_total(rules)
    return None if total is None else total / rules.board.size


def standard_error(values: Sequence[int]) -> float | None:
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else None
