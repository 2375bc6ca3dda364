"""`mastermind arena`: ranking programs that read and print lines, with no server."""

from mastermind.cli.arena.command import run

__all__ = ["run"]
