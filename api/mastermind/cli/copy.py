"""`mastermind copy`: copy everything into another database."""

from argparse import Namespace

from mastermind.cli.progress import progress_bar
from mastermind.domain.wording import plural
from mastermind.settings import Settings
from mastermind.storage.connections.database import Database
from mastermind.storage.upkeep.transfer import transfer


def run(flags: Namespace) -> None:
    source, target = Database(Settings.read(vars(flags)).database), Database(flags.target)
    with source.explained(), progress_bar("rows") as progress:
        games = transfer(source, target, progress)
    print(f"Copied {plural(games, 'game')} from {source.name} to {target.name}.")
