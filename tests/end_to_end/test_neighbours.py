"""Real processes at their file limit, and at shutdown with clients and a coach that are slow."""

import os
import signal
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.calls import created, guess, locked, refused, sql, start
from tests.forked import ForkedService
from tests.servers import Service, free_port, until
from tests.wire import HEALTH, Wire, get, post

CLASSIC = "number_of_letters=6&pattern_length=4"


def coach_of(service):
    """Its coach's process, once that has started."""
    return until(service.children)[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_plain_uvicorn_near_its_file_limit_closes_the_longest_idle(tmp_path):
    file = tmp_path / "games.db"
    command = ["sh", "-c", 'ulimit -n 128; exec "$@"', "sh"]
    command += [sys.executable, "-m", "uvicorn", "mastermind.asgi:app", "--port", str(free_port())]
    command += ["--http", "mastermind.web.protocol:Protocol", "--timeout-keep-alive", "2"]
    with Service(None, command=command, MASTERMIND_DATABASE=str(file)) as service:
        game = start(service.api)
        with ExitStack() as stack:
            with locked(file):
                waiting = stack.enter_context(
                    Wire(service.api, post(f"{game}/guesses", "guess=AAAA"))
                )
                silent = []
                for _ in range(8):
                    silent += [stack.enter_context(Wire(service.api)) for _ in range(20)]
                    with Wire(service.api, HEALTH) as newcomer:
                        assert newcomer.reply().status_code == 200
            assert waiting.reply() is not None  # it was older than all of them, but not idle
            assert silent[0].reply() is None
            silent[-1].send(get("/"))
            assert silent[-1].statuses() == [200]  # and then the idle timeout closes it
        assert created(guess(service.api, game, "AABN"))["status"] == "solved"


def test_sigterm_to_the_group_lets_a_review_finish(tmp_path):
    with Service(tmp_path / "games.db") as service:
        game = start(service.api, "AAAA", "BBBB", number_of_letters=3, pattern="BBBB")
        with Wire(service.api, get(f"{game}/review")) as wire:
            coach = coach_of(service)
            os.killpg(service.process.pid, signal.SIGTERM)  # while it is still starting
            assert len(wire.reply().json()["turns"]) == 2
        assert service.process.wait(30) == 0
        assert not coach.is_running()


@pytest.mark.slow
def test_shutdown_waits_for_neither_a_hung_coach_nor_a_stalled_client(tmp_path):
    file = tmp_path / "games.db"
    with Service(file) as service, ExitStack() as stack:
        game = start(service.api)
        whole = post(f"{game}/guesses", "guess=AAAA  ")
        script = get("/static-offline-docs/swagger-ui-bundle.js")
        hint, half_sent, slow, _ = (
            stack.enter_context(Wire(service.api, data))
            for data in (post("/hints", CLASSIC), whole[:-2], whole[:-2], script * 20)
        )
        coach = coach_of(service)
        coach.suspend()
        with Wire(service.api, HEALTH) as idle:
            idle.reply()
            service.process.terminate()
            assert idle.reply() is None  # so the shutdown has begun
        slow.send(whole[-2:])

        assert slow.statuses() == [201]
        assert "stopping" in refused(half_sent.reply(), 503, "unavailable")
        assert "stopping" in refused(hint.reply(), 503, "unavailable")
        assert service.process.wait(30) == 0
        assert "Traceback" not in service.log
        assert " 500 " not in service.log
        assert not coach.is_running()
    assert sql(file, "SELECT turns FROM games") == [(1,)]


def test_the_coach_ends_with_a_worker_that_is_killed(tmp_path):
    with ForkedService(tmp_path / "games.db") as service:
        assert service.api.post("/hints", content=CLASSIC).status_code == 200
        coach = coach_of(service)
        service.process.kill()
        until(lambda: has_ended(coach))
