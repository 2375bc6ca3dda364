import gc
import os
import signal
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

import pytest

from mastermind.cli.imports import quick_imports
from mastermind.service.open_files import raise_file_limit
from mastermind.storage.connections import database as connections
from mastermind.web.middleware import holding
from mastermind.web.middleware.request_log import RequestLog

# More threads only spin on the coach's small matrices. NumPy reads this when it loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# A developer's own settings must not reach the tests: they might name a database in use.
for name in [name for name in os.environ if name.startswith("MASTERMIND_")]:
    del os.environ[name]
raise_file_limit()  # macOS starts with 256, which is too few for the servers that run in threads
gc.set_threshold(10_000)  # as in a worker
pytest.register_assert_rewrite("tests.calls", "tests.servers")

from tests.needs import missing  # noqa: E402
from tests.postgres import Postgres, find_binaries  # noqa: E402
from tests.servers import serving  # noqa: E402
from tests.templates import prefill  # noqa: E402

KINDS = ["sqlite", "postgres"]


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keep the garbage collector from walking all the modules and tests again and again."""
    with quick_imports():
        return (yield)


@pytest.fixture(scope="session", autouse=True)
def no_request_log():
    """Servers in threads would write between tests. The log is tested on real processes."""
    with patch.object(RequestLog, "flush", lambda log: log.lines.clear()):
        yield


@pytest.fixture(scope="session", autouse=True)
def short_holds():
    """Otherwise each 429 from a server in a thread would take most of a second."""
    with patch.object(holding, "HOLD_SECONDS", 0.01):
        yield


@pytest.fixture(scope="session", autouse=True)
def sqlite_setup():
    """SQLite's real settings. Servers in threads use others, which do not wait for the disk."""
    real = connections.SQLITE_SETUP
    with patch.object(connections, "SQLITE_SETUP", (*real, "PRAGMA synchronous = OFF")):
        yield real


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_programs():
    """A shell's background job ignores Ctrl-C, and the programs that we start would too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres():
    if not find_binaries():
        missing("PostgreSQL's initdb and pg_ctl")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    def make(kind, migrated=False):
        if kind == "postgres":
            server = request.getfixturevalue("postgres")
            return server.migrated_database() if migrated else server.new_database()
        file = tmp_path_factory.mktemp("sqlite") / "games.db"
        return str(prefill(file) if migrated else file)

    return make


@pytest.fixture(params=KINDS)
def database(request, new_database):
    """The path or URL of a database with tables and no rows, of each kind in turn."""
    return new_database(request.param, migrated=True)


@pytest.fixture(params=KINDS)
def empty_database(request, new_database):
    """The same without tables, for the tests of migrating."""
    return new_database(request.param)


@pytest.fixture(scope="session")
def shared_apis(new_database):
    with ExitStack() as stack:
        yield cache(lambda kind: stack.enter_context(serving(new_database(kind, migrated=True))))


@pytest.fixture(params=KINDS)
def api(request, shared_apis):
    """A client on a service that tests share, on each kind of database in turn."""
    api = shared_apis(request.param)
    yield api
    api.clock.stopped_at = None


@pytest.fixture
def sqlite_api(shared_apis):
    """For tests of what the database has no part in."""
    api = shared_apis("sqlite")
    yield api
    api.clock.stopped_at = None
