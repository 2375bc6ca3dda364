"""Progress of long work, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes how much is done and the total.

    The bar stays hidden for the first second, and writes less often to a log than to a terminal.
    """
    interval = 0.2 if sys.stderr.isatty() else 1
    with tqdm(unit=f" {unit}", delay=1, mininterval=interval, unit_scale=True) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
