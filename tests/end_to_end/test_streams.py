"""Streams on a real server process."""

from collections import Counter
from contextlib import ExitStack

import pytest

from tests.races import Race, first, watching
from tests.servers import MASTERMIND, Service, until
from tests.wire import HEALTH, Wire, get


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


@pytest.mark.parametrize(("hard_limit", "streams"), [(128, 48), (1024, 150)])
def test_streams_leave_files_for_ordinary_requests(tmp_path, hard_limit, streams):
    """The soft limit is raised as far as it goes, and streams are refused before that is met."""
    limited = ["sh", "-c", f'ulimit -Sn 128; ulimit -Hn {hard_limit}; exec "$@"', "sh"]
    serve = [*MASTERMIND, "serve", "--port", "0", "--database", tmp_path / "games.db"]
    with Service(None, command=limited + serve) as service, ExitStack() as stack:
        request, statuses = get(f"{Race(service.api).path}/events"), Counter()
        for _ in range(150):
            wire = stack.enter_context(Wire(service.api, request))
            statuses[wire.incoming.readline().split()[1]] += 1
        assert statuses == Counter({b"200": streams, b"503": 150 - streams})
        with Wire(service.api, HEALTH) as newcomer:
            assert newcomer.reply().status_code == 200
