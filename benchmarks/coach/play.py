"""Playing the coach's hints against patterns, with the domain's scorer as the judge."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import fmean, stdev

from tqdm import tqdm

from mastermind.coach.advice import hint
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn
from tests.coach.games import all_patterns, draw, split


def name(board: Board) -> str:
    repeats = "" if board.allow_repeats else ", no repeats"
    return f"{board.number_of_letters} x {board.pattern_length}{repeats}"


def timed(call: Callable, *arguments):
    """The result, and the seconds of processor time that it took."""
    start = time.process_time()
    return call(*arguments), time.process_time() - start


@dataclass
class Record:
    turns: Counter[int] = field(default_factory=Counter)  # games by their length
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

    def play(self, board: Board, history: list[Turn], patterns: Iterable[str], solved) -> None:
        """Follow the hints to the end; patterns that get the same replies share their hints."""
        pending = [(history, patterns)]
        while pending:
            history, patterns = pending.pop()
            advice, seconds = timed(hint, board, history)
            self.seconds.append(seconds)
            self.unproven += not advice.optimal
            board.check(advice.guess)
            assert advice.guess not in {turn.guess for turn in history}
            for score, part in split(patterns, advice.guess).items():
                turn = Turn(len(history) + 1, advice.guess, *score)
                if turn.solves:
                    self.turns[turn.turn] += 1
                    solved([*history, turn])
                else:
                    pending.append(([*history, turn], part))


def play_board(board: Board, games: int | None) -> Record:
    """Every pattern of a board, or a seeded sample of them."""
    rng, record = random.Random(f"strength on {name(board)}"), Record()
    patterns = [draw(board, rng) for _ in range(games)] if games else all_patterns(board)
    with tqdm(desc=name(board), total=len(patterns), unit="game", leave=False) as progress:
        for batch in [[pattern] for pattern in patterns] if games else [patterns]:
            record.play(board, [], batch, lambda _: progress.update())
    return record
