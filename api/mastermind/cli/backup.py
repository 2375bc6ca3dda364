"""`mastermind backup`: copy a SQLite database, even while the service is using it."""

import os
from argparse import Namespace
from pathlib import Path

from mastermind.cli.progress import progress_bar
from mastermind.settings import Settings
from mastermind.storage.connections.database import Database
from mastermind.storage.upkeep.backup import back_up


def run(flags: Namespace) -> None:
    database = Database(Settings.read(vars(flags)).database)
    with database.explained(), progress_bar("pages") as progress:
        back_up(database, Path(os.path.expanduser(flags.file)), progress)
    print(f"Backed up {database.name} to {flags.file}.")
