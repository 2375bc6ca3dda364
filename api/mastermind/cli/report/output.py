"""Printing a report, and writing its file."""

from collections.abc import Iterable

from mastermind.cli.report.contest import Contest
from mastermind.cli.report.spreadsheet import write_csv
from mastermind.cli.report.text import report_lines
from mastermind.cli.terminal.screen import say


def publish(contest: Contest, file: str | None, preface: Iterable[str] = ()) -> None:
    try:
        say(*preface, *report_lines(contest))
    finally:  # write the file even if the output's reader, such as `head`, stops early
        if file:
            write_csv(contest, file)
