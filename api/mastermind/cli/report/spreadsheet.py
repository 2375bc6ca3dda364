"""The report as a CSV file, written so that a spreadsheet treats the players' names as text."""

import csv
import re
import unicodedata
from pathlib import Path

from mastermind.cli.client.replies import ServedStanding
from mastermind.cli.report.skill import Report, Skill
from mastermind.domain.refusals import quote
from mastermind.settings import SetupError

# The name comes first, because a spreadsheet that splits at semicolons instead of commas respects
# the quotes of the first field only.
COLUMNS = (
    *("player", "rank", "score", "solved", "duration_seconds", "games"),
    *("mean_turns", "standard_error", "optimum", "mean_turns_lost", "graded_games"),
)
MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
LOOKS_LIKE_A_VALUE = re.compile(
    rf"""
      [!-@\[-`{{-~\d\u2212]         # a digit or a sign first: a formula, number, date or error
    | (true|false)$
    | ({MONTHS})[-./, ]*\d          # a date, such as March 3 or SEPT2
    """,
    re.IGNORECASE | re.VERBOSE,
)


def write_csv(report: Report, file: str) -> None:
    try:
        # Without the byte order mark, Excel reads UTF-8 in the local code page.
        with Path(file).expanduser().open("w", encoding="utf-8-sig", newline="") as output:
            csv.writer(output).writerow(COLUMNS)
            writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
            writer.writerows(row(*line, report.optimum) for line in report.lines)
    except (OSError, RuntimeError) as error:  # RuntimeError: ~name names an unknown user
        reason = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"Cannot write {quote(file)}: {reason}.") from None


def row(standing: ServedStanding, skill: Skill, optimum: float | None) -> list[str | float | None]:
    figures = skill.mean_turns, skill.standard_error, optimum, skill.mean_turns_lost
    return [
        as_spreadsheet_text(standing.player),
        standing.rank,
        standing.score,
        standing.solved,
        round(standing.duration_seconds, 3),
        len(skill.turns),
        *(None if figure is None else round(figure, 4) for figure in figures),
        len(skill.turns_lost),
    ]


def as_spreadsheet_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run, or turn into a value."""
    plain = unicodedata.normalize("NFKC", name)  # full-width signs and digits count too
    is_amount = unicodedata.category(plain[0]) == "Sc"  # starts with a currency sign
    return f"'{name}" if is_amount or LOOKS_LIKE_A_VALUE.match(plain) else name
