"""Playing the coach's hints against patterns, with the domain's scorer as the judge."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from tqdm import tqdm

from benchmarks.coach.report import name, timed
from mastermind.coach.advice import hint
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from tests.coach.games import all_patterns, draw, split


@dataclass
class Record:
    turns: Counter[int] = field(default_factory=Counter)  # games by length; limit + 1 if lost
    lost: int = 0
    seconds: list[float] = field(default_factory=list)  # of each hint
    unproven: int = 0  # hints that were not marked optimal

    @property
    def total(self) -> int:
        return sum(self.turns.elements())

    @property
    def mean(self) -> float:
        return fmean(self.turns.elements())

    @property
    def standard_error(self) -> float:
        return stdev(self.turns.elements()) / self.turns.total() ** 0.5

    def play(
        self, history: History, patterns: Sequence[str], ended: Callable[[History], object]
    ) -> None:
        """Follow the hints to the end. Patterns that get the same replies share their hints."""
        pending = [(history, patterns)]
        while pending:
            history, patterns = pending.pop()
            advice, seconds = timed(hint, history)
            self.seconds.append(seconds)
            self.unproven += not advice.optimal
            assert advice.guess not in {turn.guess for turn in history.turns}
            for score, part in split(patterns, advice.guess).items():
                later = history.after(advice.guess, *score)  # refuses an illegal guess
                won = later.turns[-1].solves
                if won or later.guesses_left == 0:
                    self.turns[len(later.turns) + (not won)] += len(part)
                    self.lost += 0 if won else len(part)
                    for _ in part:
                        ended(later)
                else:
                    pending.append((later, part))


def play_board(rules: Rules, games: int | None = None) -> Record:
    """Play every pattern of a board, or a seeded sample of them."""
    rng, record = random.Random(f"strength on {name(rules)}"), Record()
    patterns = (
        [draw(rules.board, rng) for _ in range(games)] if games else all_patterns(rules.board)
    )
    with tqdm(
        desc=name(rules), total=len(patterns), unit="game", leave=False, disable=None
    ) as progress:
        for batch in [[pattern] for pattern in patterns] if games else [patterns]:
            record.play(History(rules), batch, lambda _: progress.update())
    return record
