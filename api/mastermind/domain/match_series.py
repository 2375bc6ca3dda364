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
    account: int | None = None


def line_of(someone: Entrant | SeriesLine, lines: Sequence[SeriesLine]) -> int | None:
    """Return the index of their line: by account if both have one, and otherwise by name."""
    by_name = None
    for index, line in enumerate(lines):
        if someone.account and line.account:
            if someone.account == line.account:
                return index
        elif by_name is None and someone.name_key == line.name_key:
            by_name = index
    return by_name


def series(
    earlier: Iterable[SeriesLine], seated: Iterable[Entrant], winners: Collection[Entrant]
) -> list[SeriesLine]:
    """Return a line for each entrant and each earlier winner, with the most wins first."""
    lines: list[SeriesLine] = []
    known: set[int | str | None] = set()  # every account and name so far, to avoid most searches
    current = [SeriesLine(e.player, e.name_key, int(e in winners), e.account) for e in seated]
    for new in [*current, *earlier]:
        identity = {new.account, new.name_key} - {None}
        if known.isdisjoint(identity) or (index := line_of(new, lines)) is None:
            lines.append(new)
        else:
            old = lines[index]
            lines[index] = old._replace(
                wins=old.wins + new.wins, account=old.account or new.account
            )
        known |= identity
    return sorted(lines, key=lambda line: -line.wins)


def carried_over(lines: Sequence[SeriesLine]) -> list[SeriesLine]:
    """Return the part of an ended match's series that its rematch starts from."""
    return [line for line in lines[:MOST_CARRIED] if line.wins]
