import os
import random
import socket
from contextlib import ExitStack, suppress

import pytest

from tests.calls import is_postgres, sql
from tests.end_to_end.players import under_load
from tests.forked import until_killed
from tests.servers import Service, free_port, until

KILLS = int(os.environ.get("KILLS", "20"))


@pytest.mark.slow
def test_kill_9_under_load_loses_and_doubles_nothing(empty_database, tmp_path):
    # On PostgreSQL, the process that is killed is not the one that writes the files.
    kills = KILLS // 5 if is_postgres(empty_database) else KILLS
    port, log, rng = free_port(), tmp_path / "log", random.Random(9)
    with ExitStack() as running:
        running.enter_context(until_killed(empty_database, port, log))
        until(lambda: log.exists() and " http://" in log.read_text())
        with under_load(f"http://127.0.0.1:{port}") as players:
            for _ in range(kills):
                players.play_on(rng.randrange(20, 60))
                running.close()
                running.enter_context(until_killed(empty_database, port, log))
            players.play_on(20)
    assert "Internal error" not in log.read_text()
    assert players.retries >= kills
    assert is_postgres(empty_database) or sql(empty_database, "PRAGMA integrity_check") == [("ok",)]


def test_workers_do_not_outlive_a_killed_supervisor(tmp_path):
    def port_is_free():
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return True

    port = free_port()
    with Service(tmp_path / "games.db", "--workers", "2", port=port) as service:
        assert not port_is_free()
        service.process.kill()
        until(port_is_free)
