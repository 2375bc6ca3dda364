"""A program's process and all that it has started: what time they use, and stopping them."""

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
    """The processes that carry one random mark in their environment.

    Children inherit the mark, so it finds them on any system, even after their parent has gone.
    """

    def __init__(self) -> None:
        self.variables = {MARK: secrets.token_hex(8)}
        self.leader: int | None = None
        self._is_stopped = False
        self._older = set(psutil.pids())  # reading every environment after each game would be slow

    def members(self) -> list[psutil.Process]:
        found = []
        for pid in set(psutil.pids()) - self._older:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.environ().get(MARK) == self.variables[MARK]:
                    found.append(process)
        return found

    def usage(self) -> tuple[float, bool]:
        """Return the processor time so far, and whether a member is ready to run right now."""
        seconds, is_ready = 0.0, False
        for process in self.members():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])  # its own, and that of its ended children
                # Windows calls every process running, so there the processor time has to do.
                is_ready |= psutil.POSIX and process.status() == psutil.STATUS_RUNNING
        return seconds, is_ready

    def stop(self) -> None:
        if self._is_stopped:
            return
        if sys.platform != "win32" and self.leader is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader, signal.SIGKILL)  # also those that dropped the mark
        deadline = monotonic() + LONGEST_STOP_SECONDS
        while (members := self.members()) and monotonic() < deadline:
            for process in members:
                with suppress(psutil.Error):
                    process.kill()
        self._is_stopped = True
