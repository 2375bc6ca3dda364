"""`mastermind serve` in a process that starts quickly, because its modules are imported already."""

import multiprocessing
import os
import sys
from contextlib import contextmanager

from mastermind.cli.main import main
from tests.servers import environment

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "mastermind.cli.serve", "mastermind.web.app"])


def serve(database, port, log, variables):
    os.environ.clear()
    os.environ.update(variables)
    with log.open("a", buffering=1) as output:
        sys.stdout = sys.stderr = output
        sys.argv = ["mastermind", "serve", "--port", str(port), "--database", database]
        sys.exit(main())


@contextmanager
def until_killed(database, port, log):
    """Start the service, and kill -9 it at the end. Clients must retry until it listens."""
    process = FORKS.Process(target=serve, args=(database, port, log, environment()))
    process.start()
    try:
        yield
    finally:
        process.kill()
        process.join()
    assert process.exitcode == -9, log.read_text()[-2000:]
    process.close()
