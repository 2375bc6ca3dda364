"""`mastermind remove`: remove a game or a contest, or take a name off everything."""

from argparse import Namespace

from mastermind.cli.names import show
from mastermind.cli.stored import open_database
from mastermind.domain.wording import plural, quote
from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
from mastermind.storage.upkeep import names, removal


def run(flags: Namespace) -> None:
    with open_database(flags) as database:
        if flags.name:
            remove_name(database, flags.name, flags.dry_run)
        else:
            remove_id(database, flags.id.strip(), flags.dry_run)


def remove_id(database: Database, id: str, dry_run: bool) -> None:
    found = removal.find(database, id)
    if not dry_run:
        removal.remove(database, found)
    games = f", with its {plural(found.games, 'game')}" if found.games else ""
    print(f"{'Would remove' if dry_run else 'Removed'} the {found.kind} {id}{games}.")


def remove_name(database: Database, name: str, dry_run: bool) -> None:
    found = names.find_name(database, name) if dry_run else names.remove_name(database, name)
    if not found:
        raise SetupError(
            f"The name {quote(name)} is not stored; mastermind names TEXT finds part of a name."
        )
    print(f"{'Would take' if dry_run else 'Took'} the name off:")
    show(found)
