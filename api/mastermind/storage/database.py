"""Where the database is, how connections to it are set up, and what its errors mean."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from mastermind.domain.refusals import Unavailable
from mastermind.settings import SetupError

T = TypeVar("T")
Transaction = Connection  # what the service passes from the store to a query, unopened
Progress = Callable[[int, int], None]  # how much of a long job is done, and of how much

PATIENCE = 3.0  # seconds from a request's arrival until it is answered with 503
LOCK_POLL = 0.002  # seconds between tries for a lock
BREATHER = 0.01  # seconds between the parts of a long job, in which other writers get the lock
READERS = 4  # connections for reads, in each worker

SQLITE_SETUP = (
    "PRAGMA foreign_keys = ON",
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",  # macOS: plain fsync stops at the drive's cache
    "PRAGMA journal_size_limit = 67108864",  # the log shrinks again after a long read
)
POSTGRES_SETUP = (
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'",
    "SET tcp_keepalives_idle = 10",  # frees the locks of a machine that vanished
    "SET tcp_keepalives_interval = 2",
)
POSTGRES_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": "2",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "10",
}
MEANT_AS_URL = re.compile(r"://|^postgres(ql)?:|:[^/\\]*@|\b(host|dbname|password)=")
POSTGRES_LOCKED = ("55P03", "40P01")  # lock not available, deadlock


class Held(Unavailable):
    """Another transaction has this game. The writer tries again, and goes on with the others."""

    sentence = "The game is locked; try again in a moment."


def locate(location: str) -> URL:
    """Read a file's path or a URL. No message quotes a URL, which may hold a password."""
    if not MEANT_AS_URL.search(location):
        url = URL.create("sqlite", database=location)
    else:
        try:
            url = make_url(location)
        except (exc.ArgumentError, ValueError):
            raise SetupError(
                "The database URL cannot be read; write it as postgresql://USER:PASSWORD@HOST/NAME."
            ) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if not url.database or url.database == ":memory:":
            raise SetupError("Games are kept on disk; give the path of a database file.")
        return URL.create("sqlite", database=str(Path(os.path.expanduser(url.database)).absolute()))
    if backend not in ("postgresql", "postgres"):
        raise SetupError(f"Give a file's path, sqlite:///PATH or postgresql://..., not {backend}.")
    if "@" in (url.host or "") + (url.database or ""):
        raise SetupError("The database URL has a second @; in a password, write it as %40.")
    if find_spec("psycopg") is None:
        raise SetupError(
            'PostgreSQL needs its driver; in the source, run pip install ".[postgres]".'
        )
    return url.set(drivername="postgresql+psycopg", query=POSTGRES_DEFAULTS | dict(url.query))


class Database:
    def __init__(self, location: str) -> None:
        url = locate(location)
        self.file = Path(str(url.database)) if url.drivername == "sqlite" else None
        self.name = str(self.file or url.set(drivername="postgresql", query={}))  # no password
        self.readers = self._engine(url, writes=False)
        self.writers = self._engine(url, writes=True)

    def _engine(self, url: URL, writes: bool) -> Engine:
        options: dict[str, Any]
        if self.file:
            # Writers poll for the lock themselves: SQLite's own wait backs off to 100 ms a try.
            options = {"connect_args": {"isolation_level": None, "timeout": 0 if writes else 0.2}}
        else:
            options = {"isolation_level": "READ COMMITTED" if writes else "REPEATABLE READ"}
        engine = create_engine(url, hide_parameters=True, pool_size=READERS, **options)

        @event.listens_for(engine, "connect")
        def set_up(connection: Any, _record: object) -> None:
            for statement in SQLITE_SETUP if self.file else POSTGRES_SETUP:
                connection.execute(statement)
            if not self.file:
                # A writer waits briefly and tries again: waits must not add up in its queue.
                connection.execute(f"SET lock_timeout = '{0.1 if writes else PATIENCE}s'")
            connection.commit()

        return engine

    def read(self, query: Callable[[Connection], T]) -> T:
        """Run `query` on one snapshot."""
        with self.readers.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")  # the driver sends none before a read
            return query(connection)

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

        return when_unlocked(attempt)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """For commands: turn the database's errors into one line, and disconnect at the end."""
        try:
            yield
        except exc.DBAPIError as error:
            raise self.explain(error) from None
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


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def when_unlocked(attempt: Callable[[], T], patience: float = 10 * PATIENCE) -> T:
    deadline = time.monotonic() + patience
    while True:
        try:
            return attempt()
        except exc.DBAPIError as error:
            if not is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(LOCK_POLL)


def is_locked(error: BaseException) -> bool:
    cause = getattr(error, "orig", None)
    return (
        isinstance(error, Held)
        or getattr(cause, "sqlite_errorcode", 0) & 0xFF
        in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        or getattr(cause, "sqlstate", None) in POSTGRES_LOCKED
    )


def is_disconnect(error: BaseException) -> bool:
    return isinstance(error, exc.DBAPIError) and error.connection_invalidated


def as_outage(error: Exception) -> Exception:
    """`Unavailable` where the database is at fault; the error itself where the request is."""
    ours = exc.IntegrityError | exc.DataError | exc.ProgrammingError
    if not isinstance(error, exc.DBAPIError) or isinstance(error, ours):
        return error
    outage = Unavailable("The database is locked, full or away; try again in a moment.")
    outage.__cause__ = error
    return outage


def error_name(error: BaseException) -> str:
    """What may be logged of an error. Its message may not: it can quote an id or a pattern."""
    cause = getattr(error, "orig", None) or error
    return getattr(cause, "sqlite_errorname", None) or type(cause).__name__
