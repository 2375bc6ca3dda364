"""Databases that are migrated once and then copied, for the tests that are not about migrating."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from mastermind.storage.connections.database import Database
from mastermind.storage.schema import migrate


def bring_up_to_date(location):
    with (database := Database(str(location))).explained():
        migrate(database)


@cache
def migrated_bytes():
    with TemporaryDirectory() as folder:
        bring_up_to_date(file := Path(folder) / "games.db")
        return file.read_bytes()


def prefill(database):
    """If `database` is the Path of a missing file, put a migrated database there."""
    if isinstance(database, Path) and not os.path.lexists(database):
        database.write_bytes(migrated_bytes())
    return database
