"""The example game, which the other examples build on."""

from datetime import UTC, datetime
from typing import Any

from mastermind.domain import game
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from mastermind.domain.secret import Secret
from mastermind.web.routes.health import Health
from mastermind.web.schemas.games import Game, Guess, GuessResult, History

Calls = dict[str, tuple[dict[str, Any] | None, object]]  # request and response, by operation id

NOW = datetime(2026, 12, 25, 9, 30, tzinfo=UTC).timestamp()
SETTINGS = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 10}
SECRET = Secret(Rules(Board(6, 4), 10), False, "FACE", "5be1c07a94d3f2688c0e7b1fa2d94c36")
NEW = game.GameState("q3Vx8Zk1RfyT0mLwB7dHsA", SECRET, NOW, NOW)
PLAYED, TURN = NEW.play("AABB", NOW + 20)
RESIGNED = PLAYED.resign(NOW + 45)
OWNER_KEY = "Wd7hQe1sLb5ZnC3oUi8fTg"
SCORED = {name: value for name, value in TURN._asdict().items() if name != "turn"}
POSITION = SETTINGS | {"guesses": [SCORED]}


def game_calls() -> Calls:
    return {
        "create_game": (SETTINGS, Game.of(NEW)),
        "play_guess": ({"guess": TURN.guess}, GuessResult.of(PLAYED.outcome(TURN))),
        "get_game": (None, Game.of(PLAYED, [TURN])),
        "list_guesses": (None, History(guesses=Guess.of_turns([TURN]), status=PLAYED.status)),
        "resign_game": (None, Game.of(RESIGNED, [TURN])),
        "delete_game": (None, None),
        "get_health": (None, Health(status="ok")),
    }
