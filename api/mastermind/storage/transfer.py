"""Copying everything into another database, of either kind."""

from sqlalchemy import Connection, func, insert, select

from mastermind.settings import SetupError
from mastermind.storage.database import Database, Progress
from mastermind.storage.tables import games, metadata

ROWS_A_STEP = 5000


def transfer(source: Connection, target: Database, progress: Progress) -> int:
    """From one snapshot, in one transaction: all or nothing. Returns the number of games."""
    sizes = {
        table: source.execute(select(func.count()).select_from(table)).scalar_one()
        for table in metadata.sorted_tables
    }

    def fill(connection: Connection) -> None:
        if not target.file:
            connection.exec_driver_sql(
                f"LOCK TABLE {', '.join(t.name for t in sizes)} IN SHARE MODE"
            )
        if any(connection.execute(select(table).limit(1)).first() for table in sizes):
            raise SetupError(f"{target.name} already holds games; copy into an empty database.")
        done = 0
        for table in sizes:
            rows = source.execute(select(table).execution_options(yield_per=ROWS_A_STEP))
            for step in rows.mappings().partitions():
                connection.execute(insert(table), [dict(row) for row in step])
                done += len(step)
                progress(done, sum(sizes.values()))
        if not target.file:
            # Rows came with their numbers, so the sequence has not moved.
            sequence = func.pg_get_serial_sequence("games", "number")
            connection.execute(select(func.setval(sequence, func.max(games.c.number))))

    target.write(fill)
    return sizes[games]
