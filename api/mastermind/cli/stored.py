"""Opening the database, for the commands that work on what is stored in it."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from mastermind.settings import Settings
from mastermind.storage.connections.database import Database
from mastermind.storage.schema import require_ours


@contextmanager
def open_database(flags: Namespace) -> Iterator[Database]:
    """Yield the database, which must exist and be up to date. Its errors become one line."""
    database = Database(Settings.read(vars(flags)).database)
    with database.explained():
        require_ours(database)
        yield database
