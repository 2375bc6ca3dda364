"""`mastermind migrate`: bring the database's schema up to date."""

from argparse import Namespace

from mastermind.settings import Settings
from mastermind.storage.connections.database import Database
from mastermind.storage.schema import migrate


def run(flags: Namespace) -> None:
    database = Database(Settings.read(vars(flags)).database)
    with database.explained():
        migrate(database)
    print(f"{database.name} is up to date.")
