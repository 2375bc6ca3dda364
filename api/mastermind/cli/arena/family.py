"""Stopping a program together with every process that it has started."""

import os
import secrets
import signal
import sys
from contextlib import suppress
from time import monotonic

import psutil

MARK = "MASTERMIND_ARENA"
LONGEST_STOP_SECONDS = 2


class Family:
    """A program's process and its descendants.

    Most of them share the program's process group. The others are found by a random value in the
    program's environment, which its children inherit. On Windows, which has no such groups, all are
    found that way.
    """

    def __init__(self) -> None:
        self.variables = {MARK: secrets.token_hex(8)}
        self.leader: int | None = None
        self._is_stopped = False
        # Reading every process's environment after each game would be slow, so skip these.
        self._older = set(psutil.pids())

    def stop(self) -> None:
        if self._is_stopped:
            return
        if sys.platform != "win32" and self.leader is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader, signal.SIGKILL)
        deadline = monotonic() + LONGEST_STOP_SECONDS
        while (members := self._marked()) and monotonic() < deadline:
            for process in members:
                with suppress(psutil.Error):
                    process.kill()
        self._is_stopped = True

    def _marked(self) -> list[psutil.Process]:
        """Return the processes that have the mark. macOS may not let us read their environments."""
        found = []
        for pid in set(psutil.pids()) - self._older:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.environ().get(MARK) == self.variables[MARK]:
                    found.append(process)
        return found
