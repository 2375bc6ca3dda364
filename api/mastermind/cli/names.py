"""`mastermind names`: list the stored names, and where each appears."""

from argparse import Namespace
from collections.abc import Iterable

from mastermind.cli.stored import open_database
from mastermind.cli.terminal.screen import say, tolerate_any_character
from mastermind.domain.wording import quote
from mastermind.setup_error import SetupError
from mastermind.storage.upkeep.names import Mention, names_containing


def run(flags: Namespace) -> None:
    with open_database(flags) as database:
        found = names_containing(database, flags.text or "")
    if found:
        show(found)
    elif flags.text:
        raise SetupError(f"No stored name contains {quote(flags.text)}.")
    else:
        print("No names are stored.")


def show(mentions: Iterable[Mention]) -> None:
    """Print a line for each name in each place. The name is last, so it is never read as an id."""
    tolerate_any_character()
    lines = {(mention.name, mention.place.kind, mention.id or "-") for mention in mentions}
    for name, kind, id in sorted(lines, key=lambda line: (line[0].casefold(), line)):
        say(f"{kind:<9}  {id:<22}  {name}")
