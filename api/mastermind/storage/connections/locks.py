"""Locks that last longer than a transaction. The database frees them if their process dies."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection, exc

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import IN_USE_LOCK, PAUSE_SECONDS, Database, advisory
from mastermind.storage.connections.errors import is_locked

PRUNING_LOCK = IN_USE_LOCK + 1
CLOSING_SECONDS = 2.0  # PostgreSQL frees the locks of a closed connection only a moment later


@contextmanager
def sole_connection(database: Database) -> Iterator[Connection]:
    """Yield a connection that keeps all others out. Raise SetupError if another is open.

    On PostgreSQL that means Mastermind's own connections, which all share IN_USE_LOCK.
    """
    database.close()  # or our own idle connections would count
    with database.readers.connect() as connection:
        connection.detach()  # so that it is really closed at the end, which frees the lock
        if not try_to_be_alone(database, connection):
            raise SetupError(
                f"{database.name} is in use, so a copy would miss later turns. "
                "Stop the service, and any other command on it, and then copy."
            )
        yield connection


def try_to_be_alone(database: Database, connection: Connection) -> bool:
    if not database.file:
        deadline = time.monotonic() + CLOSING_SECONDS
        while not connection.scalar(advisory("pg_try_advisory_lock", IN_USE_LOCK)):
            if time.monotonic() > deadline:
                return False
            time.sleep(PAUSE_SECONDS)
        return True
    if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
        return True  # a backup, perhaps read-only: a service would have switched it to WAL
    try:
        # In this mode a write locks the whole file, which fails while anyone else has it open.
        connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        database.begin(connection)
        connection.rollback()
    except exc.DBAPIError as error:
        if is_locked(error):
            return False
        raise
    return True


@contextmanager
def pruning_lock(database: Database) -> Iterator[bool]:
    """Try to take the lock that lets one worker prune at a time. Yield whether we have it."""
    if not database.file:
        with database.readers.connect() as connection:
            connection.detach()
            is_ours = connection.scalar(advisory("pg_try_advisory_lock", PRUNING_LOCK))
            connection.rollback()  # an open transaction would keep PostgreSQL from vacuuming
            yield bool(is_ours)
        return
    # Locking an empty second database is a file lock that works on every system.
    file = f"{os.path.realpath(database.file)}-pruning"
    with closing(sqlite3.connect(file, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield lock.in_transaction
