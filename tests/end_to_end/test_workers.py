"""Several workers: replacing one that dies, and the exit status when that cannot be done."""

import pytest

from mastermind.cli.serve import worker_count
from tests.calls import created, guess, refused, start
from tests.postgres import Postgres
from tests.servers import Service, until


def kill_workers(service):
    until(lambda: len(service.children()) == 2)
    for worker in service.children():
        worker.kill()


def test_windows_gets_one_worker_and_is_told_so(monkeypatch, capsys):
    assert worker_count(4) == 4
    monkeypatch.setattr("sys.platform", "win32")
    assert worker_count(1) == 1
    assert capsys.readouterr().err == ""
    assert worker_count(4) == 1
    assert "one worker" in capsys.readouterr().err


@pytest.mark.slow
def test_workers_that_die_while_postgres_is_down_come_back(postgres):
    with Postgres() as own, Service(own.new_database(), "--workers", "2") as service:
        service.api.headers["Connection"] = "close"
        game = start(service.api)
        own.stop()
        try:
            kill_workers(service)
            refused(until(service.answers), 503, "unavailable")
        finally:
            own.start()
        assert created(guess(service.api, game, "AAAA"))["turn"] == 1
        assert service.process.poll() is None


@pytest.mark.slow
def test_a_worker_that_cannot_start_ends_the_service_with_an_error(tmp_path):
    file = tmp_path / "games.db"
    with Service(file, "--workers", "2") as service:
        file.unlink()
        kill_workers(service)
        assert service.process.wait(60) == 1
        assert "There is no Mastermind database" in service.log
        assert "mastermind: A worker failed" in service.log
    assert not file.exists()
