"""A service that prunes by itself."""

import threading
import time
from contextlib import ExitStack

import pytest

from mastermind.service import keeping
from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
from mastermind.storage.connections.locks import pruning_lock
from mastermind.storage.upkeep import prune
from mastermind.storage.upkeep.pace import Pace
from tests.calls import created, guess, id_of, sql, start
from tests.races import Race
from tests.servers import serving, until

DAY = 86_400


def store_old_games(database, number):
    with serving(database) as api:
        api.clock.advance(-2 * DAY)
        return [start(api) for _ in range(number)]


def stored(database):
    return {id for (id,) in sql(database, "SELECT id FROM games")}


def test_it_prunes_at_its_start_and_then_regularly(database, monkeypatch):
    monkeypatch.setattr(keeping, "LONGEST_INTERVAL_SECONDS", 0.05)
    (old,) = store_old_games(database, 1)
    with serving(database, keep_days=1) as api:
        until(lambda: api.get(old).status_code == 404)
        going = Race(api, time_limit_seconds=30 * DAY).join("Zoë").play("Zoë")
        idle = start(api)
        api.clock.advance(DAY / 2)
        recent = start(api)
        api.clock.advance(DAY * 0.6)
        until(lambda: api.get(idle).status_code == 404)
    assert stored(database) == {id_of(going), id_of(recent)}


def test_one_worker_prunes_at_a_time_and_another_takes_over(database, monkeypatch):
    monkeypatch.setattr(keeping, "LONGEST_INTERVAL_SECONDS", 0.05)
    (old,), tries = store_old_games(database, 1), []
    monkeypatch.setattr(keeping, "pruning_lock", lambda db: tries.append(1) or pruning_lock(db))
    other = Database(database)
    with other.explained(), ExitStack() as other_worker:
        assert other_worker.enter_context(pruning_lock(other))
        with serving(database, keep_days=1) as api:
            until(lambda: len(tries) > 2)
            assert api.get(old).status_code == 200
            other_worker.close()
            until(lambda: api.get(old).status_code == 404)


def test_a_failure_is_logged_and_tried_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(keeping, "LONGEST_INTERVAL_SECONDS", 0.05)
    (old,) = store_old_games(tmp_path / "games.db", 1)
    (tmp_path / "games.db-pruning").mkdir()
    with serving(tmp_path / "games.db", keep_days=1) as api:
        until(lambda: "Pruning failed" in caplog.text)
        (tmp_path / "games.db-pruning").rmdir()
        until(lambda: api.get(old).status_code == 404)


def test_guesses_go_in_while_it_rests_and_a_stop_does_not_wait_for_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr(prune, "GAMES_PER_PART", 1)
    monkeypatch.setattr(keeping, "WORK_SECONDS", 0)
    monkeypatch.setattr(keeping, "REST_FACTOR", 10**6)
    old = store_old_games(file := tmp_path / "games.db", 3)
    with serving(file, keep_days=1) as api:
        until(lambda: api.get(old[0]).status_code == 404)
        created(guess(api, old[1], "AAAA"))
    until(lambda: "keeper" not in [thread.name for thread in threading.enumerate()])
    assert len(stored(file)) == 2


def test_what_changes_after_the_scan_is_checked_again(database, monkeypatch):
    monkeypatch.setattr(prune, "GAMES_PER_PART", 1)
    old = store_old_games(database, 4)
    meanwhile = [
        f"UPDATE games SET changed_at = {time.time()} WHERE id = '{id_of(old[1])}'",
        "UPDATE mastermind_version SET version_num = 'newer'",
    ]
    pace = Pace(0, lambda _: sql(database, meanwhile.pop(0)))
    with (opened := Database(database)).explained(), pytest.raises(SetupError, match="newer"):
        prune.prune(opened, time.time() - DAY, pace)
    assert stored(database) == {id_of(game) for game in old[1:]}
