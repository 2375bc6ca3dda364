"""`mastermind report`: an ended match's standings, with skill shown apart from luck."""

from argparse import Namespace


def run(flags: Namespace) -> None:
    # The arena and each grading process import this package too. They need no HTTP client, whose
    # import would take most of their time to start.
    from mastermind.cli.report import command

    command.run(flags)
