"""The terminal game. It loads httpx only for --server, and NumPy only for the coach."""

from mastermind.cli.play.dialogue import run

__all__ = ["run"]
