import os
import random
import socket
from contextlib import ExitStack, suppress

from tests.calls import is_postgres, sql
from tests.end_to_end.players import under_load
from tests.servers import Service, free_port, until

KILLS = int(os.environ.get("KILLS", "20"))


def test_kill_9_under_load_loses_and_doubles_nothing(database):
    # On PostgreSQL, the process that is killed is not the one that writes the files.
    kills = KILLS // 5 if is_postgres(database) else KILLS
    port, rng = free_port(), random.Random(9)
    with ExitStack() as stack:
        service = stack.enter_context(Service(database, port=port))
        with under_load(service.url) as players:
            for _ in range(kills):
                players.play_on(rng.randrange(20, 60))
                service.kill()
                service = stack.enter_context(Service(database, port=port))
            players.play_on(20)
    assert players.retries >= kills
    assert is_postgres(database) or sql(database, "PRAGMA integrity_check") == [("ok",)]


def test_workers_do_not_outlive_a_killed_supervisor(tmp_path):
    def port_is_free():
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return True

    port = free_port()
    with Service(tmp_path / "games.db", "--workers", "2", port=port) as service:
        assert not port_is_free()
        service.process.kill()
        until(port_is_free)
