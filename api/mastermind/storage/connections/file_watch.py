"""Noticing that the SQLite file was deleted or replaced while the service runs.

SQLite goes on writing to the files that it has open. Without this check, guesses would be
acknowledged and then be gone at the next start.
"""

import logging
from pathlib import Path

from mastermind.domain.refusals import Unavailable

log = logging.getLogger("uvicorn.error")


class FileWatch:
    """Create this while a connection is open, since the `-wal` and `-shm` files exist only then."""

    def __init__(self, file: Path) -> None:
        self._paths = [file, Path(f"{file.resolve()}-wal"), Path(f"{file.resolve()}-shm")]
        self._inodes = [path.stat().st_ino for path in self._paths]
        self._fault: str | None = None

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
        return None
