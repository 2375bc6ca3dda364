"""Tables, and a challenge's results, as lines of text.

A player's name comes last in its line, so a wide or right-to-left name cannot shift the columns.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mastermind.domain.wording import plural

if TYPE_CHECKING:  # the arena prints tables too, and should not wait for pydantic to load
    from mastermind.web.schemas.challenges import Results

SCOREBOARD_LINES = 10
LONGEST_BAR_CHARACTERS = 30


def results_lines(results: "Results") -> Iterator[str]:
    yield (
        f"Results: {results.played:,} played, {results.solved:,} solved, "
        f"{results.lost:,} lost, {results.resigned:,} resigned"
    )
    most = max(results.distribution.values(), default=0)
    for turns, games in results.distribution.items():
        bar = "#" * max(1, round(LONGEST_BAR_CHARACTERS * games / most))
        yield f"{plural(int(turns), 'turn'):>10}  {bar} {games:,}"
    if results.scoreboard:
        yield "Scoreboard:"
    for line in results.scoreboard[:SCOREBOARD_LINES]:
        turns_taken, seconds = plural(line.turns, "turn"), line.duration_seconds
        yield f"{line.rank:>3}. {turns_taken:<9}{seconds:>8.1f} s  {line.player}"


def table_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Align each column to the right, except the last, which holds the names."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *numbers, name in rows:
        yield "  ".join([*map(str.rjust, numbers, widths), name])
