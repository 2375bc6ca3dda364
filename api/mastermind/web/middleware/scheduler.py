"""Sharing the event loop among clients, by the time that each has used.

A request runs in steps, from one wait to the next. Each step is timed and charged to its client.
A client that has used up its slice waits until the loop has looked for other work. If there is
none, it goes on at once, so a client that is alone has the whole service. Otherwise it rests.
"""

import asyncio
import types
from asyncio import sleep
from collections.abc import Awaitable, Generator
from functools import lru_cache
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple


class Pace(NamedTuple):
    slice_seconds: float  # how much a client may use before it has to wait
    recovery: float  # how much of that it wins back in each second that it does not run


WITH_OTHERS = Pace(0.002, 0.5)  # so a busy client leaves two thirds of the loop to the others
ALONE = Pace(0.01, 5.0)  # so that waiting does not split up a batch of ordinary guesses

MAX_REST_SECONDS = 0.5
OTHERS_ARE_WAITING_SECONDS = 0.005  # another client ran this recently, and may not have finished
OTHERS_ARE_AROUND_SECONDS = 10.0  # another client ran this recently, and may come back
SHORTEST_STEP_SECONDS = 0.00002
REMEMBERED_CLIENTS = 4096


class Scheduler:
    """A worker's clients: `share_of(client)` gives the share of each."""

    def __init__(self) -> None:
        self.share_of = lru_cache(REMEMBERED_CLIENTS)(lambda client: Share(self))
        self.latest, self.previous = Share(self), Share(self)  # the last two clients that ran


class Share:
    """The time that one client has used, and its steps that wait for more."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._pace = WITH_OTHERS
        self._used = 0.0  # seconds, as of the end of its last step
        self._last_step_ended = float("-inf")
        self._waiting: dict[asyncio.Event, None] = {}  # an ordered set, oldest first
        self._waking: asyncio.Task[None] | None = None

    def charge(self, seconds: float, is_client: bool = True) -> None:
        """Record a step that has just ended.

        With `is_client` false, the time is charged but nobody else rests for this peer, since it
        may be only a proxy.
        """
        now, scheduler = perf_counter(), self._scheduler
        self._used = self._used_at(now - seconds) + seconds
        self._last_step_ended = now
        if is_client and self is not scheduler.latest:
            scheduler.latest, scheduler.previous = self, scheduler.latest
            self._pace = scheduler.previous._pace = WITH_OTHERS

    def must_wait(self) -> bool:
        if self._waiting:
            return True
        most = self._pace.slice_seconds
        return self._used >= most and self._used_at(perf_counter()) >= most

    def rest_seconds(self) -> float:
        """Return how much longer this client has to leave the service to the others."""
        if self._used < WITH_OTHERS.slice_seconds:
            return 0.0
        others_absent_for = self._others_absent_for()
        if others_absent_for < OTHERS_ARE_WAITING_SECONDS:
            owed = self._used
        elif others_absent_for < OTHERS_ARE_AROUND_SECONDS:
            # A step cannot be interrupted. So that the next request of another client is unlikely
            # to arrive during a long one, whatever ran over the slice is paid for all the same.
            owed = self._used - WITH_OTHERS.slice_seconds
        else:
            return 0.0
        rest = min(owed / WITH_OTHERS.recovery, MAX_REST_SECONDS)
        return max(0.0, self._last_step_ended + rest - perf_counter())

    async def wait(self) -> None:
        """Return when this client may take a step. Its steps go in the order that they came."""
        woken = asyncio.Event()
        self._waiting[woken] = None
        self._waking = self._waking or asyncio.create_task(self._wake_in_order())
        try:
            while await woken.wait() and self._used >= self._pace.slice_seconds:
                woken.clear()  # the steps that were woken before this one used up the slice
        finally:
            del self._waiting[woken]

    @types.coroutine
    def run(self, work: Awaitable[None]) -> Generator[Any, None, None]:
        """Await `work`, charging each of its steps, and waiting between them where it must."""
        steps = work.__await__()
        error: BaseException | None = None
        while True:
            began = perf_counter()
            try:
                awaited = steps.send(None) if error is None else steps.throw(error)
            except StopIteration:
                return
            finally:
                error = None
                self.charge(perf_counter() - began)
            try:
                yield awaited  # to the task, which resumes us when that is ready
                if self.must_wait():
                    yield from self.wait().__await__()
            except BaseException as thrown:  # such as a cancellation, which is for `work` to handle
                error = thrown

    def _used_at(self, now: float) -> float:
        """Time spent not running counts as rest, so a light client never uses up its slice."""
        rested = now - self._last_step_ended
        if rested <= 0:  # work in a thread overlaps other steps
            return self._used
        used = self._used - rested * self._pace.recovery
        return used if used > 0 else 0.0

    def _others_absent_for(self) -> float:
        """Return the seconds from another client's last step to the start of this slice."""
        scheduler = self._scheduler
        other = scheduler.previous if self is scheduler.latest else scheduler.latest
        return self._last_step_ended - self._used - other._last_step_ended

    async def _wake_in_order(self) -> None:
        step_seconds = WITH_OTHERS.slice_seconds  # until some steps have shown what they take
        try:
            while self._waiting:
                if self._used >= self._pace.slice_seconds:
                    await self._start_next_slice()
                used_before = self._used
                likely_to_fit = 1 + int((self._pace.slice_seconds - used_before) / step_seconds)
                # One that is awake but has not left the queue must not block those behind it.
                asleep = (event for event in self._waiting if not event.is_set())
                woken = list(islice(asleep, likely_to_fit))
                for event in woken:
                    event.set()
                await sleep(0)
                if ran := sum(event not in self._waiting for event in woken):
                    step_seconds = max((self._used - used_before) / ran, SHORTEST_STEP_SECONDS)
        finally:
            self._waking = None

    async def _start_next_slice(self) -> None:
        # In one pass the loop reads what has arrived, and in the next it starts on that.
        await sleep(0)
        await sleep(0)
        await sleep(round(self.rest_seconds(), 3))  # timers count whole milliseconds
        is_alone = self._others_absent_for() >= OTHERS_ARE_AROUND_SECONDS
        self._used, self._pace = 0.0, ALONE if is_alone else WITH_OTHERS
