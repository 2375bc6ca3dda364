"""`mastermind report`: an ended match's standings, with skill shown apart from luck."""

from mastermind.cli.report.command import run

__all__ = ["run"]
