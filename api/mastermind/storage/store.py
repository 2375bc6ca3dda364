"""A running service's access to the database: a pool of readers, and one writer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, exc

from mastermind.domain.refusals import Unavailable
from mastermind.storage.connections.database import (
    READERS,
    TIMEOUT_SECONDS,
    Database,
    when_unlocked,
)
from mastermind.storage.connections.errors import as_outage, is_disconnect
from mastermind.storage.connections.file_watch import FileWatch
from mastermind.storage.schema_watch import SchemaWatch
from mastermind.storage.writer import Writer

T = TypeVar("T")

LONG_READ_SECONDS = 30


class Store:
    def __init__(self, database: Database, on_outdated: Callable[[], None]) -> None:
        """`on_outdated` is called if a newer release migrates the database. All work then fails."""
        self.database = database
        self._loop = loop = asyncio.get_running_loop()
        self._schema = SchemaWatch(lambda: loop.call_soon_threadsafe(on_outdated))
        self._threads = ThreadPoolExecutor(READERS, "reader")
        self._long_thread = ThreadPoolExecutor(1, "long reader")
        self._file = ExitStack()
        self._local: Connection | None = None  # on SQLite, the event loop's connection for reads
        if database.file:
            self._watch_file(database.file)
        else:
            # Connect now, so that `copy` sees this service. If that fails, a request will connect.
            self._threads.submit(database.read, lambda _: None)
        self.writer = Writer(database, self._schema)

    def _watch_file(self, file: Path) -> None:
        # SQLite removes its log when the last connection closes, so one stays open throughout.
        self._local = local = self._file.enter_context(self.database.readers.connect())
        when_unlocked(lambda: local.exec_driver_sql("PRAGMA schema_version").all())
        self.database.watch = FileWatch(file)

    def check_file(self) -> None:
        """Raise `Unavailable` if the SQLite file has been deleted or replaced."""
        if self.database.watch:
            self.database.watch.check()

    async def read(self, query: Callable[[Connection], T], is_long: bool = False) -> T:
        """Run `query` on one snapshot. A long one runs in a thread of its own, with more time."""

        def checked(connection: Connection) -> T:
            self._schema.check(connection)
            return query(connection)

        try:
            if self._local and self.database.watch:
                self.database.watch.check_if_suspect()
                if not is_long:
                    # In WAL mode a read waits for no writer, so it can run on the event loop.
                    return self.database.read_on(self._local, checked)
            threads = self._long_thread if is_long else self._threads
            async with asyncio.timeout(LONG_READ_SECONDS if is_long else TIMEOUT_SECONDS):
                return await self._loop.run_in_executor(threads, self._read_with_retry, checked)
        except TimeoutError:
            raise Unavailable("The database is slow or away; try again in a moment.") from None
        except exc.DBAPIError as error:
            raise as_outage(error) from error

    def _read_with_retry(self, query: Callable[[Connection], T]) -> T:
        try:
            return self.database.read(query)
        except exc.DBAPIError as error:
            # The database may have restarted since our last read. Or this read waited for a
            # migration, and then saw the old revision in its snapshot while the tables already had
            # the new columns.
            if not (is_disconnect(error) or isinstance(error, exc.ProgrammingError)):
                raise
        return self.database.read(query)

    async def close(self) -> None:
        await self.writer.close()
        self._threads.shutdown(cancel_futures=True)
        self._long_thread.shutdown(cancel_futures=True)
        self._file.close()
        self.database.close()
