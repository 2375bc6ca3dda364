"""The feed's messages as server-sent events.

FastAPI's own event streams would render each message for each stream, and keep three tasks for it.
"""

import asyncio
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from typing import Any

from fastapi import Response
from pydantic import BaseModel
from starlette.types import Receive, Scope, Send

from mastermind.domain.refusals import ChallengeNotFound, MatchNotFound, Refusal
from mastermind.service import watching
from mastermind.service.bootstrap import Service
from mastermind.service.feed import Source, State, Watcher
from mastermind.web.middleware.client_address import client_of, is_local
from mastermind.web.reading.body import wait_for_disconnect
from mastermind.web.schemas.challenges import Results
from mastermind.web.schemas.matches import Match

MEDIA_TYPE = "text/event-stream"
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold messages back
]
OPENAPI_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {"content": {MEDIA_TYPE: {"schema": {"type": "string"}}}}
}
# Browsers hide comments, and events without a `data` field, from scripts. So the heartbeat has that
# field, but without a colon: a program that picks out the lines with "data:" then still gets only
# states.
HEARTBEAT = b"event: heartbeat\ndata\n\n"
DELETED = b"event: deleted\ndata: {}\n\n"


def as_event(body: BaseModel) -> bytes:
    return f"data: {body.model_dump_json()}\n\n".encode()


@dataclass(frozen=True)
class Matches:
    service: Service

    def not_found(self) -> Refusal:
        return MatchNotFound()

    async def versions(self, ids: Collection[str]) -> dict[str, int]:
        return await watching.match_versions(self.service, ids)

    async def states(self, ids: Collection[str]) -> AsyncIterator[State]:
        async for view in watching.load_matches(self.service, ids):
            yield State(view.match.id, view.match.progress.version, as_event(Match.of(view)))


@dataclass(frozen=True)
class ChallengeResults:
    service: Service

    def not_found(self) -> Refusal:
        return ChallengeNotFound()

    async def versions(self, ids: Collection[str]) -> dict[str, int]:
        return await watching.challenge_versions(self.service, ids)

    async def states(self, ids: Collection[str]) -> AsyncIterator[State]:
        async for id, version, results in watching.load_results(self.service, ids):
            yield State(id, version, as_event(Results.of(results)))


class EventStream(Response):
    """The state of one thing now and after each change, until it is deleted or the client goes."""

    def __init__(self, service: Service, source: Source, id: str) -> None:
        super().__init__()
        self.feed, self.source, self.id = service.feed, source, id

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = None if is_local(scope) else client_of(scope)
        async with self.feed.watch(self.source, self.id, client) as watcher:
            scope["is_stream"] = True  # keeps its duration out of the latency metrics
            await send({"type": "http.response.start", "status": 200, "headers": [*HEADERS]})
            if not scope.get("is_head"):
                await send_messages(watcher, receive, send)
            farewell = DELETED if watcher.channel.is_deleted else b""
            await send({"type": "http.response.body", "body": farewell})


async def send_messages(watcher: Watcher, receive: Receive, send: Send) -> None:
    async def close_when_client_goes() -> None:
        await wait_for_disconnect(receive)
        watcher.close()

    listening = asyncio.create_task(close_when_client_goes())
    try:
        async for message in watcher.messages():
            await send(
                {"type": "http.response.body", "body": message or HEARTBEAT, "more_body": True}
            )
    finally:
        listening.cancel()
