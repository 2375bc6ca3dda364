"""`mastermind solve`: you or a physical board hold the secret, and the coach guesses."""

from mastermind.cli.solve.dialogue import run

__all__ = ["run"]
