import os
import resource
import signal
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection

import pytest

from mastermind.storage.writer import QUEUE_LIMIT
from tests.calls import at_once, created, guess, id_of, locked, played, refused, sql, start
from tests.end_to_end.players import check_history, under_load
from tests.forked import ForkedService
from tests.needs import missing
from tests.postgres import PASSWORD, Postgres
from tests.servers import Service, mastermind, serving, until


def send_guess(service, game, body='{"guess": "AAAA"}', **headers):
    """A connection whose request is sent, and whose reply is not read yet."""
    connection = HTTPConnection(service.url.removeprefix("http://"), timeout=30)
    connection.request("POST", f"{game}/guesses", body, headers)
    return connection


def status_of(connection):
    with closing(connection), connection.getresponse() as reply:
        return reply.status


def test_a_full_disk(tmp_path):
    if not hasattr(resource, "prlimit"):
        missing("Linux, to limit the size of a running process's files")
    file = tmp_path / "games.db"
    with ForkedService(file) as service:
        game, acknowledged = start(service.api), []
        limit = partial(resource.prlimit, service.process.pid, resource.RLIMIT_FSIZE)
        limit((300_000, resource.RLIM_INFINITY))
        while (reply := guess(service.api, game, "AAAA")).status_code == 201:
            acknowledged.append(reply.json())
        refused(reply, 503, "unavailable")
        check_history(service.api, game, acknowledged)
        limit((resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        acknowledged.append(created(guess(service.api, game, "AABN")))
        check_history(service.api, game, acknowledged)
        assert "Unavailable: SQLITE_" in service.log
    assert sql(file, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.slow
def test_a_database_locked_by_another_program(database):
    with ForkedService(database) as service:
        game = start(service.api)
        with locked(database):
            for reply in at_once([partial(guess, service.api, game, "AAAA")] * 20):
                refused(reply, 503, "unavailable")
            assert played(service.api, game) == []
        assert created(guess(service.api, game, "AABN"))["turn"] == 1


def test_postgres_restarted_under_load(postgres):
    with Postgres() as own, ForkedService(own.new_database()) as service:
        game = start(service.api)
        with under_load(service.url) as players:
            own.stop()
            for reply in (guess(service.api, game, "AAAA"), service.api.get("/health")):
                refused(reply, 503, "unavailable")
            own.start()
            players.play_on(50)
        own.stop(), own.start()  # and while no one looks, which no one should notice
        assert played(service.api, game) == []
        assert created(guess(service.api, game, "AAAA"))["turn"] == 1
        assert PASSWORD not in service.log
        assert id_of(game) not in service.log


@pytest.mark.slow
def test_a_postgres_that_hangs_holds_up_neither_replies_nor_shutdown(postgres):
    database = postgres.new_database()
    with Service(database) as service:
        game = start(service.api)
        ours = "datname = current_database() AND backend_type = 'client backend'"
        backends = sql(
            database, f"SELECT pid FROM pg_stat_activity WHERE {ours} AND state = 'idle'"
        )
        try:
            for (pid,) in backends:
                os.kill(pid, signal.SIGSTOP)
            calls = [partial(guess, service.api, game, "AAAA"), partial(service.api.get, game)]
            for reply in at_once(calls):
                refused(reply, 503, "unavailable")
            assert service.stop() == 1
        finally:
            for (pid,) in backends:
                os.kill(pid, signal.SIGCONT)


def test_a_postgres_commit_that_fails_is_not_acknowledged(postgres):
    with serving(database := postgres.migrated_database()) as api:
        game = start(api)
        sql(
            database,
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON guesses"
            " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_space()",
        )
        refused(guess(api, game, "AAAA", key="k"), 503, "unavailable")
        sql(database, "DROP TRIGGER at_commit ON guesses")
        assert created(guess(api, game, "BBBB", key="k"))["turn"] == 1


def test_overload_is_shed_and_the_rest_is_stored(tmp_path):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most % 2**63), most))
    file = tmp_path / "games.db"
    with ForkedService(file) as service:
        game = start(service.api)
        with locked(file):
            waiting = [send_guess(service, game) for _ in range(QUEUE_LIMIT + 50)]
            until(lambda: service.log.count("guesses 503") >= 50)
        statuses = [status_of(connection) for connection in waiting]
        assert set(statuses) == {201, 503}
        assert len(played(service.api, game)) == statuses.count(201) <= QUEUE_LIMIT


def test_sigterm_finishes_what_was_accepted_and_those_who_hang_up_harm_no_one(database):
    with Service(database) as service:
        game, abandoned = start(service.api), start(service.api)
        with locked(database):
            waiting = [send_guess(service, game) for _ in range(10)]
            send_guess(service, abandoned).close()
            send_guess(service, abandoned, "{", **{"Content-Length": "50"}).close()
            # A busy worker sees the hang-up before it reads the half-sent body, and logs 499.
            until(lambda: "guesses 400" in service.log or "guesses 499" in service.log)
            service.process.send_signal(signal.SIGTERM)
        assert [status_of(connection) for connection in waiting] == [201] * 10
        assert service.process.wait(30) == 0
        assert "Traceback" not in service.log
    assert sql(database, "SELECT turns FROM games WHERE id = :id", id=id_of(game)) == [(10,)]


def test_a_half_sent_body_does_not_hold_up_shutdown(tmp_path):
    with Service(tmp_path / "games.db") as service:
        game = start(service.api)
        with closing(send_guess(service, game, "{", **{"Content-Length": "50"})):
            service.api.get("/health")
            assert service.stop() == 0
        assert id_of(game) not in service.log


def test_a_huge_or_endless_body_is_refused_without_reading_it(tmp_path):
    with ForkedService(tmp_path / "games.db") as service:
        game = start(service.api)
        assert status_of(send_guess(service, game, "", **{"Content-Length": str(10**12)})) == 413

        endless = send_guess(service, game, None, **{"Transfer-Encoding": "chunked"})
        chunk, sent = b"10000\r\n" + b" " * 0x10000 + b"\r\n", 0
        with closing(endless), suppress(ConnectionError):
            while sent < 4000:
                endless.send(chunk)
                sent += 1
        assert sent < 4000, "the service took 250 MB"
        until(lambda: service.log.count("guesses 413") == 2)
        assert created(guess(service.api, game, "AAAA"))["turn"] == 1


@pytest.mark.slow
def test_prune_and_backup_beside_a_loaded_service(tmp_path):
    file = tmp_path / "games.db"
    with ForkedService(file) as service:
        start(service.api, "AAAA")
        sql(
            file,
            "WITH RECURSIVE copy(n) AS (SELECT 2 UNION SELECT n + 1 FROM copy WHERE n <= 2000)"
            " INSERT INTO games (number, id, number_of_letters, pattern_length, allow_repeats,"
            " custom_pattern, pattern, salt, created_at, changed_at, status, turns)"
            " SELECT n, n, 14, 4, 1, 0, pattern, salt, 0, 0, status, 0 FROM games, copy",
        )
        with under_load(service.url) as players:
            saved = mastermind("backup", tmp_path / "saved.db", "--database", file)
            pruned = mastermind("prune", "--older-than", 1, "--database", file)
        assert (saved.returncode, players.retries) == (0, 0)
        assert pruned.stdout.startswith("Removed 2,000 games")
    turns = "SELECT sum(turns) - (SELECT count(*) FROM guesses), sum(changed_at = 0) FROM games"
    assert sql(tmp_path / "saved.db", turns) == [(0, 2000)]
