"""Live updates: each worker's one feed of whatever its clients are watching.

The feed sends state, not a log, so a client that reconnects needs no replay. While anyone watches,
it polls the versions of all that is watched, which works across workers on both databases. What has
changed is rendered once, and every watcher gets the same bytes.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from mastermind.domain.refusals import Refusal, TooManyStreams, Unavailable
from mastermind.service.open_files import room_for_streams
from mastermind.storage.connections.errors import error_name

POLL_SECONDS = 0.1
GAP_SECONDS = 0.2  # the least time between messages to a watcher; changes within it are merged
HEARTBEAT_SECONDS = 10  # clients treat twice this much silence as a dead connection
BUSY_SHARE = 0.7  # of a processor; a worker that uses more has guesses waiting
BUSY_REST_SECONDS_PER_MESSAGE = 0.0008
MAX_STREAMS_PER_CLIENT = 200
MAX_STREAMS_PER_WORKER = 5000

log = logging.getLogger("uvicorn.error")


class State(NamedTuple):
    id: str
    version: int
    message: bytes


class Source(Protocol):
    """One kind of thing to watch, such as matches. Sources that compare equal share one poll."""

    def not_found(self) -> Refusal: ...

    async def versions(self, ids: Collection[str]) -> dict[str, int]:
        """For those of `ids` that exist, a number that rises with every change."""

    def states(self, ids: Collection[str]) -> AsyncIterator[State]:
        """The state of those of `ids` that exist."""


@dataclass(eq=False)
class Channel:
    """The latest state of one watched thing. A slow watcher skips the states in between."""

    version: int = -1
    message: bytes = b""
    published_at: float = 0.0
    is_deleted: bool = False
    watchers: set["Watcher"] = field(default_factory=set)

    def publish(self, state: State) -> None:
        if state.version <= self.version:
            return  # another load has already published this state or a newer one
        self.version = state.version
        if state.message != self.message:
            self.message, self.published_at = state.message, time.monotonic()
            for watcher in self.watchers:
                watcher.wake()

    def delete(self) -> None:
        self.is_deleted = True
        for watcher in self.watchers:
            watcher.close()


class Watcher:
    """One client's view of a channel."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self._woken = asyncio.Event()
        self._is_closed = False

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._is_closed = True
        self.wake()

    async def messages(self) -> AsyncIterator[bytes | None]:
        """Yield the state at once and after each change, and None for a heartbeat."""
        sent, sent_at = b"", 0.0
        while not self._is_closed:
            if self.channel.message is sent:
                yield None
            elif (early := sent_at + GAP_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(early)
                continue
            else:
                self._woken.clear()
                sent, sent_at = self.channel.message, time.monotonic()
                yield sent
            await self._woken.wait()
            self._woken.clear()


async def rest_after(messages_sent: int) -> None:
    """Wait for the next poll. A busy worker waits longer, so that guesses go before updates."""
    began, used_before = time.monotonic(), time.process_time()
    await asyncio.sleep(POLL_SECONDS)
    if time.process_time() - used_before > BUSY_SHARE * (time.monotonic() - began):
        await asyncio.sleep(messages_sent * BUSY_REST_SECONDS_PER_MESSAGE)


class Feed:
    def __init__(self) -> None:
        self._channels: dict[Source, dict[str, Channel]] = {}
        self._polls: dict[Source, asyncio.Task[None]] = {}
        self._streams: Counter[str | None] = Counter()  # by client
        self._is_closed = False

    @asynccontextmanager
    async def watch(self, source: Source, id: str, client: str | None) -> AsyncIterator[Watcher]:
        """Watch one thing. A `client` of None is exempt from the limit for each client."""
        self._check_room_for(client)
        channels = self._channels.setdefault(source, {})
        channel = channels.setdefault(id, Channel())
        watcher = Watcher(channel)
        channel.watchers.add(watcher)
        self._streams[client] += 1
        try:
            await self._refresh(source, {id: channel})
            if channel.is_deleted:
                raise source.not_found()
            if source not in self._polls:
                self._polls[source] = asyncio.create_task(self._poll(source))
            yield watcher
        finally:
            self._streams[client] -= 1
            if not self._streams[client]:
                del self._streams[client]
            channel.watchers.remove(watcher)
            if not channel.watchers:
                del channels[id]

    def close(self) -> None:
        """End every stream, and take no more. Clients reconnect, and miss nothing."""
        if self._is_closed:
            return
        self._is_closed = True
        for poll in self._polls.values():
            poll.cancel()
        for channels in self._channels.values():
            for channel in channels.values():
                for watcher in channel.watchers:
                    watcher.close()

    def _check_room_for(self, client: str | None) -> None:
        if client is not None and self._streams[client] >= MAX_STREAMS_PER_CLIENT:
            raise TooManyStreams
        room = min(MAX_STREAMS_PER_WORKER, room_for_streams())
        if self._is_closed or self._streams.total() >= room:
            raise Unavailable("The service cannot open another stream; try again in a moment.")

    async def _poll(self, source: Source) -> None:
        channels = self._channels[source]
        next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
        messages_sent = 0
        while channels:
            await rest_after(messages_sent)
            now = time.monotonic()
            if now >= next_heartbeat:
                next_heartbeat = now + HEARTBEAT_SECONDS
                for channel in channels.values():
                    for watcher in channel.watchers:
                        watcher.wake()
            due = {
                id: channel
                for id, channel in channels.items()
                if channel.message and now >= channel.published_at + GAP_SECONDS
            }
            try:
                await self._refresh(source, due)
            except Exception as error:
                # The streams stay open, and catch up when the database is back.
                log.warning("Live updates are waiting: %s", error_name(error.__cause__ or error))
                await asyncio.sleep(1)
            published = (channel for channel in channels.values() if channel.published_at >= now)
            messages_sent = sum(len(channel.watchers) for channel in published)
        del self._polls[source]

    async def _refresh(self, source: Source, channels: dict[str, Channel]) -> None:
        if not channels:
            return
        versions = await source.versions(channels.keys())
        changed = {id for id, version in versions.items() if version > channels[id].version}
        # A changed item may be deleted before it is loaded, so it counts as gone until it loads.
        gone = (channels.keys() - versions.keys()) | changed
        if changed:
            async for state in source.states(changed):
                channels[state.id].publish(state)
                gone.remove(state.id)
        for id in gone:
            channels[id].delete()
