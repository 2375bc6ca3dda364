import os
from argparse import Namespace
from pathlib import Path

from mastermind.cli.progress import progress_bar
from mastermind.settings import Settings
from mastermind.storage.backup import back_up
from mastermind.storage.database import Database


def run(flags: Namespace) -> None:
    database = Database(Settings.read(vars(flags)).database)
    with database.explained(), progress_bar("pages") as progress:
        back_up(database, Path(os.path.expanduser(flags.file)), progress)
    print(f"Backed up {database.name} to {flags.file}.")
