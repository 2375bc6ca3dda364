"""Follow the coach to a win, on a client from openapi-python-client. Usage: python play.py [URL]"""

import sys
import uuid
from typing import TypeVar

from mastermind_client import Client
from mastermind_client.api.coach import get_hint
from mastermind_client.api.games import create_game, play_guess
from mastermind_client.models import NewGame, NewGuess, Problem, Status

T = TypeVar("T")


def expect(response: T | Problem | None) -> T:
    if response is None or isinstance(response, Problem):
        sys.exit(response.detail if response else "The service's response is not described.")
    return response


with Client(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000") as client:
    settings = NewGame(number_of_letters=6, pattern_length=4)
    game = expect(create_game.sync(client=client, body=settings))
    status = game.status
    while status is Status.IN_PROGRESS:
        hint = expect(get_hint.sync(game.id, client=client))
        result = expect(
            play_guess.sync(
                game.id, client=client, body=NewGuess(hint.guess), idempotency_key=str(uuid.uuid4())
            )
        )
        print(result.guess, result.message)
        status = result.status
