"""All the connections of a worker: their deadlines, and which to close when there are too many."""

import asyncio
import heapq
import sys
import time
from typing import TYPE_CHECKING

from mastermind.web.protocol import limits

if TYPE_CHECKING:
    from mastermind.web.protocol.connection import Protocol

MIN_SPARE_FILES = 64  # for the database, the coach, static files and a burst of new connections


def max_connections() -> int:
    """Return how many connections leave enough files for everything else."""
    if sys.platform == "win32":
        return sys.maxsize  # sockets do not count as files there
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return sys.maxsize
    return max(files // 4, files - max(MIN_SPARE_FILES, files // 8))


class OpenConnections:
    def __init__(self) -> None:
        self._all: set[Protocol] = set()
        self._unparsed: dict[Protocol, int] = {}  # bytes, for each connection that has any
        self._unparsed_in_all = 0
        self.blocked: set[Protocol] = set()  # those whose clients are not reading their replies
        self._timer: asyncio.TimerHandle | None = None

    def add(self, connection: "Protocol") -> None:
        # A connection that is blocked may hold a static file open too.
        if len(self._all) + len(self.blocked) >= (most := max_connections()):
            # Finding them scans every connection, so close several at a time.
            self._close_longest_idle(1 + most // 50)
        self._all.add(connection)
        if self._timer is None:
            self._check_later()

    def remove(self, connection: "Protocol") -> None:
        self._all.discard(connection)
        self.note_unparsed(connection, 0)
        self.blocked.discard(connection)

    def note_unparsed(self, connection: "Protocol", size: int) -> None:
        """Record a connection's unparsed bytes. While the total is too high, close the largest.

        Otherwise a client that keeps sending and hanging up could fill the memory.
        """
        self._unparsed_in_all += size - self._unparsed.pop(connection, 0)
        if size:
            self._unparsed[connection] = size
            while self._unparsed_in_all > limits.MAX_UNPARSED_BYTES_IN_ALL:
                self._close(max(self._unparsed, key=self._unparsed.__getitem__))

    def _close_longest_idle(self, count: int) -> None:
        idle = (each for each in self._all if each in self.blocked or not each.is_being_answered())
        for connection in heapq.nsmallest(count, idle, key=lambda each: each.idle_since):
            self._close(connection)

    def _close(self, connection: "Protocol") -> None:
        self.remove(connection)
        connection.abort()

    def _check_later(self) -> None:
        """All connections share one timer, since a timer for each request would be slower."""
        self._timer = asyncio.get_running_loop().call_later(limits.CHECK_EVERY_SECONDS, self._check)

    def _check(self) -> None:
        self._timer = None
        if self._all:
            self._check_later()
        now = time.monotonic()
        for connection in list(self._all):
            connection.check_deadlines(now)
