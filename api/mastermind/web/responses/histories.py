"""Responses that hold a game's guesses. A long history is read and sent a page at a time."""

from collections.abc import AsyncIterator, Mapping

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from mastermind.domain.game import GameState
from mastermind.service import histories
from mastermind.service.bootstrap import Service
from mastermind.web.responses.successes import NEVER_CACHED, json_response
from mastermind.web.schemas.games import Game, Guess, History


def history_response(
    service: Service,
    game: GameState,
    body: Game | History,
    headers: Mapping[str, str] = NEVER_CACHED,
    status: int = 200,
) -> Response:
    """Respond with `body`, which has the first page of guesses, and with any later pages."""
    if not body.guesses or body.guesses[-1].turn == game.turns:
        return json_response(body, status, headers)
    return StreamingResponse(in_parts(service, game, body), status, headers, "application/json")


async def in_parts(service: Service, game: GameState, body: Game | History) -> AsyncIterator[bytes]:
    """Yield the JSON with `guesses` as its last field, so that only a page is in memory at once.

    If the game is deleted meanwhile, this raises and the server closes the connection. So a client
    cannot mistake what it has received for the whole history.
    """
    other_fields = to_json(body, exclude={"guesses"}).removesuffix(b"}")
    yield other_fields + b',"guesses":' + to_json(body.guesses).removesuffix(b"]")
    async for page in histories.pages(service, game, body.guesses[-1].turn):
        yield b"," + to_json(Guess.of_turns(page))[1:-1]
    yield b"]}\n"
