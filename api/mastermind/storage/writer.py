"""A worker's one writer: all the guesses that are waiting share one transaction and one commit.

It never waits to fill a batch, so a lone client pays nothing; under load, a batch is whatever
arrived during the last commit. No one is answered before the commit.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection

from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.storage.database import (
    LOCK_POLL,
    PATIENCE,
    Database,
    Held,
    as_outage,
    is_disconnect,
    is_locked,
)

T = TypeVar("T")
R = TypeVar("R")
BatchWork = Callable[[Connection, list[R]], Sequence[T | Refusal]]

QUEUE_LIMIT = 1024
BATCH_LIMIT = 256


@dataclass(slots=True)
class Job:
    work: BatchWork[Any, Any]
    request: Any
    answer: asyncio.Future[Any]
    deadline: float
    alone: bool
    reconnected: bool = False


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: Connection | None = None
        self._thread = ThreadPoolExecutor(1, "writer")
        self._loop = asyncio.get_running_loop()
        self._queue: deque[Job] = deque()
        self._batch: list[Job] = []
        self._draining: asyncio.Task[None] | None = None
        self._watch = self._loop.call_soon(self._expire)

    def batched(self, work: BatchWork[R, T], request: R) -> asyncio.Future[T]:
        """`work` gets all the requests that wait for it, and gives an outcome for each."""
        return self._enqueue(work, request, alone=False)

    def alone(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """`work` gets a transaction of its own, which is rolled back if it raises."""
        return self._enqueue(lambda connection, _: [work(connection)], None, alone=True)

    async def close(self) -> None:
        """Finish what was accepted, then disconnect."""
        if self._draining:
            await self._draining
        self._watch.cancel()
        await self._in_thread(self._disconnect)
        self._thread.shutdown()

    def _enqueue(self, work: BatchWork[R, T], request: R, alone: bool) -> asyncio.Future[T]:
        if len(self._queue) >= QUEUE_LIMIT:
            raise Unavailable
        answer = self._loop.create_future()
        self._queue.append(Job(work, request, answer, time.monotonic() + PATIENCE, alone))
        if self._draining is None:
            self._draining = self._loop.create_task(self._drain())
        return answer

    def _expire(self) -> None:
        """Deadlines are kept by a timer, so they hold even while the database hangs."""
        now = time.monotonic()
        late = [job for job in self._queue if job.deadline < now]
        if late:
            self._queue = deque(job for job in self._queue if job.deadline >= now)
        late += [job for job in self._batch if job.deadline + PATIENCE < now]
        for job in late:
            settle(job, Unavailable("The database is locked or slow; try again in a moment."))
        self._watch = self._loop.call_later(0.1, self._expire)

    async def _drain(self) -> None:
        try:
            while self._queue:
                try:
                    await self._step(self._begin)
                except Exception as error:
                    await self._step(self._abandon, error)
                    if is_locked(error):
                        await asyncio.sleep(LOCK_POLL)
                    else:
                        fail(self._queue, error)
                        self._queue.clear()
                else:
                    await self._transact()
        finally:
            self._draining = None

    async def _transact(self) -> None:
        self._batch = batch = self._take()
        assert self._connection is not None
        committing = False
        try:
            outcomes: Sequence[Any] = ()
            if batch:
                # A job that runs alone may be long, such as deleting 10,000 guesses.
                run = self._in_thread if batch[0].alone else self._step
                requests = [job.request for job in batch]
                outcomes = await run(batch[0].work, self._connection, requests)
            committing = True
            await self._in_thread(self._connection.commit)
        except Exception as error:
            await self._step(self._abandon, error)
            if committing:
                fail(batch, error)  # it may be stored all the same, so it must not run again
            else:
                self._retry(batch, error)
        else:
            for job, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, Held):
                    self._retry([job], outcome)
                else:
                    settle(job, outcome)
        self._batch = []
        if batch and not any(job.answer.done() for job in batch):
            await asyncio.sleep(LOCK_POLL)

    def _take(self) -> list[Job]:
        """The first job and, unless it runs alone, the others of its kind."""
        if not self._queue:
            return []  # they expired while we connected
        batch, rest = [first := self._queue.popleft()], deque[Job]()
        if not first.alone:
            for job in self._queue:
                joins = job.work is first.work and not job.alone and len(batch) < BATCH_LIMIT
                (batch if joins else rest).append(job)
            self._queue = rest
        return batch

    def _retry(self, batch: list[Job], error: Exception) -> None:
        """Nothing of `batch` was stored. Give each job the chance that it deserves."""
        locked = is_locked(error)
        one_to_blame = len(batch) > 1 and (locked or as_outage(error) is error)
        for job in batch:
            if one_to_blame:
                job.alone = True
            elif is_disconnect(error) and not job.reconnected:
                job.reconnected = True  # the database may have restarted since our last write
            elif not locked or job.deadline < time.monotonic():
                settle(job, as_outage(error))
            if not job.answer.done():
                self._queue.append(job)

    def _begin(self) -> None:
        if self._connection is None:
            self._connection = self._database.writers.connect()
        self._database.begin(self._connection)

    def _abandon(self, error: Exception) -> None:
        if self._connection and (isinstance(error, Refusal) or is_locked(error)):
            try:
                return self._connection.rollback()
            except Exception:
                pass  # then the connection is no good either
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.invalidate()
            self._connection.close()
            self._connection = None

    async def _step(self, step: Callable[..., T], *arguments: Any) -> T:
        """SQLite's statements take less time than passing the GIL to a thread and back."""
        if self._database.file:
            return step(*arguments)
        return await self._in_thread(step, *arguments)

    async def _in_thread(self, step: Callable[..., T], *arguments: Any) -> T:
        return await self._loop.run_in_executor(self._thread, step, *arguments)


def settle(job: Job, outcome: object) -> None:
    if job.answer.done():
        return  # it expired, or its request was cancelled
    if isinstance(outcome, Exception):
        job.answer.set_exception(outcome)
    else:
        job.answer.set_result(outcome)


def fail(jobs: Iterable[Job], error: Exception) -> None:
    for job in jobs:
        settle(job, as_outage(error))
