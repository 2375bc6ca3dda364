import re
import time
from argparse import Namespace

from mastermind.cli.progress import progress_bar
from mastermind.domain.refusals import plural, quote
from mastermind.settings import PERIODS, Settings, SetupError
from mastermind.storage.database import Database
from mastermind.storage.prune import prune_challenges, prune_games
from mastermind.storage.schema import require_ours


def run(flags: Namespace) -> None:
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", flags.older_than.strip()):
        raise SetupError(
            f"--older-than takes days, such as 90 or 0.5, not {quote(flags.older_than)}."
        )
    cutoff = time.time() - float(flags.older_than) * PERIODS["day"]
    database = Database(Settings.read(vars(flags)).database)
    with database.explained(), progress_bar("games") as progress:
        require_ours(database)
        games = prune_games(database, cutoff, progress)
        challenges = prune_challenges(database, cutoff)
    print(f"Removed {plural(games, 'game')} and {plural(challenges, 'challenge')}.")
