"""Reading the command line. A command's module loads only when it runs, so `play` starts fast."""

import gc
import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from types import ModuleType

from mastermind.settings import Settings, SetupError


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="mastermind", description="Mastermind: serve it, or play it here.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, uses_database: bool = True) -> ArgumentParser:
        added = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        if uses_database:
            added.add_argument(
                "--database",
                metavar="D",
                help=f"a file's path or a URL (MASTERMIND_DATABASE, or {Settings.database})",
            )
        return added

    serve = command("serve", "migrate the database, then serve the API and the page")
    for name in ("host", "port", "workers"):
        default = f"MASTERMIND_{name.upper()}, or {getattr(Settings, name)}"
        serve.add_argument(f"--{name}", help=f"default: {default}")

    play = command("play", "play in the terminal: ? asks for a hint, Ctrl-D gives up", False)
    puzzle = play.add_mutually_exclusive_group()
    puzzle.add_argument("--pattern", metavar="P", help="this pattern instead of a random one")
    puzzle.add_argument("--daily", action="store_true", help="today's puzzle; needs --server")
    puzzle.add_argument("--challenge", metavar="ID", help="a friend's challenge; needs --server")
    play.add_argument("--player", metavar="NAME", help="your name on the challenge's scoreboard")
    play.add_argument("--server", metavar="URL", help="play against a service")
    play.add_argument("--coach", action="store_true", help="show what remains, and a review")

    command("migrate", "bring the database's schema up to date")
    backup = command("backup", "copy a SQLite database consistently, even while it serves")
    backup.add_argument("file", metavar="FILE", help="a new file")
    copy = command("copy", "copy everything into another database, such as PostgreSQL")
    copy.add_argument("target", metavar="TARGET", help="an empty database: a path or a URL")
    prune = command("prune", "remove the games that have not changed for a while")
    prune.add_argument("--older-than", metavar="DAYS", required=True, help="such as 90, or 0.5")
    return parser


def load(command: str) -> ModuleType:
    gc.disable()  # imports leave little garbage, and looking for it takes a third of their time
    try:
        return import_module(f"mastermind.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()


def main() -> int:
    flags = build_parser().parse_args()
    try:
        for name, value in vars(flags).items():
            if isinstance(value, str) and not value.strip():  # as a script's unset variable gives
                raise SetupError(f"The {name.replace('_', '-')} is empty; give it or leave it out.")
        load(flags.command).run(flags)
        print(end="", flush=True)
    except SetupError as error:
        print(f"mastermind: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit would fail as well
        if not isinstance(error, BrokenPipeError):
            print(f"mastermind: {error}", file=sys.stderr)
        return 1
    return 0
