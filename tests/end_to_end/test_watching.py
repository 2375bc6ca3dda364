"""Logs and metrics: complete, and free of secrets."""

import re
import sys
from functools import partial

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.calls import at_once, challenge, guess, id_of, page_file, played, start
from tests.forked import ForkedService
from tests.postgres import PASSWORD
from tests.servers import Service, free_port, until

LINE = r"(?m)^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (.+) \d+\.\dms$"


@pytest.mark.parametrize("by_uvicorn", [False, True])
def test_the_log_has_a_line_for_each_request_and_no_secret(database, by_uvicorn):
    uvicorn = [sys.executable, "-m", "uvicorn", "mastermind.asgi:app", "--port", str(free_port())]
    started = partial(Service, command=uvicorn) if by_uvicorn else ForkedService
    with started(database, MASTERMIND_DATABASE=database) as service:
        api = service.api
        game, (path, owner) = start(api, "AAAA"), challenge(api)
        guess(api, game, "AABN?")
        api.head(f"{game}/"), api.put(game), api.get(f"{game}/%0aforged")
        api.get(page_file("main.js")), api.delete(path, headers=owner)
        service.stop()
        log = service.log
    assert re.findall(LINE, log) == [
        "GET /health 200",
        "POST /games 201",
        "POST /games/{id}/guesses 201",
        "POST /challenges 201",
        "POST /games/{id}/guesses 422",
        "HEAD /games/{id} 200",
        "PUT /games/{id} 405",
        "GET unmatched 404",
        "GET /static/{path} 200",
        "DELETE /challenges/{id} 204",
    ]
    for secret in (id_of(game), id_of(path), owner["Authorization"][7:], "AABN", PASSWORD):
        assert secret not in log


@pytest.mark.parametrize("workers", [1, 4])
@pytest.mark.slow
def test_workers_come_up_on_a_new_file_and_their_metrics_add_up(tmp_path, workers):
    flags = "--workers", str(workers)
    with Service(tmp_path / "games.db", *flags, MASTERMIND_METRICS="on") as service:
        game, api = start(service.api), service.api
        api.headers["Connection"] = "close"  # so that each request may reach another worker
        at_once([partial(guess, api, game, "AAAA")] * 40)
        until(lambda: service.log.count("guesses 201") == 40)
        for _ in range(4):
            metrics = api.get("/metrics").text
            samples = {
                sample.name: sample.value
                for family in text_string_to_metric_families(metrics)
                for sample in family.samples
                if sample.labels.get("route") == "/games/{id}/guesses"
            }
            assert samples["mastermind_requests_total"] == 40
            assert samples["mastermind_request_duration_seconds_count"] == 40
            assert id_of(game) not in metrics
        assert len(played(api, game)) == 40
        assert service.stop() == 0
        assert "Traceback" not in service.log


@pytest.mark.slow
def test_workers_started_by_uvicorn_migrate_a_new_file_together(tmp_path):
    command = [sys.executable, "-m", "uvicorn", "mastermind.asgi:app", "--workers", "4"]
    command += ["--port", str(free_port())]
    with Service(None, command=command, MASTERMIND_DATABASE=str(tmp_path / "games.db")) as service:
        until(lambda: service.log.count("startup complete") == 4 or "ERROR" in service.log, 60)
        assert "ERROR" not in service.log
        start(service.api, "AABN")
