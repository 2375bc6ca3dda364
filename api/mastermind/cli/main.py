"""Reading the command line. A command's module loads only when it runs, so `play` starts fast."""

import os
import sys
from argparse import Action, ArgumentParser
from importlib import import_module
from types import ModuleType

from mastermind.cli.flags import (
    add_arena_flags,
    add_play_flags,
    add_puzzle_flags,
    add_race_flags,
    add_report_flags,
    add_rule_flags,
)
from mastermind.cli.imports import quick_imports
from mastermind.domain.refusals import Refusal
from mastermind.setup_error import SetupError


class ShowVersion(Action):
    """Looks up the version only when asked, since the lookup would slow every command's start."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"mastermind {version('mastermind-api')}")
        parser.exit()


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="mastermind", description="Mastermind: serve it, or play it here.")
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the release and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, uses_database: bool = True) -> ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if uses_database:
            subparser.add_argument(
                "--database",
                metavar="D",
                help="a file's path or a URL (MASTERMIND_DATABASE, or mastermind.db)",
            )
            subparser.add_argument("--env-file", metavar="FILE", help="a file of NAME=value lines")
        return subparser

    serve = command("serve", "migrate the database, then serve the API and the page")
    for name, default in ("host", "127.0.0.1"), ("port", 8000), ("workers", 1):
        serve.add_argument(f"--{name}", help=f"default: MASTERMIND_{name.upper()}, or {default}")
    serve.add_argument(
        "--root-path", metavar="PREFIX", help="such as /mm, behind a proxy (MASTERMIND_ROOT_PATH)"
    )

    for name, summary, add_flags in (
        ("play", "play in the terminal: ? asks for a hint, quit gives up", add_play_flags),
        ("solve", "you or a board hold the secret, and the coach guesses", add_rule_flags),
        ("puzzle", "find the one pattern that fits a few clues", add_puzzle_flags),
        ("race", "set up a race or a duel for friends, and play it", add_race_flags),
        ("report", "show an ended match, with skill apart from luck", add_report_flags),
        ("arena", "rank programs that read and print lines, with no server", add_arena_flags),
    ):
        add_flags(command(name, summary, uses_database=False))

    command("migrate", "bring the database's schema up to date")
    backup = command("backup", "copy a SQLite database consistently, even while it serves")
    backup.add_argument("file", metavar="FILE", help="a new file")
    copy = command("copy", "copy everything into another database, such as PostgreSQL")
    copy.add_argument("target", metavar="TARGET", help="an empty database: a path or a URL")
    prune = command("prune", "remove the games that have not changed for a while")
    prune.add_argument("--older-than", metavar="DAYS", required=True, help="such as 90, or 0.5")
    stats = command("stats", "count what is stored")
    stats.add_argument("--json", action="store_true", help="print one JSON object")
    names = command("names", "list the stored names, and where each appears")
    names.add_argument("text", metavar="TEXT", nargs="?", help="only names that contain this")
    remove = command("remove", "remove a game or a contest, or take a name off everything")
    what = remove.add_mutually_exclusive_group(required=True)
    what.add_argument("id", metavar="ID", nargs="?", help="of a game, challenge, match or league")
    what.add_argument("--name", help="a whole name, in any case or spacing")
    for removing in prune, remove:
        removing.add_argument("--dry-run", action="store_true", help="only say what would go")
    return parser


def import_command(command: str) -> ModuleType:
    with quick_imports():
        return import_module(f"mastermind.cli.{command}")


def main() -> int:
    flags = build_parser().parse_args()
    try:
        for name, value in vars(flags).items():
            if isinstance(value, str) and not value.strip():  # often an unset variable in a script
                raise SetupError(f"The {name.replace('_', '-')} is empty; give it or leave it out.")
        import_command(flags.command).run(flags)
        print(end="", flush=True)  # flush here, where a write error can still be handled
    except (SetupError, Refusal) as error:
        print(f"mastermind: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Discard any unwritten output, or Python's flush at exit would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            print(f"mastermind: {error}", file=sys.stderr)
        return 1
    return 0
