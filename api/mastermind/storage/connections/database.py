"""Connections to the database, and how transactions start on each kind."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Table, TextClause, create_engine, event, exc, text
from sqlalchemy.dialects import postgresql, sqlite

from mastermind.domain.refusals import Unavailable
from mastermind.setup_error import SetupError
from mastermind.storage.connections.driver import driver_of, run_one
from mastermind.storage.connections.errors import is_locked
from mastermind.storage.connections.file_watch import FileWatch
from mastermind.storage.connections.location import Location, locate

T = TypeVar("T")
Transaction = Connection  # the service only passes this to queries, and never calls it
OnProgress = Callable[[int, int], None]  # called with the amount done and the total of a long job

TIMEOUT_SECONDS = 3.0  # a request that has waited this long for the database gets a 503
LOCK_RETRY_SECONDS = 0.002  # between tries for a lock
PAUSE_SECONDS = 0.01  # between the parts of a long job, so that other writers get the lock
READERS = 4  # connections for reads, in each worker
# A longer write-ahead log is due for a checkpoint. That stops all writes, so ours is four times
# SQLite's default: pages that many commits changed are then copied only once.
LOG_LIMIT_BYTES = 16 * 2**20
IN_USE_LOCK = 0x4D41_5355  # each of our connections to PostgreSQL shares this advisory lock

SQLITE_SETUP = (
    "PRAGMA foreign_keys = ON",
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",  # macOS: plain fsync stops at the drive's cache
    "PRAGMA wal_autocheckpoint = 0",  # see Database.checkpoint
)
POSTGRES_SETUP = (
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'",
    "SET tcp_keepalives_idle = 10",  # so that the locks of a lost client are freed
    "SET tcp_keepalives_interval = 2",
)


class Database:
    def __init__(self, location: str) -> None:
        place = locate(location)
        self.file, self.name = place.file, place.name
        self.watch: FileWatch | None = None
        self._log = self.file and Path(f"{os.path.realpath(self.file)}-wal")
        self.readers = self._engine(place, writes=False)
        self.writers = self._engine(place, writes=True)

    def _engine(self, place: Location, writes: bool) -> Engine:
        options: dict[str, Any]
        if self.file:
            # Writers poll for the lock themselves: SQLite's own wait backs off to 100 ms a try.
            options = {"connect_args": {"isolation_level": None, "timeout": 0 if writes else 0.2}}
        else:
            isolation = "READ COMMITTED" if writes else "REPEATABLE READ"
            options = {"connect_args": place.driver_options, "isolation_level": isolation}
        engine = create_engine(place.url, hide_parameters=True, pool_size=READERS, **options)

        @event.listens_for(engine, "do_connect")
        def check_file(*_: object) -> None:
            if self.watch:
                self.watch.check()  # or SQLite would create an empty file where ours was

        @event.listens_for(engine, "connect")
        def set_up(connection: Any, _record: object) -> None:
            for statement in SQLITE_SETUP if self.file else POSTGRES_SETUP:
                connection.execute(statement)
            if self.file:
                # SQLite cuts the log to this size when it starts over. So a larger file means
                # that the log has grown since, which is what `needs_checkpoint` looks for.
                connection.execute(f"PRAGMA journal_size_limit = {LOG_LIMIT_BYTES}")
            else:
                # A writer gives up quickly and retries, so that it does not stall its whole queue.
                connection.execute(f"SET lock_timeout = '{0.1 if writes else TIMEOUT_SECONDS}s'")
                connection.execute(advisory("pg_advisory_lock_shared", IN_USE_LOCK).text)
            connection.commit()

        return engine

    def read(self, query: Callable[[Connection], T]) -> T:
        """Run `query` on one snapshot."""
        with self.readers.connect() as connection:
            return self.read_on(connection, query)

    def read_on(self, connection: Connection, query: Callable[[Connection], T]) -> T:
        """Like `read`, on a connection that the caller keeps open."""
        try:
            if self.file:
                run_one(connection, "BEGIN")  # the driver sends none before a read
            return query(connection)
        finally:
            connection.rollback()
            if self.file:
                driver_of(connection).rollback()  # SQLAlchemy may not know of the transaction

    def begin(self, connection: Connection) -> None:
        """Start a write. SQLite locks the file here; PostgreSQL locks rows as they are loaded."""
        if self.file:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    def write(self, work: Callable[[Connection], T]) -> T:
        """Run `work` in a transaction, for commands. A service's writes go through its Writer."""

        def attempt() -> T:
            with self.writers.begin() as connection:
                self.begin(connection)
                return work(connection)

        result = when_unlocked(attempt)
        if self.needs_checkpoint():
            self.checkpoint()
        return result

    def needs_checkpoint(self) -> bool:
        try:
            return self._log is not None and self._log.stat().st_size > LOG_LIMIT_BYTES
        except OSError:
            return False

    def checkpoint(self) -> bool:
        """Copy SQLite's log into the main file, while another connection holds the write lock.

        SQLite before 3.51.3 can lose commits if one connection writes while another starts a
        checkpoint (sqlite.org/wal.html, "The WAL-Reset Bug"). Its automatic checkpoints run
        without that lock, so they are off. Return whether the whole log was copied.
        """
        with (
            suppress(exc.DBAPIError, Unavailable),
            self.writers.connect() as lock_holder,
            self.writers.connect() as copier,
        ):
            self.begin(lock_holder)
            busy, pages, copied = copier.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
            return not busy and copied == pages
        return False

    @contextmanager
    def explained(self) -> Iterator[None]:
        """For commands: turn the database's errors into one line, and disconnect at the end."""
        try:
            yield
        except exc.DBAPIError as error:
            raise self.explain(error) from None
        except UnicodeError:
            # The driver raises this when it looks up a malformed host name, such as "a..b".
            raise SetupError(f"Cannot use the database {self.name}; check its name.") from None
        finally:
            self.close()

    def explain(self, error: exc.DBAPIError) -> SetupError:
        reason = str(error.orig).partition("\n")[0]
        advice = (
            "check its path, permissions and free space, and that no other program locks it"
            if self.file
            else "check that the server runs, and the URL's address, user and password"
        )
        return SetupError(f"Cannot use the database {self.name} ({reason}); {advice}.")

    def close(self) -> None:
        self.readers.dispose()
        self.writers.dispose()


def advisory(function: str, lock: int) -> TextClause:
    """Return a call of a PostgreSQL lock function. Each schema has locks of its own."""
    return text(
        f"SELECT {function}({lock}, oid::int) FROM pg_namespace WHERE nspname = current_schema()"
    )


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """Return this database's own kind of INSERT, which supports ON CONFLICT."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def when_unlocked(attempt: Callable[[], T], timeout_seconds: float = 10 * TIMEOUT_SECONDS) -> T:
    """Call `attempt`, and retry it for as long as it fails on a lock, up to the timeout."""
    deadline = time.monotonic() + timeout_seconds
    while True:
        try:
            return attempt()
        except exc.DBAPIError as error:
            if not is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(LOCK_RETRY_SECONDS)
