"""Migrating a database that is in use."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mastermind.storage.connections.database import Database
from mastermind.storage.schema import VERSION_TABLE, revisions, upgrade
from tests.calls import SETTINGS, another_program, guess, refused, sql, start
from tests.postgres import Postgres
from tests.races import Race, watching
from tests.servers import serving, until

NEWER = f"UPDATE {VERSION_TABLE} SET version_num = '9999'"
FIRST_REQUESTS = {
    "health": lambda api, game: api.get("/health"),
    "read": lambda api, game: api.get(game),
    "guess": lambda api, game: guess(api, game, "AABN"),
    "resign": lambda api, game: api.post(f"{game}/resign"),
    "start": lambda api, game: api.post("/games", json=SETTINGS),
}


@pytest.mark.parametrize("first", ["read", "guess"])
def test_a_worker_that_a_newer_release_overtakes_answers_503(database, first, caplog):
    with serving(database) as api:
        game = start(api)
        sql(database, NEWER)
        for name in (first, *FIRST_REQUESTS):
            assert "upgraded" in refused(FIRST_REQUESTS[name](api, game), 503, "unavailable")
    assert sql(database, "SELECT status, turns FROM games") == [("in_progress", 0)]
    assert caplog.text.count("A newer release has migrated") == 1


def test_its_streams_end_unprompted_so_that_clients_find_a_new_worker(database):
    with serving(database) as api:
        race = Race(api)
        with watching(api, race.path) as events:
            next(events), sql(database, NEWER)
            assert list(events) == []
        refused(api.get(f"{race.path}/events"), 503, "unavailable")


def test_requests_that_wait_for_a_migration_get_503(postgres):
    database = postgres.migrated_database()
    with serving(database) as api, ThreadPoolExecutor(1) as pool:
        game = start(api)
        with another_program(database) as migration:
            migration.exec_driver_sql(f"LOCK TABLE {VERSION_TABLE}")
            read = pool.submit(api.get, game)
            until(lambda: sql(database, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            migration.exec_driver_sql("ALTER TABLE games RENAME COLUMN salt TO pepper")
            migration.exec_driver_sql(NEWER)
        refused(read.result(), 503, "unavailable")


@pytest.mark.slow
def test_a_migration_outwaits_autovacuum(postgres):
    """The fixture only makes sure that PostgreSQL is installed: this server is the test's own."""
    server = Postgres()
    server.options += " -c autovacuum_naptime=1 -c deadlock_timeout=300ms"
    with server, (database := Database(url := server.new_database())).explained():
        upgrade(database, "0004")
        crawl = "autovacuum_vacuum_cost_delay = 100, autovacuum_vacuum_cost_limit = 1"
        sql(url, f"ALTER TABLE games SET ({crawl})")
        sql(
            url,
            "INSERT INTO games (id, number_of_letters, pattern_length, allow_repeats,"
            " custom_pattern, pattern, salt, created_at, changed_at, status, turns)"
            " SELECT n, 1, 1, true, true, 'A', repeat('s', 1500), 0, 0, 'in_progress', 0"
            " FROM generate_series(1, 5000) n",
        )
        vacuuming = "SELECT 1 FROM pg_stat_progress_vacuum WHERE relid = 'games'::regclass"
        until(lambda: sql(url, vacuuming))
        upgrade(database)  # one attempt, where `migrate` would try for ten minutes
        assert sql(url, f"SELECT * FROM {VERSION_TABLE}") == [(revisions()[0],)]
