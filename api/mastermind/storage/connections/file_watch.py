"""Noticing that the SQLite file was deleted or replaced while the service runs.

SQLite goes on writing to the files that it has open. Without this check, guesses would be
acknowledged and then be gone at the next start.
"""

import logging
import struct
from pathlib import Path

from mastermind.domain.refusals import Unavailable

# From the file's header: its format, its number of pages and the version of its schema.
HEADER = struct.Struct(">18xB9xI8xI")
WAL_FORMAT = 2

log = logging.getLogger("uvicorn.error")


class FileWatch:
    """Create this while a connection is open, since the `-wal` and `-shm` files exist only then."""

    def __init__(self, file: Path) -> None:
        # Closing any handle on a file drops all of the process's locks on it, SQLite's included.
        # So this one stays open until every connection is closed.
        self._handle = file.open("rb", buffering=0)
        self._paths = [file, Path(f"{file.resolve()}-wal"), Path(f"{file.resolve()}-shm")]
        self._inodes = [path.stat().st_ino for path in self._paths]
        self._modified_at = 0
        self._version = (0, 0)
        self._fault: str | None = None
        self.check()

    def check(self) -> None:
        """Raise `Unavailable` unless the files are still the ones that we opened."""
        fault = self._find_fault()
        if fault and fault != self._fault:
            log.error(
                "%s while serving, so requests get 503. Move the original back, or stop the "
                "service, remove the -wal and -shm files, and then restore a backup.",
                fault,
            )
        self._fault = fault
        if fault:
            raise Unavailable("The database's file is gone or was replaced; tell the operator.")

    def check_if_suspect(self) -> None:
        """Check again if the last check failed, and otherwise do nothing."""
        if self._fault:
            self.check()

    def close(self) -> None:
        self._handle.close()

    def _find_fault(self) -> str | None:
        for path, inode in zip(self._paths, self._inodes, strict=True):
            try:
                found = path.stat()
            except FileNotFoundError:
                return f"{path} was deleted or moved"
            except OSError as error:
                return f"{path} became unreachable ({error.strerror})"
            if found.st_ino != inode:
                return f"{path} was replaced"
            if path is self._paths[0] and self._was_overwritten(found.st_mtime_ns):
                return f"{path} was overwritten"
        return None

    def _was_overwritten(self, modified_at: int) -> bool:
        """Detect an overwrite by `cp`. That keeps the inode, so look at the file's header instead.

        SQLite keeps the file in WAL format, and only shrinks it along with a new schema version.
        """
        if modified_at == self._modified_at:
            return False
        self._handle.seek(0)
        header = self._handle.read(HEADER.size).ljust(HEADER.size, b"\0")
        file_format, pages, schema = HEADER.unpack(header)
        if file_format != WAL_FORMAT or (schema, pages) < self._version:
            return True
        self._modified_at, self._version = modified_at, (schema, pages)
        return False
