"""Pruning in the background of a running service, for MASTERMIND_KEEP_DAYS."""

import asyncio
import logging
import threading
from collections.abc import Callable

from mastermind.settings import PERIODS
from mastermind.storage.connections.database import Database
from mastermind.storage.connections.errors import error_name
from mastermind.storage.connections.locks import pruning_lock
from mastermind.storage.upkeep.pace import Pace
from mastermind.storage.upkeep.prune import prune

WORK_SECONDS = 0.004  # in one transaction, apart from its commit
REST_FACTOR = 3  # so the database is free for play at least three quarters of the time
LONGEST_INTERVAL_SECONDS = 3600
STOP_SECONDS = 1

log = logging.getLogger("uvicorn.error")


class Stopped(Exception):
    """The service is shutting down. What is left is pruned at its next start."""


class Keeper:
    """Prunes at once and then regularly, in a thread. Only one worker prunes at a time."""

    def __init__(self, database: Database, keep_days: float, clock: Callable[[], float]) -> None:
        self._database = database
        self._keep_seconds = keep_days * PERIODS["day"]
        self._clock = clock
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keeper", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        self._stopping.set()
        # If the database hangs, do not wait for it: an unfinished transaction is rolled back.
        await asyncio.to_thread(self._thread.join, STOP_SECONDS)

    def _run(self) -> None:
        interval = min(max(self._keep_seconds / 10, 1), LONGEST_INTERVAL_SECONDS)
        while not self._stopping.is_set():
            try:
                self._prune()
            except Stopped:
                return
            except Exception as error:
                log.warning("Pruning failed, and will be tried again: %s", error_name(error))
            self._stopping.wait(interval)

    def _prune(self) -> None:
        with pruning_lock(self._database) as is_ours:
            if is_ours:
                cutoff = self._clock() - self._keep_seconds
                prune(self._database, cutoff, Pace(WORK_SECONDS, self._rest))

    def _rest(self, worked_seconds: float) -> None:
        if self._stopping.wait(REST_FACTOR * worked_seconds):
            raise Stopped
