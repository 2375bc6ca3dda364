"""Importing large modules quickly, when a command turns out to need them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    """Pause the garbage collector, which would take a third of the time and find little."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
