"""A worker's one writer: all the guesses that are waiting share one transaction and one commit.

It never waits to fill a batch, so a lone client is not delayed; under load, a batch is whatever
arrived during the last commit. No one is answered before the commit. Clients take turns, so one
client's queued writes do not delay another's.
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
from mastermind.storage import activity
from mastermind.storage.activity import Activity
from mastermind.storage.clients import Client, Timed, current_client
from mastermind.storage.connections.database import LOCK_RETRY_SECONDS, TIMEOUT_SECONDS, Database
from mastermind.storage.connections.errors import GameLocked, as_outage, is_disconnect, is_locked
from mastermind.storage.schema_watch import SchemaWatch

T = TypeVar("T")
R = TypeVar("R")
BatchWork = Callable[[Connection, list[R]], Sequence[T | Refusal]]

QUEUE_LIMIT = 1024
BATCH_LIMIT = 256
REST_CHECK_SECONDS = 0.001


@dataclass(slots=True, eq=False)
class Job:
    work: BatchWork[Any, Any]
    request: Any
    answer: asyncio.Future[Any]
    deadline: float
    alone: bool
    client: Client | None
    reconnected: bool = False


class Writer:
    def __init__(self, database: Database, schema: SchemaWatch) -> None:
        self._database = database
        self._schema = schema
        self._connection: Connection | None = None
        self._thread = ThreadPoolExecutor(1, "writer")
        self._loop = asyncio.get_running_loop()
        self._queue: deque[Job] = deque()
        self._batch: list[Job] = []
        # Clients are served in the order of these times: when each was last served, plus any rest
        # that the scheduler asks of it.
        self._due_at: dict[Client | None, float] = {}
        self._draining: asyncio.Task[None] | None = None
        self._timer = self._loop.call_soon(self._expire)
        self.on_commit: Callable[[Activity], None] | None = None  # for the metrics

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def batched(self, work: BatchWork[R, T], request: R) -> asyncio.Future[T]:
        """Queue a request. `work` gets all its waiting requests, and returns an outcome each."""
        return self._enqueue(work, request, alone=False)

    def alone(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """`work` gets a transaction of its own, which is rolled back if it raises."""
        return self._enqueue(lambda connection, _: [work(connection)], None, alone=True)

    async def close(self) -> None:
        """Finish what was accepted, then disconnect."""
        if self._draining:
            await self._draining
        self._timer.cancel()
        await self._in_thread(self._disconnect)
        self._thread.shutdown()

    def _enqueue(self, work: BatchWork[R, T], request: R, alone: bool) -> asyncio.Future[T]:
        if len(self._queue) >= QUEUE_LIMIT:
            raise Unavailable
        answer = self._loop.create_future()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self._queue.append(Job(work, request, answer, deadline, alone, current_client.get()))
        if self._draining is None:
            self._draining = self._loop.create_task(self._drain())
        return answer

    def _expire(self) -> None:
        """Fail the jobs that are overdue. A timer calls this, so it works if the database hangs."""
        now = time.monotonic()
        late = [job for job in self._queue if job.deadline < now]
        if late:
            self._queue = deque(job for job in self._queue if job.deadline >= now)
        late += [job for job in self._batch if job.deadline + TIMEOUT_SECONDS < now]
        for job in late:
            settle(job, Unavailable("The database is locked or slow; try again in a moment."))
        self._timer = self._loop.call_later(0.1, self._expire)

    async def _drain(self) -> None:
        try:
            while self._queue:
                if not any(self._is_ready(job) for job in self._queue):
                    await asyncio.sleep(REST_CHECK_SECONDS)
                    continue
                try:
                    # On PostgreSQL, an open connection begins with its first statement.
                    if self._database.file or self._connection is None:
                        await self._step(self._begin)
                except Exception as error:
                    await self._step(self._abandon, error)
                    if is_locked(error):
                        await asyncio.sleep(LOCK_RETRY_SECONDS)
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
        if self.on_commit:
            self._connection.info[activity.KEY] = Activity(len(batch))
        try:
            outcomes: Sequence[Any] = ()
            if batch:
                outcomes = await self._run(batch)
            committing = True
            await self._in_thread(self._connection.commit)
            if self._database.watch:
                self._database.watch.check()  # a commit to a deleted file would be lost
        except Exception as error:
            await self._step(self._abandon, error)
            if committing:
                fail(batch, error)  # the commit may have succeeded, so it must not run again
            else:
                self._retry(batch, error)
        else:
            for job, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, GameLocked):
                    self._retry([job], outcome)
                else:
                    settle(job, outcome)
            if self.on_commit and (done := self._connection.info.pop(activity.KEY, None)) and batch:
                self.on_commit(done)
            if self._database.needs_checkpoint():
                await self._in_thread(self._database.checkpoint)
        self._batch = []
        if batch and not any(job.answer.done() for job in batch):
            await asyncio.sleep(LOCK_RETRY_SECONDS)

    async def _run(self, batch: list[Job]) -> Sequence[Any]:
        first, requests = batch[0], [job.request for job in batch]

        def work() -> Sequence[Any]:
            assert self._connection is not None
            self._schema.check(self._connection)
            return first.work(self._connection, requests)

        if not first.alone:
            return await self._step(work)
        timed = Timed(work)  # it may be long, such as deleting 10,000 guesses
        try:
            return await self._in_thread(timed)
        finally:
            if client := first.client:
                client.charge(timed.seconds)
                self._due_at[client] = time.monotonic() + client.rest_seconds()

    def _is_ready(self, job: Job) -> bool:
        """A job that runs alone may be costly, so it waits until its client's rest is over."""
        return not job.alone or self._due_at.get(job.client, 0.0) <= time.monotonic()

    def _take(self) -> list[Job]:
        """Take the next batch: a job of the client served longest ago, and all that can join it."""
        ready = [job for job in self._queue if self._is_ready(job)]
        if not ready:
            return []  # they expired while we connected
        first = min(ready, key=lambda job: self._due_at.get(job.client, 0.0))
        if len(self._due_at) > QUEUE_LIMIT:
            self._due_at.clear()
        self._due_at[first.client] = max(time.monotonic(), self._due_at.get(first.client, 0.0))
        if first.alone:
            self._queue.remove(first)
            return [first]
        batch, rest = list[Job](), deque[Job]()
        for job in self._queue:
            joins = job.work is first.work and not job.alone and len(batch) < BATCH_LIMIT
            (batch if joins else rest).append(job)
        self._queue = rest
        return batch

    def _retry(self, batch: list[Job], error: Exception) -> None:
        """Nothing of `batch` was stored. Queue again the jobs that may yet succeed."""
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
        if self._database.watch:
            self._database.watch.check_if_suspect()
        if self._connection is None:
            self._connection = self._database.writers.connect()
        self._database.begin(self._connection)

    def _abandon(self, error: Exception) -> None:
        """Roll back after a refusal or a lock. After any other error, drop the connection."""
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
        """Run `step` in the thread, or on the loop for SQLite, where a thread costs more."""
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
