"""Bringing our database up to date, and refusing to touch any other."""

import os
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, text

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database, when_unlocked

VERSION_TABLE = "mastermind_version"  # not Alembic's usual name, which other programs have too
REVISION = f"SELECT version_num FROM {VERSION_TABLE}"
MIGRATION_WAIT_SECONDS = 600  # another process holds its locks for as long as its migration takes
MIGRATION_LOCK = 0x4D41_5354  # any number that all our processes share
SMALLEST_SQLITE_FILE = 512  # SQLite would take a one-byte file for an empty database

SQLITE_TABLES = text("SELECT name FROM sqlite_master")
# This leaves out the tables of extensions, which hosting services add even to an empty database.
POSTGRES_TABLES = text(
    "SELECT relname FROM pg_class WHERE pg_table_is_visible(oid) AND relkind IN ('r', 'p', 'v')"
    " AND relnamespace::regnamespace::text <> 'pg_catalog'"
    " AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')"
)
# Autovacuum releases a table only after another lock has waited for deadlock_timeout, so a
# migration must be willing to wait longer than that.
OUTWAIT_AUTOVACUUM = text(
    "SELECT set_config('lock_timeout', (setting::bigint + 2000)::text, true)"
    " FROM pg_settings WHERE name = 'deadlock_timeout'"
)

PACKAGE = Path(__file__).parents[1]
# An installed package holds its migrations; a checkout has them at its top.
MIGRATIONS = (PACKAGE if (PACKAGE / "migrations").is_dir() else PACKAGE.parents[1]) / "migrations"


@cache
def revisions() -> list[str]:
    """Return the ids of our migrations, newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def not_ours(database: Database) -> SetupError:
    return SetupError(
        f"{database.name} is not a Mastermind database and was left untouched; name another."
    )


def revision_of(database: Database, connection: Connection) -> str | None:
    """Return the id of the database's last migration, or None if the database is empty."""
    tables = connection.scalars(SQLITE_TABLES if database.file else POSTGRES_TABLES).all()
    if not tables:
        return None
    if VERSION_TABLE not in tables:
        raise not_ours(database)
    revision: str = connection.scalar(text(REVISION))
    if revision not in revisions():
        raise SetupError(
            f"{database.name} is from a newer release of Mastermind and was left untouched; "
            "upgrade Mastermind to use it."
        )
    return revision


def current_revision(database: Database) -> str | None:
    """Like `revision_of`, but it connects itself, and never creates a file that is missing."""
    if database.file:
        if not os.path.exists(database.file):
            return None
        if 0 < database.file.stat().st_size < SMALLEST_SQLITE_FILE and database.file.is_file():
            raise not_ours(database)
    try:
        read = partial(database.read, partial(revision_of, database))
        # Only on PostgreSQL does another process's migration hold up a read.
        return when_unlocked(read) if database.file else when_unlocked(read, MIGRATION_WAIT_SECONDS)
    except exc.DatabaseError as error:
        if getattr(error.orig, "sqlite_errorname", None) == "SQLITE_NOTADB":
            raise not_ours(database) from None
        raise


def require_ours(database: Database, up_to_date: bool = True) -> None:
    revision = current_revision(database)
    if revision is None:
        raise SetupError(f"There is no Mastermind database at {database.name}; check --database.")
    if up_to_date and revision != revisions()[0]:
        raise SetupError(f"{database.name} is from an older release; run mastermind migrate first.")


def require_unchanged(database: Database, connection: Connection) -> None:
    """Begin each transaction of a long job with this, so that it never changes a newer schema."""
    if connection.exec_driver_sql(REVISION).scalar() != revisions()[0]:
        raise SetupError(f"A newer release has migrated {database.name}; upgrade Mastermind.")


def migrate(database: Database) -> None:
    """Create the database or bring it up to date. Many processes may do this at the same time."""
    if file := database.file:
        for place in (file.parent, file) if os.path.exists(file) else (file.parent,):
            if not os.access(place, os.W_OK):
                raise SetupError(
                    f"Cannot write to {place}; create it, allow writing to it, "
                    "or name another file with --database."
                )
    revision = current_revision(database)
    if database.file:
        with suppress(FileExistsError):
            database.file.touch(0o600, exist_ok=False)  # it holds every id and pattern
        when_unlocked(lambda: switch_to_wal(database))
    if revision != revisions()[0]:
        when_unlocked(lambda: upgrade(database), MIGRATION_WAIT_SECONDS)


def switch_to_wal(database: Database) -> None:
    with database.writers.connect() as connection:
        if connection.scalar(text("PRAGMA journal_mode = WAL")) != "wal":
            raise SetupError(f"{database.name} cannot keep a write-ahead log; use a local disk.")


def upgrade(database: Database, target: str = "head") -> None:
    with database.writers.connect() as connection:
        connection.detach()  # or the pool would reuse a connection that ignores foreign keys
        if database.file:
            # With foreign keys on, rebuilding a table would delete the rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            database.begin(connection)
        else:
            if connection.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
                raise SetupError(f"{database.name} cannot hold every name; create it as UTF8.")
            connection.execute(OUTWAIT_AUTOVACUUM)
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        revision = revision_of(database, connection)  # again, since we now hold the lock
        if revision == revisions()[0]:
            return
        if revision and not database.file:
            # Each transaction of a running worker reads this table first. So this waits for those
            # that have begun, and keeps the next ones out until they can see the new revision.
            connection.exec_driver_sql(f"LOCK TABLE {VERSION_TABLE}")
        config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, target)
        if database.file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise SetupError(
                f"{database.name} has rows without a parent; restore it from a backup."
            )
        connection.commit()
