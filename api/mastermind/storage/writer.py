"""A worker's one writer: a first-in, first-out queue whose waiting requests share a commit.

It never waits to fill a batch, so a lone client is not delayed; under load, a batch is whatever
arrived during the last commit. No request gets its response before the commit.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection

from mastermind.domain.refusals import Overloaded, Refusal, Unavailable
from mastermind.storage import activity
from mastermind.storage.activity import Activity
from mastermind.storage.connections.database import LOCK_RETRY_SECONDS, TIMEOUT_SECONDS, Database
from mastermind.storage.connections.driver import run_one
from mastermind.storage.connections.errors import GameLocked, as_outage, is_disconnect, is_locked
from mastermind.storage.schema_watch import SchemaWatch

T = TypeVar("T")
R = TypeVar("R")
# Returns an outcome for each request, or only for the first few. The rest then stay in the queue.
BatchWork = Callable[[Connection, list[R]], Sequence[T | Refusal]]

QUEUE_LIMIT = 1024
BATCH_LIMIT = 256
BATCH_SECONDS = 0.005  # on SQLite, a batch runs on the event loop, so it must be short
TICK_SECONDS = 0.1
QUIET_SECONDS = 0.5  # when writes have paused for this long, SQLite's log is checkpointed


@dataclass(slots=True, eq=False)
class Job:
    work: BatchWork[Any, Any]
    request: Any
    answer: asyncio.Future[Any]
    deadline: float
    alone: bool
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
        self._checkpoint_at = math.inf
        self._draining: asyncio.Task[None] | None = None
        self._timer = self._loop.call_soon(self._tick)
        self.on_commit: Callable[[Activity], None] | None = None  # for the metrics

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def batched(self, work: BatchWork[R, T], request: R) -> asyncio.Future[T]:
        """Queue a request. `work` gets all its waiting requests, and returns their outcomes."""
        return self._enqueue(work, request, alone=False)

    def write(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Queue short work, which is rolled back if it raises.

        On SQLite it shares a commit with other such work. On PostgreSQL it does not, because two
        workers' batches would take row locks in different orders, and deadlock.
        """
        return self.batched(run_in_savepoints, work) if self._database.file else self.alone(work)

    def alone(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Queue work that may be long. It runs in a thread, in a transaction of its own."""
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
            raise Overloaded
        answer = self._loop.create_future()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self._queue.append(Job(work, request, answer, deadline, alone))
        if self._draining is None:
            self._draining = self._loop.create_task(self._drain())
        return answer

    def _tick(self) -> None:
        now = time.monotonic()
        self._expire(now)
        if now >= self._checkpoint_at:
            self._checkpoint_at = math.inf
            self._thread.submit(self._checkpoint_while_quiet)
        self._timer = self._loop.call_later(TICK_SECONDS, self._tick)

    def _checkpoint_while_quiet(self) -> None:
        """Move the latest commits into SQLite's main file, so that a copy of it has them."""
        if not self._database.checkpoint():
            self._checkpoint_at = time.monotonic() + QUIET_SECONDS

    def _expire(self, now: float) -> None:
        """Fail the jobs that are overdue. A timer calls this, so it works if the database hangs."""
        late = [job for job in self._queue if job.deadline < now]
        if late:
            self._queue = deque(job for job in self._queue if job.deadline >= now)
        late += [job for job in self._batch if job.deadline + TIMEOUT_SECONDS < now]
        for job in late:
            settle(job, Unavailable("The database is locked or slow; try again in a moment."))

    async def _drain(self) -> None:
        try:
            while self._queue:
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
            self._connection.info[activity.KEY] = Activity()
        try:
            outcomes: Sequence[Any] = ()
            if batch:
                outcomes = await self._run(batch)
                self._queue.extendleft(reversed(batch[len(outcomes) :]))
                del batch[len(outcomes) :]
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
                done.requests = len(batch)
                self.on_commit(done)
            if self._database.file:
                self._checkpoint_at = time.monotonic() + QUIET_SECONDS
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

        return await (self._in_thread(work) if first.alone else self._step(work))

    def _take(self) -> list[Job]:
        """Take the next batch: the oldest job, and the others with the same `work`."""
        if not self._queue:
            return []  # they expired while we connected
        first = self._queue[0]
        if first.alone:
            return [self._queue.popleft()]
        batch, rest = list[Job](), deque[Job]()
        for job in self._queue:
            joins = job.work is first.work and not job.alone and len(batch) < BATCH_LIMIT
            (batch if joins else rest).append(job)
        self._queue = rest
        return batch

    def _retry(self, batch: list[Job], error: Exception) -> None:
        """After `batch` was rolled back, queue again those of its jobs that may still succeed."""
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
                pass  # the connection is broken too, so drop it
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


def run_in_savepoints(
    connection: Connection, works: list[Callable[[Connection], Any]]
) -> list[Any]:
    """Run each in turn, until the time for a batch is up. A refusal undoes only its own work."""
    outcomes, deadline = [], time.monotonic() + BATCH_SECONDS
    for work in works:
        run_one(connection, "SAVEPOINT work")
        try:
            outcomes.append(work(connection))
        except Refusal as refusal:
            run_one(connection, "ROLLBACK TO work")
            outcomes.append(refusal)
        run_one(connection, "RELEASE work")
        if time.monotonic() > deadline:
            break
    return outcomes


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
