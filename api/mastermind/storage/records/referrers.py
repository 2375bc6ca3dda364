"""The rows that refer to one player or contest. There may be very many, so they change in parts."""

from functools import cache
from typing import Any

from sqlalchemy import Column, Connection, bindparam, delete, select, tuple_, update

from mastermind.storage.records.statement import Query

ROWS_PER_PART = 1000


class Referrers:
    """The rows that have a given value in `column`."""

    def __init__(self, column: Column[Any]) -> None:
        table, key = column.table, list(column.table.primary_key)
        found = select(*key).where(column == bindparam("referred")).limit(bindparam("most"))
        # A locked row is left for a later part, so that no part waits for another transaction.
        in_part = tuple_(*key).in_(found.with_for_update(skip_locked=True).correlate(None))
        self._find = Query(found)
        self._reassign = update(table).where(in_part).values({column: bindparam("new")})
        self._remove = delete(table).where(in_part)

    def first(self, connection: Connection, referred: object, most: int) -> list[Any]:
        """Return the first column of the primary key, for up to `most` of the rows."""
        rows = self._find.all(connection, referred=referred, most=most)
        return [next(iter(row.values())) for row in rows]

    def exist(self, connection: Connection, referred: object) -> bool:
        return bool(self.first(connection, referred, most=1))

    def reassign_part(self, connection: Connection, old: object, new: object) -> bool:
        """Make some of the rows refer to `new` instead. Return True when none is left."""
        if self.exist(connection, old):
            connection.execute(self._reassign, {"referred": old, "new": new, "most": ROWS_PER_PART})
        return not self.exist(connection, old)

    def remove_part(self, connection: Connection, referred: object) -> bool:
        """Remove some of the rows. Return True when none is left."""
        if self.exist(connection, referred):
            connection.execute(self._remove, {"referred": referred, "most": ROWS_PER_PART})
        return not self.exist(connection, referred)


@cache  # building the statements costs many times more than running them
def referrers(column: Column[Any]) -> Referrers:
    return Referrers(column)
