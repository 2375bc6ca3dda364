"""Player 1 in this process: no server, no file."""

from dataclasses import asdict
from time import time
from typing import Any

from mastermind.domain.game import Game, Puzzle, Status
from mastermind.domain.scoring import Turn


class LocalGame:
    def __init__(self, puzzle: Puzzle) -> None:
        self._game = Game.start(puzzle, time())
        self._history: list[Turn] = []

    def play(self, guess: str) -> tuple[str, Status]:
        self._game, turn = self._game.play(guess, time())
        self._history.append(turn)
        return turn.message, self._game.status

    def give_up(self) -> str:
        return self._game.puzzle.pattern

    def ask_coach(self, question: str) -> dict[str, Any]:
        """The answer in the shape that the API gives it."""
        from mastermind.coach import advice

        answer = getattr(advice, question)(self._game.puzzle.board, self._history)
        return {"turns": list(map(asdict, answer))} if question == "review" else asdict(answer)
