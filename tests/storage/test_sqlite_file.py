"""A SQLite file that is taken away while it serves, and checkpoints."""

import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from mastermind.storage.connections import database as storage
from tests.calls import SETTINGS, created, guess, played, refused, sql, start
from tests.servers import serving, until


def backup_of(file):
    saved = file.with_name("saved.db")
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(saved)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    return saved


MISHAPS = {
    "deleted": (lambda file: file.unlink(), "games.db was deleted"),
    "folder deleted": (lambda file: shutil.rmtree(file.parent), "games.db was deleted"),
    "log deleted": (lambda file: Path(f"{file}-wal").unlink(), "games.db-wal was deleted"),
    "replaced": (lambda file: backup_of(file).replace(file), "games.db was replaced"),
}


@pytest.mark.parametrize("first", ["guess", "health"])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_nothing_is_acknowledged_once_the_file_is_gone(tmp_path, caplog, mishap, first):
    file, (happen, reason) = tmp_path / "data" / "games.db", MISHAPS[mishap]
    file.parent.mkdir()
    with serving(file) as api:
        game = start(api, "AAAA")
        happen(file)
        if first == "health":
            refused(api.get("/health"), 503, "unavailable")
        for _ in range(2):
            refused(guess(api, game, "BBBB"), 503, "unavailable")
            refused(api.post("/games", json=SETTINGS), 503, "unavailable")
            refused(api.get("/health"), 503, "unavailable")
    assert caplog.text.count(reason) == 1
    assert file.exists() == ("games.db was deleted" not in reason)


def test_a_file_that_is_moved_back_serves_again(tmp_path):
    file = tmp_path / "games.db"
    with serving(file) as api:
        game = start(api, "AAAA")
        moved = file.rename(tmp_path / "elsewhere.db")
        refused(api.get("/health"), 503, "unavailable")
        refused(guess(api, game, "BBBB"), 503, "unavailable")
        moved.rename(file)
        assert created(guess(api, game, "CCCC"))["turn"] == 2
    with serving(file) as api:
        assert played(api, game) == ["AAAA", "CCCC"]


def test_a_link_to_the_file_and_a_vacuum_are_no_alarm(tmp_path):
    file, link = tmp_path / "games.db", tmp_path / "link.db"
    link.symlink_to(file)
    with serving(link) as api:
        game = start(api)
        with closing(sqlite3.connect(file, isolation_level=None)) as shell:
            shell.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        created(guess(api, game, "AAAA"))


def test_soon_after_writes_pause_the_main_file_alone_is_whole(tmp_path):
    file, copied = tmp_path / "games.db", tmp_path / "copied.db"

    def games_in_a_copy():
        # Another process must copy: closing the file in this one would drop the service's locks.
        subprocess.run(["cp", file, copied], check=True)
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copied)) as copy:
            return copy.execute("SELECT count(*) FROM games").fetchone()[0]

    with serving(file) as api:
        for _ in range(5):
            start(api, "AAAA")
        until(lambda: games_in_a_copy() == 5)


@pytest.fixture
def checkpoints(tmp_path, monkeypatch):
    """For each checkpoint on `games.db`, whether another connection could have written then."""
    monkeypatch.setattr(storage, "LOG_LIMIT_BYTES", 50_000)
    could_write = []

    def try_to_write(connection, cursor, statement, *_):
        if "wal_checkpoint" in statement and str(tmp_path) in str(connection.engine.url):
            with closing(sqlite3.connect(tmp_path / "games.db", timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    could_write.append(False)
                else:
                    could_write.append(True)

    event.listen(Engine, "before_cursor_execute", try_to_write)
    yield could_write
    event.remove(Engine, "before_cursor_execute", try_to_write)


def test_a_service_checkpoints_only_under_the_write_lock(tmp_path, checkpoints):
    with serving(tmp_path / "games.db") as api:
        start(api, *["AAAA"] * 60)
        assert (tmp_path / "games.db-wal").stat().st_size < 100_000
    assert len(checkpoints) > 3
    assert not any(checkpoints)
    assert sql(tmp_path / "games.db", "SELECT count(*) FROM guesses") == [(60,)]


def test_a_command_checkpoints_only_under_the_write_lock(tmp_path, checkpoints):
    with serving(tmp_path / "games.db"):
        database = storage.Database(f"{tmp_path}/games.db")
        with database.explained():
            fill = "CREATE TABLE filler AS SELECT zeroblob(100000)"
            database.write(lambda connection: connection.exec_driver_sql(fill))
            for engine in (database.readers, database.writers):
                with engine.connect() as connection:
                    assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
    assert checkpoints == [False]


def test_a_write_at_the_start_of_a_checkpoint_is_not_lost(tmp_path):
    """A large memory map widens the window of SQLite's WAL-reset bug from rare to likely.

    A checkpoint reads the log's header, unmaps the file, and then trusts what it read.
    """
    file = tmp_path / "race.db"
    database = storage.Database(str(file))
    map_all = f"PRAGMA mmap_size = {2**30}"
    event.listen(database.writers, "connect", lambda new, _: new.execute(map_all))
    writer = sqlite3.connect(file, isolation_level=None, timeout=30)

    def write(rows):
        for _ in range(rows):
            writer.execute("INSERT INTO turns VALUES (zeroblob(3000))")

    with closing(writer), database.explained():
        writer.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE turns (guess); CREATE TABLE filler AS"
            " WITH RECURSIVE rows(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM rows WHERE n < 10000)"
            " SELECT zeroblob(3900) AS page FROM rows; PRAGMA journal_mode = WAL"
        )
        for attempt in range(1, 21):
            with database.writers.connect() as one, database.writers.connect() as other:
                for connection in (one, other):
                    connection.exec_driver_sql("SELECT count(page) FROM filler").all()
            write(10)
            writer.execute("PRAGMA wal_checkpoint(PASSIVE)")
            checkpoint = threading.Thread(target=database.checkpoint)
            checkpoint.start()
            time.sleep(attempt % 5 * 0.0002)
            write(1)
            checkpoint.join()
            write(20)
            writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            assert sql(file, "SELECT count(guess) FROM turns") == [(31 * attempt,)]
