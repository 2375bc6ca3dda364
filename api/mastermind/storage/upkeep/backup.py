"""Making a consistent copy of a SQLite file while the service uses it."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database, OnProgress
from mastermind.storage.connections.driver import driver_of
from mastermind.storage.schema import require_ours

PAGES_PER_STEP = 1024


def back_up(database: Database, target: Path, progress: OnProgress) -> None:
    if database.file is None:
        raise SetupError("backup is for SQLite; for PostgreSQL use pg_dump, or mastermind copy.")
    require_ours(database, up_to_date=False)
    try:
        refuse_to_overwrite(target)
        # The copy is renamed only when complete, so a partial one never looks like a backup.
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)  # it holds every id and pattern
            with draft.open("r+b") as file:
                sync = partial(os.fsync, file.fileno())
                database.read(lambda source: copy_pages(source, draft, sync, progress))
                sync()
            refuse_to_overwrite(target)
            draft.rename(target)
        sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(f"Cannot write {target} ({reason}); choose another place.") from None


def sync_folder(folder: Path) -> None:
    """Flush the folder to disk, so that a power cut cannot undo the rename."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def refuse_to_overwrite(target: Path) -> None:
    # SQLite would apply a log left behind under that name to the new file.
    for path in (target, Path(f"{target}-wal")):
        if os.path.lexists(path):
            raise SetupError(f"{path} exists, and backup never overwrites; choose a new name.")


def copy_pages(
    source: Connection, draft: Path, sync: Callable[[], None], progress: OnProgress
) -> None:
    def step(_status: int, left: int, pages: int) -> None:
        sync()  # flush after each step, since one long flush would delay the service's commits
        progress(pages - left, pages)

    # A first read pins the snapshot. Without one, every write would restart the copy.
    source.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
    with closing(sqlite3.connect(draft)) as copy:
        driver_of(source).backup(copy, pages=PAGES_PER_STEP, progress=step)
        copy.execute("PRAGMA journal_mode = DELETE")  # no -wal file, so it opens on read-only media
