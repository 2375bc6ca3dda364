"""How much a database holds."""

from sqlalchemy import Connection, func, select

from mastermind.storage.connections.database import Database
from mastermind.storage.records import tables

COUNT = select(func.count())
COUNTS = {
    "games": COUNT.select_from(tables.games),
    "guesses": COUNT.select_from(tables.guesses),
    "challenges": COUNT.select_from(tables.challenges),
    "matches": COUNT.select_from(tables.matches),
    "leagues": COUNT.select_from(tables.leagues),
    "players": COUNT.where(tables.accounts.c.merged_into.is_(None), ~tables.accounts.c.is_erased),
}
SQLITE_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
POSTGRES_SIZE = "SELECT pg_database_size(current_database())"


def count_stored(database: Database) -> tuple[dict[str, int], int]:
    """Return how many of each thing are stored, and the database's size in bytes."""

    def count(connection: Connection) -> tuple[dict[str, int], int]:
        counts = {name: connection.scalars(query).one() for name, query in COUNTS.items()}
        size = connection.exec_driver_sql(SQLITE_SIZE if database.file else POSTGRES_SIZE)
        return counts, size.scalar_one()

    return database.read(count)
