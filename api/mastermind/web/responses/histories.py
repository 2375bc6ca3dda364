"""Replies that hold a game's guesses. A long history is read and sent a page at a time."""

from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from fastapi import Request, Response
from pydantic import TypeAdapter
from starlette.types import Receive, Scope, Send

from mastermind.domain import game as domain
from mastermind.domain.refusals import GameNotFound, Unavailable
from mastermind.domain.scoring import Turn
from mastermind.service import histories
from mastermind.service.bootstrap import Service
from mastermind.web.responses.successes import NEVER_CACHED, json_response
from mastermind.web.schemas.games import Game, Guess, History

GUESSES = TypeAdapter(list[Guess])


def history_response(
    service: Service,
    game: domain.GameState,
    body: Game | History,
    headers: Mapping[str, str] = NEVER_CACHED,
) -> Response:
    """Reply with `body`, which has the first page of guesses, and stream any later pages in it."""
    if not body.guesses or body.guesses[-1].turn == game.turns:
        return json_response(body, headers=headers)
    return LongHistory(body, histories.pages(service, game, body.guesses[-1].turn), headers)


class LongHistory(Response):
    """A response that is sent a page at a time."""

    media_type = "application/json"

    def __init__(
        self,
        body: Game | History,
        later_pages: AsyncIterator[list[Turn]],
        headers: Mapping[str, str],
    ) -> None:
        self.status_code, self.background, self.later_pages = 200, None, later_pages
        self.init_headers(headers)
        text = f"{body.model_dump_json()}\n".encode()
        end_of_guesses = text.index(b"]", text.index(b'"guesses":['))  # no guess holds a bracket
        self.opening, self.closing = text[:end_of_guesses], text[end_of_guesses:]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_part(part: bytes, more_body: bool = True) -> None:
            await send({"type": "http.response.body", "body": part, "more_body": more_body})

        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        if scope.get("is_head"):
            return await send_part(b"", more_body=False)
        await send_part(self.opening)
        # It is too late for an error reply, so we leave this one unfinished. The server then closes
        # the connection, and the client cannot mistake what it got for the whole history.
        with suppress(GameNotFound, Unavailable):
            async for page in self.later_pages:
                if await Request(scope, receive).is_disconnected():
                    return
                await send_part(b"," + GUESSES.dump_json(Guess.of_turns(page))[1:-1])
            await send_part(self.closing, more_body=False)
