"""Progress of long work, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from mastermind.storage.database import Progress


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    """Silent for the first second. In a log, it writes less often than on a terminal."""
    interval = 0.2 if sys.stderr.isatty() else 1
    with tqdm(unit=f" {unit}", delay=1, mininterval=interval, unit_scale=True) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
