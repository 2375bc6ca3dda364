"""`mastermind play`. It loads httpx only for --server, and NumPy only for the coach."""

from mastermind.cli.play.command import run

__all__ = ["run"]
