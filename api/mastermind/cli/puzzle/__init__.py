"""`mastermind puzzle`: clues that exactly one pattern fits, to solve or to write as JSON."""

from mastermind.cli.puzzle.command import run

__all__ = ["run"]
