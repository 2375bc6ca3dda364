"""How many connections and streams fit within a worker's limit on open files."""

import sys
from contextlib import suppress

WANTED_FILES = 16_384  # the usual soft limit is 1,024
MIN_SPARE_FILES = 64  # for the database, the coach, static files and a burst of new connections

if sys.platform != "win32":  # sockets do not count as files there
    import resource


def raise_file_limit() -> None:
    """Raise the soft limit as far as we need it and the hard limit allows."""
    if sys.platform != "win32" and file_limit() < WANTED_FILES:
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft = WANTED_FILES if hard == resource.RLIM_INFINITY else min(WANTED_FILES, hard)
        with suppress(ValueError, OSError):  # macOS has a ceiling below its hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def file_limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


def room_for_connections() -> int:
    files = file_limit()
    return max(files // 4, files - max(MIN_SPARE_FILES, files // 8))


def room_for_streams() -> int:
    """Return the most streams, which leaves room for other requests: streams are never evicted."""
    return room_for_connections() * 3 // 4
