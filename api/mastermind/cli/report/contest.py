"""The data of a report, which comes from a match on a service or from a run of the arena."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mastermind.cli.report.skill import Skill
from mastermind.domain.rules import Rules

FINISHED = "finished"


@dataclass(frozen=True)
class Placing:
    player: str
    rank: int
    score: int
    solved: int
    duration_seconds: float
    skill: Skill
    state: str = FINISHED
    failures: Mapping[str, int] = field(default_factory=dict)  # in the arena: games by fault


@dataclass(frozen=True)
class Contest:
    rules: Rules
    rounds: int
    same_patterns: bool
    placings: list[Placing]  # best first
    optimum: float | None
    graded: bool  # whether the coach has graded the games

    @property
    def kinds_of_failure(self) -> list[str]:
        return list(self.placings[0].failures) if self.placings else []
