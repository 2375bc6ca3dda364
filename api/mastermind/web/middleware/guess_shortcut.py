"""A shorter way for a well-formed guess, the call that is made most.

FastAPI's router and handler cost more than scoring and storing a guess. This uses the guess
route's own schema and service function without them. A request with any mistake in its form goes
on to that route, which explains the mistake.
"""

import re

from fastapi import Request, Response
from starlette.routing import BaseRoute, Route, compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.domain.refusals import Refusal
from mastermind.service import games
from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.reading.body import parse, read_within_limit
from mastermind.web.reading.fields import read_key
from mastermind.web.replies.problems import on_refusal
from mastermind.web.replies.successes import json_reply
from mastermind.web.schemas.games import GuessResultReply, NewGuess

# What a program sends. It needs no cleaning, and this reads it several times as fast as `parse`.
CLEAN_BODY = re.compile(
    rb'\{"guess": ?"(?P<guess>[A-Z0-9]+)"(?:, ?"turn": ?(?P<turn>[1-9][0-9]{0,4}))?\}'
)


class GuessShortcut:
    def __init__(self, app: ASGIApp, route: BaseRoute) -> None:
        assert isinstance(route, Route)
        self.app = app
        self.route = route
        self.path, _, _ = compile_path(route.path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["query_string"]:
            return await self.app(scope, receive, send)
        found = self.path.match(path_without_prefix(scope))
        if found is None:
            return await self.app(scope, receive, send)

        scope["route"] = self.route  # for the log
        reply: Response
        try:
            body = await read_within_limit(scope, receive)
            if (well_formed := read_guess(scope, body)) is None:
                return await self.app(scope, receiving_again(body), send)
            outcome = await games.play(scope["state"]["service"], found["id"], *well_formed)
            reply = json_reply(GuessResultReply.of(outcome), 201)
        except Refusal as refusal:
            reply = await on_refusal(Request(scope), refusal)
        await reply(scope, receive, send)


def read_guess(scope: Scope, body: bytes) -> tuple[str, str | None, int | None] | None:
    """Return the guess, its key and its turn, or None if anything is wrong with their form."""
    keys = [value for name, value in scope["headers"] if name == b"idempotency-key"]
    try:
        key = read_key(b", ".join(keys).decode("latin-1")) if keys else None
        if clean := CLEAN_BODY.fullmatch(body):
            return clean["guess"].decode(), key, int(clean["turn"]) if clean["turn"] else None
        fields = NewGuess.model_validate(parse(body))
        return fields.guess, key, fields.turn
    except ValueError:
        return None


def receiving_again(body: bytes) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive
