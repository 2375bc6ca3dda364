"""Several workers: replacing one that dies, and the exit status when that cannot be done."""

import os
import signal
from pathlib import Path

import pytest

from tests.calls import created, guess, refused, start
from tests.needs import missing
from tests.postgres import Postgres
from tests.servers import Service, until


def workers_of(service):
    pid = service.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children")
    if not children.exists():
        missing("Linux, to list a process's children")
    return [
        int(child)
        for child in children.read_text().split()
        if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()
    ]


def kill_workers(service):
    until(lambda: len(workers_of(service)) == 2)
    for worker in workers_of(service):
        os.kill(worker, signal.SIGKILL)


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
