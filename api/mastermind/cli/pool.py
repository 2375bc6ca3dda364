"""A pool of processes, one for each core, that ends with the command."""

import signal
from multiprocessing import get_context
from multiprocessing.pool import Pool

from mastermind.cli.cores import usable_cores
from mastermind.service.lifeline import end_with_parent


def start_pool() -> Pool:
    # The new processes inherit this setting, except on Windows, so a Ctrl-C while they start
    # prints no traceback.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return get_context("spawn").Pool(usable_cores(), prepare_process)
    finally:
        signal.signal(signal.SIGINT, handler)


def prepare_process() -> None:
    """Make a process of the pool ignore Ctrl-C, and exit when the command does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
