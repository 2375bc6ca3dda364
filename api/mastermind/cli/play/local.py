"""A game in this process, played through the library."""

from dataclasses import dataclass

from mastermind.coach.answers import Hint, Remaining, Review
from mastermind.coach.explaining.answers import Explanation
from mastermind.domain.game import Status
from mastermind.domain.rules import Rules
from mastermind.library.game import Game


@dataclass(frozen=True)
class LocalGame:
    game: Game
    rules: Rules
    how_to_resume: None = None

    @property
    def status(self) -> Status:
        return self.game.status

    @property
    def pattern(self) -> str | None:
        return self.game.pattern

    @property
    def guesses_left(self) -> int | None:
        return self.game.guesses_left

    def guess(self, line: str) -> str:
        return self.game.guess(line).message

    def resign(self) -> None:
        if not self.game.is_over:
            self.game.resign()

    def hint(self) -> Hint:
        return self.game.position.hint()

    def explain(self) -> Explanation:
        return self.game.position.explain()

    def remaining(self) -> Remaining:
        return self.game.position.remaining()

    def review(self) -> Review:
        return self.game.position.review()
