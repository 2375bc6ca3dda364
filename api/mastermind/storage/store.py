"""The database as a running service holds it: reads on connections of their own, one writer."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, exc

from mastermind.domain.refusals import Unavailable
from mastermind.storage.database import (
    PATIENCE,
    READERS,
    Database,
    as_outage,
    is_disconnect,
)
from mastermind.storage.writer import Writer

T = TypeVar("T")


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads = ThreadPoolExecutor(READERS, "reader")
        self.writer = Writer(database)

    async def read(self, query: Callable[[Connection], T]) -> T:
        try:
            if self._database.file:
                return self._database.read(query)  # in WAL mode, a read waits for no writer
            async with asyncio.timeout(PATIENCE):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._threads, self._read_remotely, query)
        except TimeoutError:
            raise Unavailable("The database is slow or away; try again in a moment.") from None
        except exc.DBAPIError as error:
            raise as_outage(error) from error

    def _read_remotely(self, query: Callable[[Connection], T]) -> T:
        try:
            return self._database.read(query)
        except exc.DBAPIError as error:
            if not is_disconnect(error):
                raise
        return self._database.read(query)  # the database may have restarted since our last read

    async def close(self) -> None:
        # A thread that hangs on the database cannot be stopped, and would block the exit.
        # Its request has had a 503 by then, and the database rolls its work back.
        last_resort = threading.Timer(2 * PATIENCE, os._exit, [1])
        last_resort.start()
        try:
            await self.writer.close()
            self._threads.shutdown(cancel_futures=True)
            self._database.close()
        finally:
            last_resort.cancel()
