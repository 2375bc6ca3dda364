"""`mastermind backup`: copy a SQLite database, even while the service is using it."""

import os
from argparse import Namespace
from pathlib import Path

from mastermind.cli.progress import progress_bar
from mastermind.settings import Settings
from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
from mastermind.storage.connections.location import is_path
from mastermind.storage.upkeep.backup import back_up


def run(flags: Namespace) -> None:
    if not is_path(flags.file):  # a message about the file would show the URL's password
        raise SetupError("backup writes a file, so give a path; for a URL, use mastermind copy.")
    database = Database(Settings.read(vars(flags)).database)
    with database.explained(), progress_bar("pages") as progress:
        back_up(database, Path(os.path.expanduser(flags.file)), progress)
    print(f"Backed up {database.name} to {flags.file}.")
