"""The running score over a match and the matches before it.

A rematch stores the score that it starts from. So reading the score costs the same however long
the series is, and the earlier matches can be deleted.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from mastermind.domain.entrant import Entrant
from mastermind.domain.match_settings import SEATS

MOST_CARRIED = SEATS.most  # open rematches could otherwise add new names without limit


class SeriesLine(NamedTuple):
    player: str
    name_key: str
    wins: int


def series(
    earlier: Iterable[SeriesLine], seated: Iterable[Entrant], winners: Collection[Entrant]
) -> list[SeriesLine]:
    """Return a line for each entrant and each earlier winner, with the most wins first."""
    lines: dict[str, SeriesLine] = {}
    current = [SeriesLine(one.player, one.name_key, int(one in winners)) for one in seated]
    for line in [*current, *earlier]:
        known = lines.get(line.name_key)
        lines[line.name_key] = known._replace(wins=known.wins + line.wins) if known else line
    return sorted(lines.values(), key=lambda line: -line.wins)


def carried_over(lines: Sequence[SeriesLine]) -> list[SeriesLine]:
    """Return the part of an ended match's series that its rematch starts from."""
    return [line for line in lines[:MOST_CARRIED] if line.wins]
