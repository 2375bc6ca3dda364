"""The wins that each rematch carries over from the matches before it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, insert, select, update

from mastermind.domain.entrant import Entrant
from mastermind.domain.match_series import SeriesLine
from mastermind.storage.records import matches
from mastermind.storage.records.tables import earlier_wins

IN_MATCHES = earlier_wins.c.match_id.in_(bindparam("matches", expanding=True))
LINES = (
    select(earlier_wins.c.match_id, *earlier_wins.c[SeriesLine._fields])
    .where(IN_MATCHES, earlier_wins.c.wins > 0)
    .order_by(*earlier_wins.primary_key)
)


def add(connection: Connection, match_id: str, lines: Sequence[SeriesLine]) -> None:
    rows = [{"match_id": match_id, "line": n} | line._asdict() for n, line in enumerate(lines, 1)]
    if rows:
        connection.execute(insert(earlier_wins), rows)


def load(connection: Connection, match_ids: Collection[str]) -> dict[str, list[SeriesLine]]:
    lines: dict[str, list[SeriesLine]] = defaultdict(list)
    for match_id, *line in connection.execute(LINES, {"matches": list(match_ids)}).all():
        lines[match_id].append(SeriesLine(*line))
    return lines


def revoke_win(connection: Connection, match_id: str, entrant: Entrant) -> None:
    """Take a win in this match, which the caller has locked, out of all its later rematches."""
    later = matches.lock_rematches(connection, match_id)
    theirs = IN_MATCHES & (earlier_wins.c.name_key == entrant.name_key)
    one_less = update(earlier_wins).where(theirs).values(wins=earlier_wins.c.wins - 1)
    connection.execute(one_less, {"matches": later})
    matches.mark_changed(connection, later)
