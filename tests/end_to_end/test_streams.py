"""Streams on a real server process."""

from contextlib import ExitStack

import pytest

from tests.races import Race, first, watching
from tests.servers import Service, until


@pytest.mark.parametrize("workers", [1, 2])
def test_streams_end_at_shutdown_and_have_no_latency(tmp_path, workers):
    flags = "--workers", str(workers)
    with Service(tmp_path / "games.db", *flags, MASTERMIND_METRICS="on") as service:
        race = Race(service.api)
        with watching(service.api, race.path) as events:
            race.join("Zoë"), first(events, lambda state: state["standings"])
        counted = 'requests_total{method="GET",route="/matches/{id}/events",status="200"} 1.0'
        until(lambda: counted in service.api.get("/metrics").text)
        timed = 'seconds_count{method="GET",route="/matches/{id}/events"}'
        assert timed not in service.api.get("/metrics").text

        with ExitStack() as stack:
            streams = [stack.enter_context(watching(service.api, race.path)) for _ in range(6)]
            assert service.stop() == 0
            # A stream that was cut off, and not ended, would raise here.
            assert [len(list(events)) for events in streams] == [1] * 6
        assert "ERROR" not in service.log
