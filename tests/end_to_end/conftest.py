from contextlib import ExitStack

import pytest

from tests.forked import ForkedService


@pytest.fixture(scope="session")
def pairs(new_database):
    started = {}
    with ExitStack() as stack:

        def pair_on(kind):
            if kind not in started:
                database = new_database(kind)
                started[kind] = [stack.push(ForkedService(database)) for _ in range(2)]
                for service in started[kind]:
                    service.__enter__().api.database = database
            return started[kind]

        yield pair_on


@pytest.fixture(params=["sqlite", "postgres"])
def pair(request, pairs):
    """Clients of two processes, which started at the same instant on one empty database."""
    services = pairs(request.param)
    yield [service.api for service in services]
    assert not any("Internal error" in service.log for service in services)
