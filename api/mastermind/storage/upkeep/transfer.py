"""Copying everything into another database, of either kind."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, Table, exc, func, insert, select, text

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database, OnProgress
from mastermind.storage.connections.locks import sole_connection
from mastermind.storage.records.tables import games, metadata
from mastermind.storage.schema import current_revision, migrate, require_ours, revisions

Rows = Sequence[Row[*tuple[Any, ...]]]

ROWS_PER_STEP = 5000
# For each foreign key and index, apart from those behind a constraint: the statement that drops
# it, and the one that builds it again. Only a table's owner may run them.
REBUILDABLE = text("""
    WITH ours AS (
        SELECT oid FROM pg_class
        WHERE relname = ANY(:tables) AND pg_table_is_visible(oid) AND pg_has_role(relowner, 'USAGE')
    )
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
        format('ALTER TABLE %s ADD CONSTRAINT %I %s',
            conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype = 'f' AND conrelid IN (SELECT oid FROM ours)
    UNION ALL
    SELECT format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index WHERE indrelid IN (SELECT oid FROM ours)
        AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
""")


def transfer(source: Database, target: Database, progress: OnProgress) -> int:
    """Copy all of `source` in one transaction, and return the number of games."""

    def copy(snapshot: Connection) -> int:
        sizes = {
            table: snapshot.execute(select(func.count()).select_from(table)).scalar_one()
            for table in metadata.sorted_tables
        }
        with target.explained():
            migrate(target)
            target.write(partial(fill, snapshot, sum(sizes.values())))
        return sizes[games]

    def fill(snapshot: Connection, rows_in_all: int, connection: Connection) -> None:
        if not target.file:
            connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN SHARE MODE")
        require_empty(target, connection)
        write_rows = insert_rows if target.file else stream_rows
        done = 0
        with checks_deferred(target, connection):
            for table, rows in steps(source, snapshot):
                write_rows(connection, table, rows)
                progress(done := done + len(rows), rows_in_all)
        if not target.file:
            advance_sequences(connection)

    require_ours(source)
    # Look at the target before the source is locked, because the two may be the same database.
    with target.explained():
        if current_revision(target) == revisions()[0]:
            target.read(partial(require_empty, target))
    with sole_connection(source) as connection:
        return source.read_on(connection, copy)


def require_empty(target: Database, connection: Connection) -> None:
    if any(connection.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
        raise SetupError(f"{target.name} already holds games; copy into an empty database.")


def steps(source: Database, snapshot: Connection) -> Iterator[tuple[Table, Rows]]:
    """Yield all rows in batches, with each table before the tables that refer to it."""
    try:
        for table in metadata.sorted_tables:
            result = snapshot.execute(select(table).execution_options(yield_per=ROWS_PER_STEP))
            for rows in result.partitions():
                yield table, rows
    except exc.DBAPIError as error:
        raise source.explain(error) from None  # otherwise the message would name the target


@contextmanager
def checks_deferred(target: Database, connection: Connection) -> Iterator[None]:
    """Check foreign keys once, after all rows are in. On PostgreSQL, build the indexes then too.

    That is several times faster than doing it for each row.
    """
    if target.file:
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        yield
        return
    rebuildable = connection.execute(REBUILDABLE, {"tables": list(metadata.tables)}).all()
    for drop, _ in rebuildable:
        connection.exec_driver_sql(drop)
    yield
    for _, build in rebuildable:
        connection.exec_driver_sql(build)


def insert_rows(connection: Connection, table: Table, rows: Rows) -> None:
    names = table.c.keys()
    connection.execute(insert(table), [dict(zip(names, row, strict=True)) for row in rows])


def stream_rows(connection: Connection, table: Table, rows: Rows) -> None:
    """Send rows with PostgreSQL's COPY, which SQLAlchemy does not offer."""
    import psycopg

    quote = connection.dialect.identifier_preparer.quote
    statement = f"COPY {quote(table.name)} ({', '.join(map(quote, table.c.keys()))}) FROM STDIN"
    driver = connection.connection.driver_connection
    assert driver is not None
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(tuple(row))
    except psycopg.Error as error:
        raise exc.OperationalError(statement, None, error) from error


def advance_sequences(connection: Connection) -> None:
    """Make PostgreSQL number new rows after the copied ones, which brought their own numbers."""
    for table in metadata.sorted_tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))
