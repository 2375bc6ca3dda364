"""The report as a CSV file, written so that a spreadsheet treats the players' names as text."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mastermind.cli.report.contest import Contest, Placing
from mastermind.domain.wording import quote
from mastermind.setup_error import SetupError

# The name comes first, because a spreadsheet that splits at semicolons instead of commas respects
# the quotes of the first field only.
COLUMNS = (
    *("player", "rank", "score", "solved", "duration_seconds", "games"),
    *("mean_turns", "standard_error", "optimum", "mean_turns_lost", "graded_games"),
    *("estimated", "state"),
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


def write_csv(contest: Contest, file: str) -> None:
    # Without the byte order mark, Excel reads UTF-8 in the local code page.
    with (
        path_to_write(file) as path,
        path.open("w", encoding="utf-8-sig", errors="replace", newline="") as output,
    ):
        csv.writer(output).writerow([*COLUMNS, *contest.kinds_of_failure])
        writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(row(placing, contest.optimum) for placing in contest.placings)


def check_writable(file: str) -> None:
    """Raise a SetupError if the table cannot or must not be written there. Change nothing."""
    with path_to_write(file) as path:
        # In `--csv *.py`, the shell makes the first program the value of the flag.
        if path.is_file() and not path.name.lower().endswith(".csv"):
            raise SetupError(
                f"Will not replace {quote(file)}, since its name does not end in .csv. "
                "Put the table's name after --csv, such as results.csv."
            )
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.unlink()


@contextmanager
def path_to_write(file: str) -> Iterator[Path]:
    try:
        yield Path(file).expanduser()
    except (OSError, RuntimeError) as error:  # RuntimeError: ~name names an unknown user
        reason = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"Cannot write {quote(file)}: {reason}.") from None


def row(placing: Placing, optimum: float | None) -> list[str | float | None]:
    skill = placing.skill
    figures = skill.mean_turns, skill.standard_error, optimum, skill.mean_turns_lost
    return [
        as_spreadsheet_text(placing.player),
        placing.rank,
        placing.score,
        placing.solved,
        round(placing.duration_seconds, 3),
        len(skill.turns),
        *(None if figure is None else round(figure, 4) for figure in figures),
        len(skill.turns_lost),
        str(skill.estimated).lower(),
        placing.state,
        *placing.failures.values(),
    ]


def as_spreadsheet_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run, or turn into a value."""
    plain = unicodedata.normalize("NFKC", name)  # full-width signs and digits count too
    is_amount = unicodedata.category(plain[0]) == "Sc"  # starts with a currency sign
    return f"'{name}" if is_amount or LOOKS_LIKE_A_VALUE.match(plain) else name
