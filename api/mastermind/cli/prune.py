"""`mastermind prune`: remove old games, or say what would be removed."""

import time
from argparse import Namespace

from mastermind.cli.progress import progress_bar
from mastermind.cli.stored import open_database
from mastermind.domain.wording import plural, quote
from mastermind.settings import DAYS, PERIODS
from mastermind.setup_error import SetupError
from mastermind.storage.upkeep.pace import COMMAND_PACE
from mastermind.storage.upkeep.prune import count_prunable, prune


def run(flags: Namespace) -> None:
    if not DAYS.fullmatch(flags.older_than.strip()):
        raise SetupError(
            f"--older-than takes days, such as 90 or 0.5, not {quote(flags.older_than)}."
        )
    cutoff = time.time() - float(flags.older_than) * PERIODS["day"]
    with open_database(flags) as database, progress_bar("removed") as progress:
        if flags.dry_run:
            games, challenges, matches, leagues = count_prunable(database, cutoff)
        else:
            games, challenges, matches, leagues = prune(database, cutoff, COMMAND_PACE, progress)
    verb = "Would remove" if flags.dry_run else "Removed"
    print(f"{verb} {plural(games, 'game')} and {plural(challenges, 'challenge')}.")
    if matches:
        counted = "1 match with all its" if matches == 1 else f"{matches:,} matches with all their"
        print(f"{verb} {counted} games.")
    if leagues:
        print(f"{verb} {plural(leagues, 'league')}.")
