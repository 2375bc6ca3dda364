"""The metrics of games, queues and batches. Those of requests are in test_watching.py."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from mastermind.service.coach_pool.queue import Coach
from tests.calls import challenge, guess, join, locked, sql, start
from tests.races import Race
from tests.servers import Service, serving, until


def metric(api, name, **labels):
    reply = api.get("/metrics")
    assert reply.headers["Cache-Control"] == "no-store"
    (value,) = (
        sample.value
        for family in text_string_to_metric_families(reply.text)
        for sample in family.samples
        if (sample.name, sample.labels) == (f"mastermind_{name}", labels)
    )
    return value


def games(api):
    """How many were started, solved, lost and resigned."""
    ends = ("solved", "lost", "resigned")
    ended = [metric(api, "games_ended_total", status=status) for status in ends]
    return metric(api, "games_started_total"), *ended


def test_each_game_is_counted_once_when_it_starts_and_once_when_it_ends(database):
    with serving(database, metrics=True) as api:
        assert games(api) == (0, 0, 0, 0)
        solved, resigned = start(api), start(api)
        for _ in range(2):
            guess(api, solved, "AABN", key="retried")
            api.post(f"{resigned}/resign")
        start(api, "AAAA", max_guesses=1)
        join(api, challenge(api)[0], "AAAA")
        assert games(api) == (4, 1, 1, 1)

        race = Race(api, players=["Ada", "Bob"])
        race.solve("Ada")
        race.play("Bob")
        race.post("games", "Bob")  # the same round again
        race.end()
        assert games(api) == (6, 2, 2, 1)


def test_a_write_that_is_rolled_back_is_not_counted(tmp_path):
    with serving(tmp_path / "games.db", metrics=True) as api:
        game = join(api, challenge(api)[0])
        sql(api.database, "ALTER TABLE tallies RENAME TO elsewhere")
        assert guess(api, game, "AABN").status_code == 503
        start(api)
        assert games(api) == (2, 0, 0, 0)


def test_the_coach_s_queue(tmp_path, monkeypatch):
    with serving(tmp_path / "games.db", metrics=True) as api:
        assert metric(api, "coach_queue_length") == 0
        monkeypatch.setattr(Coach, "waiting", 7)
        until(lambda: metric(api, "coach_queue_length") == 7)


@pytest.mark.slow
def test_games_queues_and_batches_add_up_over_workers(tmp_path):
    file = tmp_path / "games.db"
    with Service(file, "--workers", "2", MASTERMIND_METRICS="on") as service:
        api = service.api
        api.headers["Connection"] = "close"  # so that each request may reach another worker
        started = [start(api) for _ in range(8)]
        with ThreadPoolExecutor(8) as players, locked(file):
            for game in started:
                players.submit(guess, api, game, "AABN")
            until(lambda: metric(api, "write_queue_length") == 8)
        until(lambda: metric(api, "write_queue_length") == 0)
        assert games(api) == (8, 8, 0, 0)
        assert metric(api, "write_batch_size_sum") == 16
        assert metric(api, "write_batch_size_count") <= 8 + 2


def test_a_dead_worker_s_queue_is_forgotten(tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    worker = (
        "import os; from prometheus_client import Gauge;"
        "Gauge('mastermind_write_queue_length', '', multiprocess_mode='livesum').set(5);"
        "os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", worker]).returncode == -signal.SIGKILL
    assert len(list(tmp_path.iterdir())) == 1
    with serving(tmp_path / "games.db", metrics=True) as api:
        assert "mastermind_write_queue_length 5" not in api.get("/metrics").text
