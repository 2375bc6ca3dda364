"""Copying everything into another database, of either kind."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sqlalchemy import Connection, Table, exc, func, insert, select

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database, OnProgress
from mastermind.storage.records.tables import games, metadata
from mastermind.storage.schema import migrate, require_ours

ROWS_PER_STEP = 5000


def steps(source: Database, snapshot: Connection) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    """Yield all rows in batches, with each table before the tables that refer to it."""
    try:
        for table in metadata.sorted_tables:
            rows = snapshot.execute(select(table).execution_options(yield_per=ROWS_PER_STEP))
            for step in rows.mappings().partitions():
                yield table, [dict(row) for row in step]
    except exc.DBAPIError as error:
        raise source.explain(error) from None  # otherwise the message would name the target


def require_empty(target: Database, connection: Connection) -> None:
    if not target.file:
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN SHARE MODE")
    if any(connection.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
        raise SetupError(f"{target.name} already holds games; copy into an empty database.")


def transfer(source: Database, target: Database, progress: OnProgress) -> int:
    """Copy one snapshot of `source` in one transaction, and return the number of games."""

    def fill(snapshot: Connection, rows_in_all: int, connection: Connection) -> None:
        require_empty(target, connection)
        done = 0
        for table, rows in steps(source, snapshot):
            connection.execute(insert(table), rows)
            progress(done := done + len(rows), rows_in_all)
        if not target.file:
            # Rows came with their numbers, so the sequence has not moved.
            sequence = func.pg_get_serial_sequence("games", "number")
            connection.execute(select(func.setval(sequence, func.max(games.c.number))))

    def copy(snapshot: Connection) -> int:
        sizes = {
            table: snapshot.execute(select(func.count()).select_from(table)).scalar_one()
            for table in metadata.sorted_tables
        }
        with target.explained():
            migrate(target)
            target.write(partial(fill, snapshot, sum(sizes.values())))
        return sizes[games]

    require_ours(source)
    return source.read(copy)
