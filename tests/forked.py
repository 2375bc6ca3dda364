"""`mastermind serve` in a process that starts quickly, because its modules are imported already."""

import multiprocessing
import os
import sys
from contextlib import contextmanager
from pathlib import Path

from mastermind.cli.main import main
from tests.servers import MASTERMIND, Service, environment

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "mastermind.cli.serve", "mastermind.web.app"])


def run(main, arguments, log, variables):
    os.setsid()
    os.environ.clear()
    os.environ.update(variables)
    with Path(log).open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv = ["mastermind", *arguments]
    sys.exit(main())


class Fork(FORKS.Process):
    """It runs a command, and has the methods of `Popen` that `Service` calls."""

    def __init__(self, main, arguments, log, variables):
        super().__init__(target=run, args=(main, arguments, log, variables))
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self, seconds=None):
        self.join(seconds)
        assert self.exitcode is not None, "the process still runs"
        return self.exitcode


class ForkedService(Service):
    """For tests that need a process, but are not about how the interpreter starts or exits."""

    main = staticmethod(main)

    def start(self, command, variables):
        return Fork(self.main, command[len(MASTERMIND) :], self.output.name, variables)


@contextmanager
def until_killed(database, port, log):
    """Start the service, and kill -9 it at the end. Clients must retry until it listens."""
    arguments = ["serve", "--port", str(port), "--database", database]
    process = Fork(main, arguments, log, environment())
    try:
        yield
    finally:
        process.kill()
        process.join()
    assert process.exitcode == -9, log.read_text()[-2000:]
    process.close()
