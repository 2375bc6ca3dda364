"""A game on a service. A guess is retried with the same idempotency key, so it counts only once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

from mastermind.cli.client.server import Server, ServiceRefusal, Unreachable
from mastermind.coach.answers import Hint, Remaining, Review
from mastermind.coach.explaining.answers import Explanation
from mastermind.domain.game import KEY_HEADER
from mastermind.domain.ids import new_id
from mastermind.domain.refusals import GameNotFound, GameOver, Unavailable
from mastermind.domain.rules import Rules
from mastermind.setup_error import SetupError
from mastermind.web.schemas.games import Game, GuessResult

Answer = TypeVar("Answer", Explanation, Hint, Remaining, Review)


class RemoteGame:
    def __init__(self, server: Server, game: Game, resume: str | None = None) -> None:
        """`resume` is the command that returns to the game. By default it uses `--game`."""
        self._server, self._path = server, f"/games/{game.id}"
        self.rules = game.rules()
        self.how_to_resume = f"To resume: {resume or server.play_command('--game', game.id)}"
        self.update_from(game)

    @classmethod
    def start(cls, server: Server, rules: Rules, pattern: str | None, seed: int | None) -> Self:
        body = {**rules.settings(), "pattern": pattern, "seed": seed}
        return cls(server, server.post(Game, "/games", body, {KEY_HEADER: new_id()}))

    def guess(self, line: str) -> str:
        body, key = {"guess": line}, {KEY_HEADER: new_id()}
        with self._exit_on_outage(), self._notice_changes_elsewhere():
            result = self._server.post(GuessResult, f"{self._path}/guesses", body, key)
        self.update_from(result)
        return result.message

    def resign(self) -> None:
        try:
            with self._exit_on_outage(), self._notice_changes_elsewhere():
                self.update_from(self._server.post(Game, f"{self._path}/resign"))
        except ServiceRefusal as refusal:
            if refusal.reason != GameOver.code:
                raise

    def hint(self) -> Hint:
        return self._ask_coach(Hint, "hint")

    def explain(self) -> Explanation:
        return self._ask_coach(Explanation, "explanation")

    def remaining(self) -> Remaining:
        return self._ask_coach(Remaining, "remaining")

    def review(self) -> Review:
        return self._ask_coach(Review, "review")

    def _ask_coach(self, schema: type[Answer], question: str) -> Answer:
        with self._notice_changes_elsewhere():
            try:
                return self._server.get(schema, f"{self._path}/{question}")
            except SetupError as trouble:  # the game can go on without its coach
                raise Unavailable(str(trouble)) from None

    def update_from(self, response: Game | GuessResult) -> None:
        self.status = response.status
        self.pattern = response.pattern
        self.guesses_left = response.guesses_left

    @contextmanager
    def _exit_on_outage(self) -> Iterator[None]:
        """Exit on an outage: the move may have been stored, so retyping it could cost a turn."""
        try:
            yield
        except (Unavailable, Unreachable) as outage:
            raise SetupError(f"{outage} {self.how_to_resume}") from None

    @contextmanager
    def _notice_changes_elsewhere(self) -> Iterator[None]:
        """Notice that the game was ended or deleted from somewhere else."""
        try:
            yield
        except ServiceRefusal as refusal:
            if refusal.reason == GameNotFound.code:
                raise SetupError(refusal.detail) from None
            if refusal.reason == GameOver.code:
                self.update_from(self._server.get(Game, self._path))
            raise
