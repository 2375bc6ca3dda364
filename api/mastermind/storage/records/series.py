"""The wins that each rematch carries over from the matches before it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mastermind.domain.entrant import Entrant
from mastermind.domain.match_series import SeriesLine, line_of
from mastermind.storage.records import matches
from mastermind.storage.records.statement import Among, Fields, Query, Write
from mastermind.storage.records.tables import earlier_wins

columns = earlier_wins.c
IN_MATCHES = (
    select(earlier_wins)
    .where(Among(columns.match_id, "matches"), columns.wins > 0)
    .order_by(*earlier_wins.primary_key)
)
LINES = Query(IN_MATCHES)
LINES_ALIKE = Query(
    IN_MATCHES.where(
        (columns.name_key == bindparam("name")) | (columns.account == bindparam("account"))
    )
)
ADD = Write(insert(earlier_wins))
SAVE = Write(update(earlier_wins).filter_by(match_id=bindparam("match"), line=bindparam("number")))


def line_from(row: Fields) -> SeriesLine:
    return SeriesLine(row["player"], row["name_key"], row["wins"], row["account"])


def add(connection: Connection, match_id: str, lines: Sequence[SeriesLine]) -> None:
    rows = [{"match_id": match_id, "line": n} | line._asdict() for n, line in enumerate(lines, 1)]
    ADD.run(connection, rows)


def load(connection: Connection, match_ids: Collection[str]) -> dict[str, list[SeriesLine]]:
    lines: dict[str, list[SeriesLine]] = defaultdict(list)
    for row in LINES.all(connection, matches=list(match_ids)):
        lines[row["match_id"]].append(line_from(row))
    return lines


def revoke_win(connection: Connection, match_id: str, entrant: Entrant) -> None:
    """Take a win in this match, which the caller has locked, out of all its later rematches."""
    later = matches.lock_rematches(connection, match_id)
    alike = LINES_ALIKE.all(
        connection, matches=later, name=entrant.name_key, account=entrant.account or 0
    )
    changed = []
    for id, group in groupby(alike, key=lambda row: row["match_id"]):
        rows = list(group)
        if (index := line_of(entrant, [line_from(row) for row in rows])) is not None:
            changed.append(
                {"match": id, "number": rows[index]["line"], "wins": rows[index]["wins"] - 1}
            )
    SAVE.run(connection, changed)
    matches.mark_changed(connection, later)


def adopt_wins(connection: Connection, match_id: str, name_key: str, account: int) -> None:
    """Give a player the wins that this locked match's rematches have under their name alone."""
    later = matches.lock_rematches(connection, match_id)
    unclaimed = update(earlier_wins).filter_by(name_key=name_key, account=None)
    connection.execute(unclaimed.where(columns.match_id.in_(later)).values(account=account))
    matches.mark_changed(connection, later)


def replace_account(connection: Connection, match_id: str, old: int, new: int) -> None:
    """Give a merged player's wins to their account, in a match that the caller has locked."""
    theirs = update(earlier_wins).filter_by(match_id=match_id, account=old)
    connection.execute(theirs.values(account=new))
    matches.mark_changed(connection, [match_id])


def remove_account(connection: Connection, match_id: str, account: int) -> None:
    """Forget an erased player's earlier wins, in a match that the caller has locked."""
    connection.execute(delete(earlier_wins).filter_by(match_id=match_id, account=account))
    matches.mark_changed(connection, [match_id])


def remove_name(connection: Connection, match_id: str, name_key: str) -> None:
    """Forget the earlier wins that were made under this name without a player's key."""
    theirs = delete(earlier_wins).filter_by(match_id=match_id, name_key=name_key, account=None)
    connection.execute(theirs)
