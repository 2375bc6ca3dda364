"""Writing many rows with one statement, at the least cost for each row."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, Insert, Update
from sqlalchemy.dialects import sqlite


class BulkWrite:
    """A statement whose rows go to the driver as they are.

    SQLAlchemy would convert each row first, which costs more than storing it. So every row must
    have the same keys, and only values that both drivers take: text, numbers, booleans and None.
    """

    def __init__(self, statement: Insert | Update) -> None:
        self._statement = statement
        self._sql: dict[str, str] = {}  # by kind of database

    def run(self, connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if not rows:
            return
        kind = connection.dialect.name
        if kind not in self._sql:
            dialect = sqlite.dialect(paramstyle="named") if kind == "sqlite" else connection.dialect
            self._sql[kind] = str(self._statement.compile(dialect=dialect, column_keys=[*rows[0]]))
        connection.exec_driver_sql(self._sql[kind], rows)
